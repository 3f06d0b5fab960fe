// Hex maths. A cell is anything with `q` and `r`; x and z are those of the build.

export const DIRECTIONS = [[1, 0], [1, -1], [0, -1], [-1, 0], [-1, 1], [0, 1]];
export const opposite = (direction) => (direction + 3) % 6;
export const directionOf = (from, to) =>
  DIRECTIONS.findIndex(([q, r]) => from.q + q === to.q && from.r + r === to.r);

export function stepsBetween(a, b) {
  const [q, r] = [a.q - b.q, a.r - b.r];
  return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}

/** Both ends included. The nudge keeps a line that runs along borders on one side of them. */
export function line(from, to) {
  const steps = stepsBetween(from, to);
  return Array.from({ length: steps + 1 }, (_, index) => {
    const along = index / (steps || 1);
    const { q, r } = round((to.q - from.q) * along + 1e-7, (to.r - from.r) * along + 2e-7);
    return { q: from.q + q, r: from.r + r };
  });
}

function round(q, r) {
  const cell = { q: Math.round(q), r: Math.round(r) };
  const [offQ, offR] = [q - cell.q, r - cell.r];
  if (Math.abs(offQ) >= Math.abs(offR)) cell.q += Math.round(offQ + offR / 2);
  else cell.r += Math.round(offR + offQ / 2);
  return cell;
}

export class Grid {
  constructor(plain) {
    this.cellSize = plain.cell_size;
    this.isPointy = plain.orientation === "pointy";
    [this.qStep, this.rStep] = [plain.q_step, plain.r_step];
    [this.toQ, this.toR] = [plain.to_q, plain.to_r];
    this.wrapStep = plain.wrap_step;
    this.wrapColumns = plain.wrap_step[0];
    this.lapLength = this.centre({ q: plain.wrap_step[0], r: plain.wrap_step[1] })[0];
  }

  /** `[x, z]` on the regular grid. */
  centre({ q, r }) {
    return [q * this.qStep[0] + r * this.rStep[0], q * this.qStep[2] + r * this.rStep[2]];
  }

  /** The four cells round a point, of which one holds it. */
  around(x, z) {
    const q = Math.floor(x * this.toQ[0] + z * this.toQ[2]);
    const r = Math.floor(x * this.toR[0] + z * this.toR[2]);
    return [{ q, r }, { q: q + 1, r }, { q, r: r + 1 }, { q: q + 1, r: r + 1 }];
  }

  /** `[column, row]` */
  toOffset({ q, r }) {
    return this.isPointy ? [q + (r >> 1), r] : [q, r + (q >> 1)];
  }

  /** How many times round a map that wraps a cell lies beyond the stored columns. */
  laps(cell) {
    return this.wrapColumns && Math.floor(this.toOffset(cell)[0] / this.wrapColumns);
  }

  wrapped(cell) {
    return this.#back(cell, this.laps(cell));
  }

  /** The cell as seen from `to`, by the shorter way round. */
  nearest(cell, to) {
    const halfColumns = 2 * (cell.q - to.q) + (this.isPointy ? cell.r - to.r : 0);
    const columns = this.wrapColumns;
    return this.#back(cell, columns && Math.floor((halfColumns + columns) / (2 * columns)));
  }

  distance(a, b) {
    return stepsBetween(this.nearest(a, b), b);
  }

  #back({ q, r }, laps) {
    return { q: q - laps * this.wrapStep[0], r: r - laps * this.wrapStep[1] };
  }
}
