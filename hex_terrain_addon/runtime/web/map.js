// A build's cells, entities and rules. It needs no three.js, so a server can use it too.
import { DIRECTIONS, directionOf, Grid, line, opposite } from "./grid.js";
import { allowsRoad, footing, moveCost } from "./rules.js";
import { findPath, movementRange } from "./search.js";
import { sightBlocker } from "./sight.js";

const VERSION = 1;
const HEADER = ["grid", "space", "terrains", "layers", "entities"];
const COLUMNS = ["q", "r", "height", "can_stand", "costs"];

export class HexMap {
  #rows = new Map(); // cells by r, then by q
  #terrainCosts;

  /** `text` is that of a .data.json or a manifest.json, and `name` is for messages. */
  constructor(text, name = "The data file") {
    const data = parse(text, name);
    if (data.version > VERSION) {
      throw new Error(`${name} is of version ${data.version}, newer than this package: update it`);
    }
    if (data.version !== VERSION || HEADER.some((key) => !data[key]) || !(data.cells ?? data.chunks)) {
      throw new Error(`${name} is not the data of a Hex Terrain build`);
    }
    if (data.space.up !== "y" || data.space.handedness !== "right") {
      throw new Error(`${name} has another engine's axes: build with --preset web`);
    }
    Object.assign(this, { data, grid: new Grid(data.grid), rules: data.rules ?? null, cells: [] });
    this.entities = [data, ...(data.chunks ?? [])].flatMap((holder) => holder.entities);
    this.#terrainCosts = new Map(data.rules?.terrain_costs);
    if (data.cells) this.#addColumns(data.cells, name);
  }

  /** Add one chunk's data. Cells that are known already keep what the game changed. */
  addChunk(text, name = "The chunk's data") {
    const { cells, placements = [] } = parse(text, name);
    return { cells: this.#addColumns(cells, name), placements };
  }

  cell(q, r) {
    if (this.grid.wrapColumns) ({ q, r } = this.grid.wrapped({ q, r }));
    return this.#rows.get(r)?.get(q) ?? null;
  }

  /** Noise moves cells off the regular grid, so this is the cell whose top is nearest. */
  cellAt(x, z) {
    let [best, least] = [null, Infinity];
    for (const place of this.grid.around(x, z)) {
      const cell = this.cell(place.q, place.r);
      const [atX, atZ] = this.grid.centre(place);
      const distance = Math.hypot(atX + (cell?.shift[0] ?? 0) - x, atZ + (cell?.shift[1] ?? 0) - z);
      if (distance < least) [best, least] = [cell, distance];
    }
    return best;
  }

  neighbor({ q, r }, direction) {
    return this.cell(q + DIRECTIONS[direction][0], r + DIRECTIONS[direction][1]);
  }

  distance(a, b) {
    return this.grid.distance(a, b);
  }

  within(centre, steps) {
    const found = new Set();
    for (let r = -steps; r <= steps; r++) {
      for (let q = Math.max(-steps, -steps - r); q <= Math.min(steps, steps - r); q++) {
        found.add(this.cell(centre.q + q, centre.r + r));
      }
    }
    return [...found].filter(Boolean);
  }

  line(from, to) {
    return line(from, this.grid.nearest(to, from)).map(({ q, r }) => this.cell(q, r)).filter(Boolean);
  }

  entitiesAt({ q, r }) {
    return this.entities.filter(({ cell }) => cell[0] === q && cell[1] === r);
  }

  canStand(cell) {
    return this.rules ? footing(this.rules, cell) !== 0 : cell.stored("can_stand");
  }

  /** Of leaving a cell in a direction. Infinity if that edge is closed. */
  cost(cell, direction) {
    const next = this.neighbor(cell, direction);
    if (!next) return Infinity;
    if (this.rules) return moveCost(this.rules, this.#terrainCosts, cell, direction, next);
    const cost = cell.stored("costs")[direction];
    return cost < 0 ? Infinity : cost;
  }

  /** Here and in a range, null is no error: it is what a pick beside the map gives. */
  findPath(start, end) {
    return start && end ? findPath(this, this.#own(start), this.#own(end)) : null;
  }

  movementRange(start, budget) {
    checked(budget, "A budget");
    return start ? movementRange(this, this.#own(start), budget) : new Map();
  }

  sightBlocker(start, end, eyeHeight = 0.5) {
    this.#needRules();
    return sightBlocker(this, this.#own(start), this.#own(end), checked(eyeHeight, "An eye height"));
  }

  canSee(start, end, eyeHeight) {
    return !this.sightBlocker(start, end, eyeHeight);
  }

  visibleFrom(start, steps, eyeHeight) {
    return this.within(start, steps).filter((cell) => this.canSee(start, cell, eyeHeight));
  }

  setTerrainCost(terrain, cost) {
    this.#needRules();
    this.#terrainCosts.set(this.#terrainId(terrain), checked(cost, "A cost"));
  }

  setTerrain(cell, terrain) {
    this.#needRules();
    this.#own(cell).terrain = this.#terrainId(terrain);
  }

  /** False blocks a cell, true forces it open, and null leaves it to the ground. */
  setWalkable(cell, walkable) {
    this.#needRules();
    this.#own(cell).walkable = walkable ?? null;
  }

  /** Between two neighbours. It returns false where the ground allows no road. */
  setRoad(from, to, isBuilt = true) {
    this.#needRules();
    [from, to] = [this.#own(from), this.#own(to)];
    const direction = directionOf(from, this.grid.nearest(to, from));
    if (direction < 0 || (isBuilt && !allowsRoad(this.rules, from, direction, to))) return false;
    for (const [cell, side] of [[from, direction], [to, opposite(direction)]]) {
      cell.roads = isBuilt ? cell.roads | (1 << side) : cell.roads & ~(1 << side);
    }
    return true;
  }

  #own(place) {
    const cell = place && this.cell(place.q, place.r);
    if (!cell) throw new Error(`Cell (${place?.q}, ${place?.r}) is not on the map, or not loaded`);
    return cell;
  }

  #terrainId(terrain) {
    const found = this.data.terrains.find(({ id, name }) => id === terrain || name === terrain);
    if (!found) throw new Error(`The map has no terrain ${terrain}`);
    return found.id;
  }

  #needRules() {
    if (!this.rules) throw new Error("This build is from before data files had rules: build it again");
  }

  #addColumns(columns, name) {
    const { layers, built = {} } = columns ?? {};
    const needed = [...COLUMNS.map((key) => columns?.[key]), layers?.elevation, layers?.terrain];
    const all = [...needed, ...Object.values(layers ?? {}), ...Object.values(built)];
    if (all.some((column) => !Array.isArray(column) || column.length !== columns.q.length)) {
      throw new Error(`${name} is damaged: its cells lack a column, or one is cut short`);
    }
    return columns.q.map((q, index) => {
      const r = columns.r[index];
      if (!this.#rows.has(r)) this.#rows.set(r, new Map());
      const row = this.#rows.get(r);
      if (!row.has(q)) this.cells.push(row.set(q, new Cell(this.grid, columns, index)).get(q));
      return row.get(q);
    });
  }
}

class Cell {
  #columns;
  #index;

  constructor(grid, columns, index) {
    [this.#columns, this.#index] = [columns, index];
    const built = (name, blank = 0) => columns.built?.[name]?.[index] ?? blank;
    this.q = this.stored("q");
    this.r = this.stored("r");
    const [x, z] = grid.centre(this);
    this.top = this.stored("top") ?? [x, this.stored("height"), z];
    this.shift = [this.top[0] - x, this.top[2] - z];
    this.stand = built("bridge", this.top);
    this.waterHeight = this.stored("water_height");
    this.terrain = this.layer("terrain");
    this.elevation = this.layer("elevation");
    this.level = Math.max(this.elevation, this.layer("water") ?? -Infinity);
    this.walkable = this.layer("walkable");
    this.landform = built("landform");
    this.rivers = built("rivers");
    this.edgeRivers = built("edge_rivers");
    this.roads = built("roads");
    this.walls = built("walls");
    this.obstacle = built("obstacle", null);
  }

  stored(column) {
    return this.#columns[column]?.[this.#index] ?? null;
  }

  layer(name) {
    const { layers } = this.#columns;
    return Object.hasOwn(layers, name) ? layers[name][this.#index] : null;
  }
}

function parse(text, name) {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, "")) ?? {};
  } catch (cause) {
    throw new Error(`${name} is cut short, or is not JSON (${cause.message})`, { cause });
  }
}

function checked(number, what) {
  if (typeof number === "number" && number >= 0) return number;
  throw new RangeError(`${what} must be a number of 0 or more, not ${number}`);
}
