// A build in a three.js scene. Points are in the world's own space, which is the build's.
import { Box3, Group, Vector3 } from "three";
import { Files } from "./files.js";
import { HeightIndex, heightFromCells } from "./heights.js";
import { HexMap } from "./map.js";
import { Materials } from "./materials.js";
import { Overlay } from "./overlay.js";
import { addPlacements, pieceOf, SOLID } from "./pieces.js";

const AT_ONCE = 4; // downloads
const SLACK = 1.25; // a chunk stays until it is this much too far, or it would flicker at the edge
const RETRY_MS = 5000;
const MOST_LAPS = 2; // to each side of the focus, on a map that wraps
const [AWAY, GROUND, WHOLE] = [0, 1, 2]; // a chunk's stages
const LAND = ["ground", "road"]; // bridges are among the roads
const WATER = ["water", "river"];
const PICKED = new Set([...LAND, ...WATER, "tile"]);

/** `url` names a .glb or a .gltf with its data beside it, or a manifest.json. */
export async function loadWorld(url, options = {}) {
  const files = new Files(url, options.loader);
  const name = files.base.pathname.split("/").at(-1);
  const dataName = `./${name.replace(/\.(glb|gltf|fbx)$/i, ".data.json")}${files.base.search}`;
  const map = new HexMap(await files.text(dataName), decodeURIComponent(dataName.slice(2)));
  if (!map.data.chunks && name.endsWith(".json")) throw new Error(`Name the .glb beside ${name}`);
  return new HexWorld(map, files, map.data.chunks ? null : await files.scene(files.base), options);
}

export class HexWorld extends Group {
  #files;
  #materials;
  #makeEntity;
  #models;
  #downloads = 0;
  #made = new Set(); // entities

  constructor(map, files, scene, { makeEntity = () => null, lodDistance = 60 }) {
    super();
    const overlay = new Overlay(map);
    Object.assign(this, { map, overlay, lodDistance: lodDistance * map.grid.cellSize });
    [this.#files, this.#materials, this.#makeEntity] = [files, new Materials(overlay.uniforms), makeEntity];
    this.chunks = (map.data.chunks ?? [{ entities: [] }]).map((entry) => {
      const corners = Object.values(entry.bounds ?? {}).map((corner) => new Vector3(...corner));
      return { entry, box: new Box3(...corners), stage: AWAY, isBusy: false, error: null, copies: new Map() };
    });
    if (scene) {
      const [chunk] = this.chunks;
      this.#setPiece(chunk, scene);
      chunk.box.setFromObject(chunk.piece);
      for (const { top } of map.cells) chunk.box.expandByPoint(new Vector3(...top));
      chunk.stage = WHOLE;
      this.#showCopies(chunk, [0]);
    }
    this.bounds = this.chunks.reduce((box, chunk) => box.union(chunk.box), new Box3());
    this.#addEntities(map.data.entities);
  }

  /** Call it every frame. It returns how many chunks within the radius are not all there yet. */
  update(focus = new Vector3(), radius = Infinity, seconds = performance.now() / 1000) {
    this.overlay.uniforms.hex_time.value = seconds;
    for (const chunk of this.chunks) {
      const laps = this.#lapsOf(chunk, focus);
      chunk.distance = Math.min(...laps.map(([, distance]) => distance));
      const kept = laps.filter(([, distance]) => distance <= radius * SLACK);
      const isStreamed = Boolean(this.map.data.chunks);
      if (isStreamed && chunk.stage && !chunk.isBusy && !kept.length) this.#unload(chunk);
      if (!chunk.stage) continue;
      const shown = kept.length ? kept : laps.filter(([, distance]) => distance === chunk.distance);
      this.#showCopies(chunk, shown.map(([lap]) => lap));
      for (const copy of chunk.copies.values()) {
        this.#chooseLevels(chunk, copy, focus);
        hideFarProps(copy, focus);
      }
    }
    const due = this.chunks.filter((chunk) => chunk.stage < WHOLE && chunk.distance <= radius);
    // All the ground comes before any decoration, and each from near to far.
    const lacksGround = due.some((chunk) => !chunk.stage && !chunk.error);
    const ready = due.filter((chunk) => !chunk.isBusy && !(lacksGround && chunk.stage));
    ready.sort((a, b) => a.distance - b.distance);
    for (const chunk of ready.slice(0, AT_ONCE - this.#downloads)) this.#advance(chunk);
    return due.length;
  }

  /** Waits for every chunk within the radius, and rejects if one cannot be loaded. */
  async loadAround(focus, radius) {
    while (this.update(focus, radius)) {
      const failed = this.chunks.find((chunk) => chunk.error && chunk.distance <= (radius ?? Infinity));
      if (failed) throw failed.error;
      await Promise.race(this.chunks.filter((chunk) => chunk.isBusy && !chunk.error).map((chunk) => chunk.loading));
    }
  }

  /** The cells of every chunk, without their meshes, so that searches see the whole map. */
  async loadAllCells() {
    for (const chunk of this.map.data.chunks ? this.chunks : []) await this.#loadCells(chunk);
  }

  updateMatrixWorld(force) {
    super.updateMatrixWorld(force);
    this.overlay.uniforms.hex_from_world.value.copy(this.matrixWorld).invert();
  }

  /** The cell where a ray meets the ground or the water. Props are not in the way. */
  pick(raycaster) {
    this.updateMatrixWorld();
    const meshes = this.#shown().filter(({ userData, visible }) => PICKED.has(userData.part) && visible);
    const [hit] = raycaster.intersectObjects(meshes, false);
    if (!hit) return null;
    const { x, z } = this.worldToLocal(hit.point);
    return this.map.cellAt(x, z);
  }

  /** Where a unit stands. On a map that wraps, in the copy that is nearest to `near`. */
  placeOf(cell, near) {
    const [place, { lapLength }] = [new Vector3(...cell.stand), this.map.grid];
    place.y = this.heightAt(place.x, place.z) ?? place.y;
    if (near && lapLength) place.x += lapLength * Math.round((near.x - place.x) / lapLength);
    return place;
  }

  /** Where a unit walks: on the ground, a bridge or the water, whichever is highest. */
  heightAt(x, z) {
    const [ground, water] = [this.groundHeightAt(x, z), this.waterHeightAt(x, z)];
    return ground === null || water === null ? (ground ?? water) : Math.max(ground, water);
  }

  groundHeightAt(x, z) {
    return this.#meshHeight(LAND, x, z) ?? heightFromCells(this.map, x, z);
  }

  /** Of a sea, a lake or a river. Null on dry land. */
  waterHeightAt(x, z) {
    const [water, bed] = [this.#meshHeight(WATER, x, z), this.#meshHeight(["ground"], x, z)];
    if (bed === null) return water ?? this.map.cellAt(x, z)?.waterHeight ?? null;
    return water !== null && water >= bed ? water : null;
  }

  /** Hidden meshes for a physics engine, from a build with --collider. */
  get colliders() {
    return this.#shown().filter(({ userData }) => SOLID.has(userData.part));
  }

  dispose() {
    for (const chunk of this.chunks) if (chunk.stage) this.#unload(chunk);
    this.#models?.then((scene) => scene.traverse(free));
    this.overlay.dispose();
  }

  #shown() {
    return this.chunks.flatMap((chunk) => [...chunk.copies.values()].flatMap((copy) => copy.children));
  }

  #meshHeight(parts, x, z) {
    const { lapLength } = this.map.grid;
    const home = lapLength ? x - lapLength * Math.floor(x / lapLength) : x;
    let highest = -Infinity;
    for (const at of lapLength ? [home - lapLength, home, home + lapLength] : [x]) {
      for (const { surfaces, box } of this.chunks) {
        if (!surfaces || at < box.min.x - 1e-3 || at > box.max.x + 1e-3) continue;
        for (const [part, index] of surfaces) {
          if (parts.includes(part)) highest = Math.max(highest, index.heightAt(at, z));
        }
      }
    }
    return highest > -Infinity ? highest : null;
  }

  /** `[lap, distance]` for each place where the chunk could be shown. */
  #lapsOf({ box }, focus) {
    const { lapLength } = this.map.grid;
    const nearest = lapLength && Math.round((focus.x - (box.min.x + box.max.x) / 2) / lapLength);
    const reach = lapLength && MOST_LAPS;
    return Array.from({ length: 2 * reach + 1 }, (_, index) => {
      const lap = nearest + index - reach;
      return [lap, box.distanceToPoint(new Vector3(focus.x - lap * lapLength, box.min.y, focus.z))];
    });
  }

  #showCopies(chunk, laps) {
    for (const [lap, copy] of chunk.copies) {
      if (laps.includes(lap)) continue;
      for (const mesh of copy.removeFromParent().children) if (mesh.isInstancedMesh) mesh.dispose();
      chunk.copies.delete(lap);
    }
    for (const lap of laps.filter((each) => !chunk.copies.has(each))) {
      const copy = chunk.piece.clone();
      copy.children.forEach((mesh, at) => (mesh.customDepthMaterial = chunk.piece.children[at].customDepthMaterial));
      copy.position.x = lap * this.map.grid.lapLength;
      chunk.copies.set(lap, copy);
      this.add(copy);
    }
  }

  /** Each level of detail takes over at twice the distance of the one before. */
  #chooseLevels({ levels }, copy, focus) {
    for (const mesh of copy.children) {
      const own = levels.get(levelKey(mesh));
      if (!own || own.first === own.last) continue;
      const distance = Math.hypot(own.middle.x + copy.position.x - focus.x, own.middle.z - focus.z);
      const wanted = own.first + Math.max(Math.floor(Math.log2(distance / this.lodDistance)) + 1, 0);
      mesh.visible = mesh.userData.lod === Math.min(wanted, own.last);
    }
  }

  #setPiece(chunk, scene) {
    const { cellSize } = this.map.grid;
    const piece = pieceOf(scene, this.#materials, cellSize);
    Object.assign(chunk, { piece, own: [...piece.children], surfaces: [], levels: new Map() });
    const parts = piece.children.filter((mesh) => mesh.visible && !mesh.isInstancedMesh);
    for (const mesh of parts.sort((a, b) => a.userData.lod - b.userData.lod)) {
      const { part, lod } = mesh.userData;
      if (!chunk.levels.has(levelKey(mesh))) {
        const middle = new Box3().setFromObject(mesh).getCenter(new Vector3());
        chunk.levels.set(levelKey(mesh), { first: lod, middle });
      }
      const levels = Object.assign(chunk.levels.get(levelKey(mesh)), { last: lod });
      mesh.visible = lod === levels.first;
      if (mesh.visible && PICKED.has(part)) {
        chunk.surfaces.push([part, new HeightIndex(mesh.geometry, mesh.matrix, cellSize)]);
      }
    }
  }

  #advance(chunk) {
    chunk.isBusy = true;
    this.#downloads++;
    chunk.loading = (chunk.stage ? this.#loadRest(chunk) : this.#loadGround(chunk))
      .then(() => Object.assign(chunk, { stage: chunk.stage + 1, isBusy: false, error: null }))
      .catch((error) => {
        chunk.error = error;
        setTimeout(() => (chunk.isBusy = false), RETRY_MS);
        this.dispatchEvent({ type: "error", chunk, error });
      })
      .finally(() => {
        this.#downloads--;
        this.dispatchEvent({ type: "change", chunk });
      });
  }

  async #loadGround(chunk) {
    const { file, entities } = chunk.entry; // a chunk of a tile kit may be nothing but placements
    this.#setPiece(chunk, file ? await this.#files.scene(file) : new Group());
    this.#addEntities(entities.filter((entity) => entity.load_first));
  }

  async #loadRest(chunk) {
    const [placements, models] = await Promise.all([this.#loadCells(chunk), this.#sharedModels()]);
    if (models) addPlacements(chunk.piece, placements, models, this.#materials, this.map.data.visible_distance);
    const laps = [...chunk.copies.keys()];
    this.#showCopies(chunk, []);
    this.#showCopies(chunk, laps);
    this.#addEntities(chunk.entry.entities);
  }

  async #loadCells({ entry }) {
    const { cells, placements } = this.map.addChunk(await this.#files.text(entry.data), entry.data);
    this.overlay.addCells(cells);
    return placements;
  }

  /** Fetched once. A build has none if its props are merged into the chunks. */
  #sharedModels() {
    const { models } = this.map.data;
    return models && (this.#models ??= this.#files.scene(models.file).catch((error) => {
      this.#models = null;
      throw error;
    }));
  }

  /** Each is made once, and then belongs to the game: it stays when its chunk leaves. */
  #addEntities(entities) {
    for (const entity of entities.filter((each) => !this.#made.has(each))) {
      this.#made.add(entity);
      const object = this.#makeEntity(entity, this);
      if (!object) continue;
      object.position.fromArray(entity.position);
      object.quaternion.fromArray(entity.rotation);
      object.scale.multiply(new Vector3(...entity.scale));
      object.userData.entity = entity;
      this.add(object);
    }
  }

  #unload(chunk) {
    this.#showCopies(chunk, []);
    chunk.own.forEach(free);
    Object.assign(chunk, { stage: AWAY, piece: null, own: null, surfaces: null, levels: null });
    this.dispatchEvent({ type: "change", chunk });
  }
}

const levelKey = ({ userData: { part, chunk_i, chunk_j } }) => `${part} ${chunk_i} ${chunk_j}`;

const propBoxes = new WeakMap(); // by mesh, in its copy's space

/** A batch of props goes once the nearest of them is beyond the distance that the build gives. */
function hideFarProps(copy, focus) {
  const point = new Vector3().subVectors(focus, copy.position);
  for (const mesh of copy.children) {
    if (!mesh.userData.visible_distance) continue;
    if (!propBoxes.has(mesh)) {
      const shape = mesh.isInstancedMesh ? mesh : mesh.geometry;
      shape.computeBoundingBox();
      propBoxes.set(mesh, shape.boundingBox.clone().applyMatrix4(mesh.matrix));
    }
    const box = propBoxes.get(mesh);
    mesh.visible = box.distanceToPoint(point.setY(box.min.y)) <= mesh.userData.visible_distance;
  }
}

function free({ geometry, material }) {
  const textures = Object.values(material ?? {}).filter((value) => value?.isTexture);
  for (const resource of [geometry, material, ...textures]) resource?.dispose();
}
