import type { Box3, Color, ColorRepresentation, Group, Mesh, Object3D, Object3DEventMap, Raycaster, Vector3 } from "three";
import type { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Cell, Entity, HexMap, Place } from "./map.js";

export * from "./map.js";

export interface WorldOptions {
  /** Called once for each entity. What it returns is put in the entity's place. */
  makeEntity?: (entity: Entity, world: HexWorld) => Object3D | null | undefined | false;
  /** In cell sizes from the focus: where the first lower level of detail takes over. 60 by default. */
  lodDistance?: number;
  /** In place of the one that decodes Draco and meshopt. */
  loader?: GLTFLoader;
}

/** `url` names a .glb or a .gltf with its data beside it, or a manifest.json. */
export function loadWorld(url: string | URL, options?: WorldOptions): Promise<HexWorld>;

export interface Chunk {
  readonly box: Box3;
  /** 0 away, 1 can be stood on, 2 all there. */
  readonly stage: 0 | 1 | 2;
  /** Why it last failed to load. It is tried again every few seconds. */
  readonly error: Error | null;
}

export interface Overlay {
  /** 0, the default, hides the grid. */
  gridOpacity: number;
  /** Change them in place. */
  readonly colors: Readonly<Record<"grid" | "hover" | "range" | "path" | "fog", Color>>;
  setHover(cell: Place | null): void;
  setRange(cells?: Iterable<Place>): void;
  setPath(cells?: Iterable<Place>): void;
  setTerritory(cells: Iterable<Place>, color: ColorRepresentation | null, opacity?: number): void;
  /** From 0, clear, to 1, unexplored. Above 0.75 props are hidden. */
  setFog(cells: Iterable<Place>, amount: number): void;
  fillFog(amount: number): void;
  fogAt(cell: Place): number;
  clearProps(cells: Iterable<Place>, areCleared?: boolean): void;
}

export interface WorldEvents extends Object3DEventMap {
  change: { chunk: Chunk };
  error: { chunk: Chunk; error: Error };
}

/** Points are in the world's own space, which is the build's. Heights are null off the map. */
export class HexWorld extends Group<WorldEvents> {
  private constructor();
  readonly map: HexMap;
  readonly overlay: Overlay;
  readonly bounds: Box3;
  readonly chunks: readonly Chunk[];
  /** Hidden meshes for a physics engine, from a build with --collider. */
  readonly colliders: Mesh[];
  /** Call it every frame. It returns how many chunks within the radius are not all there yet. */
  update(focus?: Vector3, radius?: number, seconds?: number): number;
  loadAround(focus?: Vector3, radius?: number): Promise<void>;
  /** The cells of every chunk, without their meshes, so that searches see the whole map. */
  loadAllCells(): Promise<void>;
  pick(raycaster: Raycaster): Cell | null;
  /** Where a unit stands. On a map that wraps, in the copy that is nearest to `near`. */
  placeOf(cell: Cell, near?: Vector3): Vector3;
  /** Where a unit walks: on the ground, a bridge or the water, whichever is highest. */
  heightAt(x: number, z: number): number | null;
  groundHeightAt(x: number, z: number): number | null;
  waterHeightAt(x: number, z: number): number | null;
  dispose(): void;
}
