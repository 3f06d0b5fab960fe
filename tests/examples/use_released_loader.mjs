// node use_released_loader.mjs URL...: loads each manifest, and picks cell 1, 1 from above.
import { Group, Raycaster, Vector3 } from "three";
import "./file_fetch.mjs";
import { describeCell, pickCell } from "./released/cells.js";
import { openWorld } from "./released/world.js";

const seen = [];
for (const url of process.argv.slice(2)) {
  let [entities, props] = [0, 0];
  const world = await openWorld(url, () => (entities++, new Group()));
  while (world.update(new Vector3(), Infinity)) {
    for (const { error } of world.chunks) if (error) throw error;
    await new Promise((done) => setTimeout(done, 10));
  }
  world.updateMatrixWorld();
  world.traverse((node) => (props += node.userData.placements?.length ?? 0));
  const { q_step, r_step } = world.manifest.grid;
  const above = new Vector3(...q_step).add(new Vector3(...r_step)).setY(50);
  const picked = pickCell(world, new Raycaster(above, new Vector3(0, -1, 0)));
  seen.push({ entities, props, cell: Object.fromEntries(describeCell(world.manifest, picked)) });
}
console.log(JSON.stringify(seen));
