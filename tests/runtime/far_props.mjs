// node far_props.mjs URL...: counts the shown batches of props, from the map and from far away.
import { Vector3 } from "three";
import "./file_fetch.mjs";
import { loadWorld } from "./kit/index.js";

const counts = [];
for (const url of process.argv.slice(2)) {
  const world = await loadWorld(url);
  await world.loadAround();
  counts.push([0, 500, 0].map((z) => {
    world.update(new Vector3(0, 0, z));
    let shown = 0;
    world.traverseVisible(({ userData }) => (shown += ["prop", "props"].includes(userData.part)));
    return shown;
  }));
}
console.log(JSON.stringify(counts));
