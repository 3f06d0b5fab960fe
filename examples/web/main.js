// The page: a camera, lights and a panel around the hex-terrain package.
import { loadWorld } from "hex-terrain";
import * as THREE from "three";
import { MapControls } from "three/addons/controls/MapControls.js";
import { describeCell } from "./cells.js";

const BACKDROP = 0xdde4ea;
const [NEAREST, FARTHEST] = [6, 170]; // the camera's distance, in cell sizes
const REACH = 1.2; // how far chunks are loaded, in camera distances
const [canvas, panel, status] = ["canvas", "#cell", "#status"].map((s) => document.querySelector(s));

const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
const scene = new THREE.Scene();
scene.background = new THREE.Color(BACKDROP);
scene.fog = new THREE.Fog(BACKDROP);
// With no tone curve, these two leave level ground in about its palette colour.
const sun = new THREE.DirectionalLight(0xffeed2, 2.7);
sun.castShadow = true;
sun.shadow.mapSize.setScalar(2048);
scene.add(sun, sun.target, new THREE.HemisphereLight(0xd3e2ff, 0x9a9080, 1.65));

export const camera = new THREE.PerspectiveCamera(30);
export const controls = new MapControls(camera, canvas);
controls.maxPolarAngle = 1.15;

// A game makes its own object here, from the entity's type and components.
const pin = new THREE.ConeGeometry(0.35, 1.4, 6).rotateX(Math.PI).translate(0, 0.7, 0);
const pinColors = [0x8b5cf6, 0xef4444].map((color) => new THREE.MeshLambertMaterial({ color }));
function makeEntity(entity, { map }) {
  const marker = new THREE.Mesh(pin, pinColors[entity.load_first ? 1 : 0]);
  marker.scale.setScalar(map.grid.cellSize);
  return Object.assign(marker, { castShadow: true });
}

const buildUrl = await (await fetch("build-url")).text(); // serve.js says which build it serves
export const world = await loadWorld(buildUrl, { makeEntity }).catch((error) => {
  status.textContent = error.message;
  throw error;
});
const { cellSize } = world.map.grid;
scene.add(world);

const whole = world.bounds;
const span = whole.getSize(new THREE.Vector3()).length();
Object.assign(controls, { minDistance: NEAREST * cellSize, maxDistance: FARTHEST * cellSize });
whole.getCenter(controls.target);
camera.position.setFromSphericalCoords(span * 1.15, 0.8, 0.2).add(controls.target);
controls.update();

const stillWater = matchMedia("(prefers-reduced-motion)"); // then it draws only what changes
let isStale = true;
const redraw = () => (isStale = true);
world.addEventListener("change", redraw);
controls.addEventListener("change", redraw);
addEventListener("resize", redraw);

renderer.setAnimationLoop(() => {
  const distance = controls.getDistance();
  const waiting = world.update(controls.target, distance * REACH);
  if (!isStale && stillWater.matches) return;
  isStale = false;
  draw(distance);
  const loaded = world.chunks.filter((chunk) => chunk.stage).length;
  const count = `${loaded} of ${world.chunks.length} chunks${waiting ? ", loading" : ""}`;
  status.textContent = world.chunks.find((chunk) => chunk.error)?.error.message ?? count;
});

function draw(distance) {
  if (canvas.width !== Math.floor(innerWidth * devicePixelRatio) || camera.aspect !== innerWidth / innerHeight) {
    renderer.setDrawingBufferSize(innerWidth, innerHeight, devicePixelRatio);
  }
  Object.assign(camera, { aspect: innerWidth / innerHeight, near: distance / 20, far: distance * 4 });
  camera.updateProjectionMatrix();
  Object.assign(scene.fog, { near: distance * 1.35, far: distance * 1.9 });
  const half = distance * 0.7;
  sun.target.position.copy(controls.target);
  sun.position.setFromSphericalCoords(distance * 2, 0.9, -1.2).add(controls.target);
  Object.assign(sun.shadow.camera, { left: -half, right: half, top: half, bottom: -half });
  Object.assign(sun.shadow.camera, { near: distance, far: distance * 3 }).updateProjectionMatrix();
  sun.shadow.normalBias = half / 600;
  renderer.render(scene, camera);
}

let pressed;
canvas.addEventListener("pointerdown", (event) => (pressed = event));
canvas.addEventListener("click", ({ x, y }) => {
  if (Math.hypot(x - pressed.x, y - pressed.y) > 4) return; // it was a drag
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera({ x: (2 * x) / innerWidth - 1, y: 1 - (2 * y) / innerHeight }, camera);
  show(world.pick(raycaster));
});

function show(picked) {
  panel.hidden = !picked;
  world.overlay.setHover(picked);
  redraw();
  if (!picked) return;
  // Names come from the map's author, so they are only ever set as text.
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const rows = describeCell(world.map, picked);
  panel.querySelector("h1").textContent = `Cell ${picked.q}, ${picked.r}`;
  panel
    .querySelector("dl")
    .replaceChildren(...rows.flatMap(([label, text]) => [element("dt", label), element("dd", text)]));
}
