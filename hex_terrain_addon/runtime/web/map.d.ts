export type Point = [x: number, y: number, z: number];

/** Axial coordinates. */
export interface Place {
  readonly q: number;
  readonly r: number;
}

/** There is one object for each cell, so cells can be compared and used as keys. */
export interface Cell extends Place {
  /** The middle of its ground. */
  readonly top: Point;
  /** The same, or the middle of a bridge that is off the centre. */
  readonly stand: Point;
  /** Of the sea or lake over it. */
  readonly waterHeight: number | null;
  readonly elevation: number;
  /** An id among `data.terrains`. */
  readonly terrain: number;
  /** 0 none, 1 hills, 2 mountain, 3 dunes, 4 mesa, 5 volcano. */
  readonly landform: number;
  /** These four have a bit for each direction. */
  readonly roads: number;
  readonly rivers: number;
  readonly edgeRivers: number;
  readonly walls: number;
  /** Any layer's value as it was exported. Null if the layer is blank everywhere. */
  layer(name: string): unknown;
}

export interface Entity {
  id: number;
  type: string;
  name: string;
  table_id: number;
  function_name: string;
  cell: [q: number, r: number];
  position: Point;
  rotation: [x: number, y: number, z: number, w: number];
  scale: Point;
  size: Point;
  polygon: Point[];
  components: Record<string, Record<string, unknown>>;
  load_first?: boolean;
}

export class HexMap {
  /** From the text of a .data.json or a manifest.json. Throws if it is cut short or newer. */
  constructor(text: string, name?: string);
  /** The file as it was read. */
  readonly data: { terrains: { id: number; name: string; color: string }[]; [key: string]: any };
  readonly grid: { readonly cellSize: number; readonly isPointy: boolean; readonly lapLength: number };
  /** Those that are loaded. Searches see no others. */
  readonly cells: readonly Cell[];
  readonly entities: readonly Entity[];
  /** From the text of the file that a manifest names as a chunk's `data`. */
  addChunk(text: string, name?: string): { cells: Cell[]; placements: unknown[] };

  cell(q: number, r: number): Cell | null;
  cellAt(x: number, z: number): Cell | null;
  neighbor(cell: Place, direction: number): Cell | null;
  distance(a: Place, b: Place): number;
  within(centre: Place, steps: number): Cell[];
  line(from: Place, to: Place): Cell[];
  entitiesAt(cell: Place): Entity[];

  canStand(cell: Cell): boolean;
  /** Of leaving a cell in a direction. Infinity if that edge is closed. */
  cost(cell: Cell, direction: number): number;
  findPath(start: Place | null, end: Place | null): { cells: Cell[]; cost: number } | null;
  /** Each cell in reach and its cost, cheapest first. It is empty for null, as from a pick that missed. */
  movementRange(start: Place | null, budget: number): Map<Cell, number>;
  /** `eyeHeight` is in elevation steps, and 0.5 by default. */
  canSee(start: Place, end: Place, eyeHeight?: number): boolean;
  sightBlocker(start: Place, end: Place, eyeHeight?: number): Cell | null;
  visibleFrom(start: Place, steps: number, eyeHeight?: number): Cell[];

  /** A terrain is named by its id or its name. */
  setTerrainCost(terrain: number | string, cost: number): void;
  setTerrain(cell: Place, terrain: number | string): void;
  /** False blocks a cell, true forces it open, and null leaves it to the ground. */
  setWalkable(cell: Place, walkable: boolean | null): void;
  /** Between two neighbours. False where the ground allows no road. */
  setRoad(from: Place, to: Place, isBuilt?: boolean): boolean;
}
