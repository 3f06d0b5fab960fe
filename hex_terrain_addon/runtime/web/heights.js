// The height of a mesh over a point, from the very triangles that are drawn.
import { Box3 } from "three";

const BUCKETS_PER_CELL = 2; // along one cell size
const MOST_BUCKETS = 256; // along a side
const ON_EDGE = 1e-6;

export class HeightIndex {
  #geometry;
  #matrix;
  #buckets; // made when first needed

  /** `matrix` takes the geometry into the world's own space. */
  constructor(geometry, matrix, cellSize) {
    [this.#geometry, this.#matrix] = [geometry, matrix.clone()];
    this.box = new Box3().setFromBufferAttribute(geometry.attributes.position).applyMatrix4(matrix);
    const { min, max } = this.box;
    this.side = Math.max(cellSize / BUCKETS_PER_CELL, Math.max(max.x - min.x, max.z - min.z) / MOST_BUCKETS);
  }

  /** The highest triangle's, or minus infinity. */
  heightAt(x, z) {
    const { min, max } = this.box;
    if (!(x >= min.x && x <= max.x && z >= min.z && z <= max.z)) return -Infinity;
    this.#buckets ??= this.#sortIntoBuckets();
    const p = this.points;
    let highest = -Infinity;
    for (const triangle of this.#buckets.get(this.#column(x) + 1024 * this.#row(z)) ?? []) {
      const [a, b, c] = this.#corners(triangle);
      const share = (s, t) => (p[s] - x) * (p[t + 2] - z) - (p[t] - x) * (p[s + 2] - z);
      const [u, v, w] = [share(b, c), share(c, a), share(a, b)];
      const area = u + v + w;
      if (!area || Math.min(u / area, v / area, w / area) < -ON_EDGE) continue;
      highest = Math.max(highest, (u * p[a + 1] + v * p[b + 1] + w * p[c + 1]) / area);
    }
    return highest;
  }

  #column = (x) => Math.floor((x - this.box.min.x) / this.side);
  #row = (z) => Math.floor((z - this.box.min.z) / this.side);

  #corners(first) {
    const { index } = this.#geometry;
    return [first, first + 1, first + 2].map((at) => 3 * (index ? index.getX(at) : at));
  }

  #sortIntoBuckets() {
    const { index, attributes: { position } } = this.#geometry;
    const p = (this.points = new Float64Array(3 * position.count));
    const point = this.box.min.clone();
    for (let at = 0; at < position.count; at++) {
      point.fromBufferAttribute(position, at).applyMatrix4(this.#matrix).toArray(p, 3 * at);
    }
    const buckets = new Map();
    for (let triangle = 0; triangle < (index ?? position).count; triangle += 3) {
      const [a, b, c] = this.#corners(triangle);
      const [left, right] = [Math.min, Math.max].map((end) => this.#column(end(p[a], p[b], p[c])));
      const [back, front] = [Math.min, Math.max].map((end) => this.#row(end(p[a + 2], p[b + 2], p[c + 2])));
      for (let row = back; row <= front; row++) {
        for (let key = left + 1024 * row; key <= right + 1024 * row; key++) {
          if (!buckets.get(key)?.push(triangle)) buckets.set(key, [triangle]);
        }
      }
    }
    return buckets;
  }
}

/** Where there is no mesh, as on a kit's tiles: a blend of the three nearest cells' tops. */
export function heightFromCells(map, x, z) {
  if (!map.cellAt(x, z)) return null;
  let [sum, weights] = [0, 0];
  for (const place of map.grid.around(x, z)) {
    const cell = map.cell(place.q, place.r);
    const [atX, atZ] = map.grid.centre(place);
    // A top is level to half a cell size from its centre, and has no say beyond 1.25.
    const weight = Math.max(1.25 - Math.hypot(atX - x, atZ - z) / map.grid.cellSize, 0);
    if (cell) [sum, weights] = [sum + weight * cell.top[1], weights + weight];
  }
  return weights ? sum / weights : null;
}
