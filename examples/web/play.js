// Click the scout to see its range, and then a cell to walk there and lift the fog.
import { loadWorld } from "hex-terrain";
import * as THREE from "three";

const [MOVES, SIGHT, STEP_MS] = [3, 3, 250];

export const scout = new THREE.Mesh(new THREE.CapsuleGeometry(0.25, 1.1), new THREE.MeshLambertMaterial());
export const world = await loadWorld(await (await fetch("build-url")).text());
await world.loadAround();
const { map, overlay } = world;
const spawn = map.entities.find((entity) => entity.type === "spawn");
export let here = map.cell(...spawn.cell);
export let reach = new Map(); // empty unless the scout is selected
export let steps = []; // the cells that it has yet to walk to

function lookAround() {
  overlay.setFog(map.within(here, SIGHT + 1).filter((cell) => overlay.fogAt(cell) < 1), 0.5);
  overlay.setFog(map.visibleFrom(here, SIGHT, 1.5), 0);
}
scout.position.copy(world.placeOf(here));
overlay.gridOpacity = 0.4;
overlay.fillFog(1);
lookAround();

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas"), antialias: true });
const sun = new THREE.DirectionalLight(0xffeed2, 2.7);
sun.position.set(-2, 2.5, 1);
const scene = new THREE.Scene().add(world, scout, sun, new THREE.HemisphereLight(0xd3e2ff, 0x9a9080, 1.6));
scene.background = overlay.colors.fog;
export const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight);
camera.position.set(4, 15, 12).add(scout.position);
camera.lookAt(scout.position.x + 4, scout.position.y, scout.position.z);
renderer.setSize(innerWidth, innerHeight);

function point({ type, x, y }) {
  if (steps.length) return;
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera({ x: (2 * x) / innerWidth - 1, y: 1 - (2 * y) / innerHeight }, camera);
  const cell = world.pick(raycaster);
  const path = reach.has(cell) ? map.findPath(here, cell).cells : [];
  overlay.setHover(cell);
  overlay.setPath(path);
  if (type !== "click") return;
  reach = cell === here ? map.movementRange(here, MOVES) : new Map();
  overlay.setRange(reach.keys());
  steps = path.slice(1);
}
addEventListener("pointermove", point);
addEventListener("click", point);

let [along, before] = [0, 0];
renderer.setAnimationLoop((now) => {
  if (steps.length) {
    along = Math.min(along + (now - before) / STEP_MS, 1);
    const from = world.placeOf(here, scout.position);
    const { x, z } = from.lerp(world.placeOf(steps[0], from), along);
    scout.position.set(x, world.heightAt(x, z), z);
  }
  if (along === 1) {
    [here, along] = [steps.shift(), 0];
    overlay.setPath(steps);
    lookAround();
  }
  before = now;
  world.update(scout.position);
  renderer.render(scene, camera);
});
