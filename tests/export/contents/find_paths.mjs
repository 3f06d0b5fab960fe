// Loads a .glb as a three.js game would, and asks three-pathfinding for paths on its navmesh.
// Arguments: the file, and a JSON list of [from, to] points. Prints a path or null for each.
import fs from "node:fs";
import { Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { createRequire } from "node:module";

const { Pathfinding } = createRequire(import.meta.url)("three-pathfinding");
const [file, trips] = process.argv.slice(2);
const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, "");

const chunks = [];
scene.updateMatrixWorld();
scene.traverse((node) => {
  if (node.name.startsWith("navmesh_")) chunks.push(node.geometry.applyMatrix4(node.matrixWorld));
});
const finder = new Pathfinding();
finder.setZoneData("level", Pathfinding.createZone(mergeGeometries(chunks)));

const paths = JSON.parse(trips).map((trip) => {
  const [from, to] = trip.map((point) => new Vector3(...point));
  const path = finder.findPath(from, to, "level", finder.getGroup("level", from, true));
  return path && [from, ...path].map((point) => point.toArray());
});
console.log(JSON.stringify(paths));
