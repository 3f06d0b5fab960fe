// Line of sight. Heights are in elevation steps.
import { directionOf, line } from "./grid.js";
import { has, solidWalls } from "./rules.js";

const GRAZE = 1e-9; // a line that only touches something passes it

/** The first cell that is in the way or behind a wall, or null. */
export function sightBlocker(map, start, end, eyeHeight) {
  const near = map.grid.nearest(end, start);
  const isShorter = map.grid.distance(end, start) < line(start, end).length - 1;
  const last = isShorter ? near : end;
  const oneSide = line(start, last);
  const blocker = lookAlong(map, oneSide, eyeHeight);
  if (!blocker) return null;
  // A line along the borders of cells is clear if it is so on either side of them.
  const otherSide = oneSide.map(({ q, r }) => ({ q: start.q + last.q - q, r: start.r + last.r - r }));
  return lookAlong(map, otherSide.reverse(), eyeHeight) && blocker;
}

function lookAlong(map, places, eyeHeight) {
  const cells = places.map(({ q, r }) => map.cell(q, r));
  const topOf = (cell) => cell.level + map.rules.landform_steps[cell.landform];
  const [first, last] = [topOf(cells[0]), topOf(cells.at(-1))];
  const ray = (index) => first + ((last - first) * index) / (cells.length - 1) + eyeHeight + GRAZE;
  for (let index = 1; index < cells.length; index++) {
    const [before, cell] = [cells[index - 1], cells[index]];
    if (!cell) continue;
    const top = Math.max(topOf(cell), cell.obstacle ?? -Infinity);
    if (index < cells.length - 1 && top > ray(index)) return cell;
    if (!before || !has(solidWalls(before), directionOf(places[index - 1], places[index]))) continue;
    const wallTop = Math.max(before.level, cell.level) + map.rules.wall_steps;
    if (wallTop > (ray(index - 1) + ray(index)) / 2) return cell;
  }
  return null;
}
