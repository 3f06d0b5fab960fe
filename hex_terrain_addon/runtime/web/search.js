// Cheapest paths, by Dijkstra's search.
import { opposite } from "./grid.js";

const SLACK = 1 + 1e-9; // so that three moves of 0.1 fit a budget of 0.3
const ROUNDING = 1 + 1e-12; // the same costs, added in another order, differ by less

export function movementRange(map, start, budget) {
  if (!map.canStand(start)) return new Map();
  const { totals } = search(map, start, null, budget * SLACK);
  return new Map([...totals].sort(([a, toA], [b, toB]) => toA - toB || a.r - b.r || a.q - b.q));
}

export function findPath(map, start, end) {
  if (!map.canStand(start) || !map.canStand(end)) return null;
  const { totals, previous } = search(map, start, end, Infinity);
  if (!totals.has(end)) return null;
  const offLine = distanceFromLine(map.grid, start, end);
  const cells = [end];
  for (let cell = end; cell !== start; cells.push(cell)) {
    // Of equally cheap ways into a cell, the one nearest the straight line wins.
    let [best, least] = [previous.get(cell), Infinity];
    for (let direction = 0; direction < 6; direction++) {
      const other = map.neighbor(cell, direction);
      if (!(totals.get(other) < totals.get(cell))) continue;
      const total = totals.get(other) + map.cost(other, opposite(direction));
      if (total <= totals.get(cell) * ROUNDING && offLine(other) < least) {
        [best, least] = [other, offLine(other)];
      }
    }
    cell = best;
  }
  return { cells: cells.reverse(), cost: totals.get(end) };
}

function distanceFromLine(grid, start, end) {
  const far = grid.nearest(end, start);
  const [q, r] = [far.q - start.q, far.r - start.r];
  const middle = { q: start.q + (q >> 1), r: start.r + (r >> 1) };
  return (cell) => {
    const seen = grid.nearest(cell, middle);
    return Math.abs((seen.q - start.q) * r - (seen.r - start.r) * q);
  };
}

function search(map, start, end, limit) {
  const [totals, previous, frontier] = [new Map([[start, 0]]), new Map(), [[0, start]]];
  while (frontier.length) {
    const [total, cell] = popLeast(frontier);
    if (cell === end) break;
    if (total > totals.get(cell)) continue;
    for (let direction = 0; direction < 6; direction++) {
      const next = map.neighbor(cell, direction);
      const offer = total + map.cost(cell, direction);
      if (offer > limit || offer >= (totals.get(next) ?? Infinity)) continue;
      totals.set(next, offer);
      previous.set(next, cell);
      push(frontier, [offer, next]);
    }
  }
  return { totals, previous };
}

function push(heap, item) {
  let at = heap.length;
  for (; at && heap[(at - 1) >> 1][0] > item[0]; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
  heap[at] = item;
}

function popLeast(heap) {
  const [least, last] = [heap[0], heap.pop()];
  if (!heap.length) return least;
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && heap[child + 1][0] < heap[child][0]) child++;
    if (heap[child][0] >= last[0]) break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = last;
  return least;
}
