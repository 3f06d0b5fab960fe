// Streams a per-chunk build around a point. A game's own loader needs no more than this file does.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const AT_ONCE = 4; // downloads
const SLACK = 1.25; // a chunk stays until it is this much too far, or it would flicker at the edge
const RETRY_MS = 5000;
const SOLID = new Set(["collider", "deck", "barrier"]);

export async function openWorld(manifestUrl, makeEntity) {
  const manifest = await fetchJson(manifestUrl);
  if (manifest.format !== "hex-terrain-chunks" || manifest.version !== 1) {
    throw new Error("This is not a per-chunk build of version 1");
  }
  const { up, handedness } = manifest.space;
  const isFbx = [manifest.models, ...manifest.chunks].some((piece) => piece?.file?.endsWith(".fbx"));
  if (up !== "y" || handedness !== "right" || isFbx) {
    throw new Error("The viewer needs a .glb build with --preset web");
  }
  return new World(manifest, manifestUrl, makeEntity);
}

class World extends THREE.Group {
  #loader = new GLTFLoader();
  #downloads = 0;
  #models;

  constructor(manifest, manifestUrl, makeEntity) {
    super();
    Object.assign(this, { manifest, makeEntity, url: (name) => new URL(name, manifestUrl).href });
    // A chunk's stage is 0 when it is away, 1 once it can be stood on, and 2 when it is all there.
    this.chunks = manifest.chunks.map((entry) => {
      const corners = [entry.bounds.min, entry.bounds.max].map((p) => new THREE.Vector3(...p));
      return { entry, box: new THREE.Box3(...corners), stage: 0, busy: false };
    });
    for (const entity of manifest.entities) this.add(makeEntity(entity)); // those off the map
  }

  /** Call it every frame. It returns how many chunks within the radius are not all there yet. */
  update(focus, radius) {
    const level = new THREE.Vector3();
    for (const chunk of this.chunks) {
      chunk.distance = chunk.box.distanceToPoint(level.copy(focus).setY(chunk.box.min.y));
      if (chunk.stage && !chunk.busy && chunk.distance > radius * SLACK) this.#unload(chunk);
    }
    const due = this.chunks.filter((chunk) => chunk.stage < 2 && chunk.distance <= radius);
    // All the ground comes before any decoration, and each from near to far.
    const lacksGround = due.some((chunk) => !chunk.stage && !chunk.error);
    const ready = due.filter((chunk) => !chunk.busy && !(lacksGround && chunk.stage));
    ready.sort((a, b) => a.distance - b.distance);
    for (const chunk of ready.slice(0, AT_ONCE - this.#downloads)) this.#advance(chunk);
    return due.length;
  }

  async #advance(chunk) {
    chunk.busy = true;
    this.#downloads++;
    try {
      await (chunk.stage ? this.#loadRest(chunk) : this.#loadGround(chunk));
      Object.assign(chunk, { stage: chunk.stage + 1, busy: false, error: null });
    } catch (error) {
      chunk.error = error;
      setTimeout(() => (chunk.busy = false), RETRY_MS);
    }
    this.#downloads--;
    this.dispatchEvent({ type: "change", chunk });
  }

  async #loadGround(chunk) {
    const { file } = chunk.entry; // a chunk of a tile kit may be nothing but placements
    const scene = file ? (await this.#loader.loadAsync(this.url(file))).scene : new THREE.Group();
    chunk.colliders = []; // for a physics engine
    scene.traverse((node) => {
      const { part, lod } = node.userData;
      if (SOLID.has(part)) chunk.colliders.push(node);
      if (SOLID.has(part) || part === "navmesh" || lod > 0) node.visible = false;
      node.receiveShadow = true;
      node.castShadow = !node.material?.transparent;
    });
    this.add((chunk.group = new THREE.Group().add((chunk.geometry = scene))));
    this.#addEntities(chunk, true);
  }

  async #loadRest(chunk) {
    const [data, models] = await Promise.all([fetchJson(this.url(chunk.entry.data)), this.#shared()]);
    chunk.cells = data.cells;
    for (const model of models) {
      const own = data.placements.filter((placement) => placement.model === model.name);
      for (const sign of [1, -1]) {
        const placements = own.filter(({ scale: [x, y, z] }) => Math.sign(x * y * z) === sign);
        if (!placements.length) continue;
        model.traverse((mesh) => mesh.isMesh && chunk.group.add(copiesOf(mesh, placements, sign)));
      }
    }
    this.#addEntities(chunk, false);
  }

  /** The models are fetched once. A build has none if its props are merged into the chunks. */
  #shared() {
    if (!this.manifest.models) return [];
    return (this.#models ??= this.#loader.loadAsync(this.url(this.manifest.models.file)).then(
      (gltf) => gltf.scene.children,
      (error) => ((this.#models = null), Promise.reject(error)),
    ));
  }

  #addEntities(chunk, loadFirst) {
    for (const entity of chunk.entry.entities) {
      if (entity.load_first === loadFirst) chunk.group.add(this.makeEntity(entity));
    }
  }

  #unload(chunk) {
    for (const child of chunk.group.children) if (child.isInstancedMesh) child.dispose();
    chunk.geometry.traverse(({ geometry, material }) => {
      const textures = Object.values(material ?? {}).filter((value) => value?.isTexture);
      for (const resource of [geometry, material, ...textures]) resource?.dispose();
    });
    this.remove(chunk.group);
    Object.assign(chunk, { stage: 0, group: null, geometry: null, colliders: null, cells: null });
    this.dispatchEvent({ type: "change", chunk });
  }
}

/** An instance cannot be mirrored by itself, so mirrored tiles share a mesh that is: `sign` is -1. */
function copiesOf(mesh, placements, sign) {
  const copies = new THREE.InstancedMesh(mesh.geometry, mesh.material, placements.length);
  copies.scale.x = sign;
  copies.updateMatrix();
  const pose = new THREE.Object3D();
  placements.forEach(({ position, rotation, scale }, index) => {
    pose.position.fromArray(position);
    pose.quaternion.fromArray(rotation);
    pose.scale.fromArray(scale);
    pose.updateMatrix();
    copies.setMatrixAt(index, pose.matrix.premultiply(copies.matrix));
  });
  return Object.assign(copies, { castShadow: true, receiveShadow: true, userData: { placements } });
}

async function fetchJson(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Cannot load ${url} (${response.status})`);
  return response.json();
}
