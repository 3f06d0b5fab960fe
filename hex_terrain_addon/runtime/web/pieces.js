// Turns a build's glTF scenes into what is drawn. Every mesh gets `userData.part` and `lod`,
// and props that may vanish get `visible_distance`.
import { Group, InstancedMesh, Matrix4, Quaternion, Vector3 } from "three";

export const SOLID = new Set(["collider", "deck", "barrier"]);
const KIND_OF_PART = {
  ground: "ground", road: "ground", water: "water", river: "river",
  props: "merged", prop: "prop", tile: "tile",
};
const BLOCK = 48; // copies within this many cell sizes are drawn together
const MIRROR = new Matrix4().makeScale(-1, 1, 1);

/** A flat group of the scene's meshes, in which copies of a model are instances. */
export function pieceOf(scene, materials, cellSize) {
  scene.updateMatrixWorld(true);
  const [piece, batches] = [new Group(), new Map()];
  for (const mesh of meshesIn(scene)) {
    const { name, userData } = describedNode(mesh);
    const part = userData.part ?? (name.startsWith("tile") ? "tile" : "prop");
    if (userData.part || mesh.isInstancedMesh) {
      mesh.matrixWorld.decompose(mesh.position, mesh.quaternion, mesh.scale);
      mesh.userData = { lod: 0, ...userData, part };
      piece.add(dressed(mesh, materials));
      continue;
    }
    const block = [12, 14].map((at) => Math.floor(mesh.matrixWorld.elements[at] / (BLOCK * cellSize)));
    const key = [mesh.geometry.id, mesh.material.id, part, userData.visible_distance, block].join();
    if (!batches.has(key)) batches.set(key, { mesh, marks: { part, visible_distance: userData.visible_distance }, matrices: [] });
    batches.get(key).matrices.push(mesh.matrixWorld);
  }
  for (const { mesh, marks, matrices } of batches.values()) addCopies(piece, mesh, matrices, marks, materials);
  return piece;
}

/** The props and tiles that a chunk's data lists. `models` is the scene of the shared models. */
export function addPlacements(piece, placements, models, materials, propDistance) {
  models.updateMatrixWorld(true);
  for (const model of models.children) {
    const own = placements.filter((placement) => placement.model === (model.userData.name ?? model.name));
    if (!own.length) continue;
    const part = /^tiles'*$/.test(own[0].layer) ? "tile" : "prop";
    const stays = part === "tile" || own.some(({ layer }) => /^landmarks'*$/.test(layer));
    const marks = { part, visible_distance: stays ? undefined : propDistance };
    for (const mesh of meshesIn(model)) {
      addCopies(piece, mesh, own.map((each) => matrixOf(each).multiply(mesh.matrixWorld)), marks, materials);
    }
  }
}

/** An instance cannot be mirrored by itself, so mirrored copies share a mesh that is. */
function addCopies(piece, model, matrices, marks, materials) {
  for (const sign of [1, -1]) {
    const own = matrices.filter((matrix) => Math.sign(matrix.determinant()) === sign);
    if (!own.length) continue;
    const copies = new InstancedMesh(model.geometry, model.material, own.length);
    own.forEach((matrix, at) => copies.setMatrixAt(at, sign < 0 ? matrix.clone().premultiply(MIRROR) : matrix));
    copies.scale.x = sign;
    copies.userData = { ...marks, lod: 0 };
    piece.add(dressed(copies, materials));
  }
}

function dressed(mesh, materials) {
  const { part } = mesh.userData;
  mesh.updateMatrix();
  mesh.visible = !SOLID.has(part) && part !== "navmesh";
  if (mesh.visible) materials.dress(mesh, KIND_OF_PART[part] ?? "structure");
  return mesh;
}

function meshesIn(root) {
  const meshes = [];
  root.traverse((node) => node.isMesh && meshes.push(node));
  return meshes;
}

/** A node with several materials is loaded as a group of meshes, and only it has the extras. */
function describedNode(mesh) {
  for (let node = mesh; node; node = node.parent) {
    if (node.userData.part || /^(prop|tile)s?_/.test(node.name)) return node;
  }
  return mesh;
}

function matrixOf({ position, rotation, scale }) {
  return new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(...scale));
}
