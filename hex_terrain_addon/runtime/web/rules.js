// What a move costs. Nothing is kept, so a changed cell counts at once.
import { opposite } from "./grid.js";

const ALL_SIDES = 63;
export const has = (mask, direction) => ((mask >> direction) & 1) === 1;
/** Walls with no gate. A road or a river makes one. */
export const solidWalls = (cell) => cell.walls & ~(cell.roads | cell.rivers);

/** A bit for each side from which a cell can be entered. */
export function footing(rules, cell) {
  if (cell.walkable !== null) return cell.walkable ? ALL_SIDES : 0;
  if (cell.level > cell.elevation || cell.obstacle !== null) return 0;
  if (rules.steep_landforms.includes(cell.landform)) return cell.roads;
  if (!cell.rivers) return ALL_SIDES;
  let sides = cell.roads; // each road spreads along its bank, until it meets the river
  for (let turn = 0; turn < 5; turn++) {
    sides = (sides | (sides << 1) | (sides >> 1) | (sides << 5) | (sides >> 5)) & ALL_SIDES;
    sides &= ~cell.rivers;
  }
  return sides;
}

export function moveCost(rules, terrainCosts, from, direction, to) {
  const climb = Math.abs(to.level - from.level);
  if (climb >= rules.cliff_steps || has(solidWalls(from), direction)) return Infinity;
  if (!has(footing(rules, from), direction)) return Infinity;
  if (!has(footing(rules, to), opposite(direction))) return Infinity;
  let cost = terrainCosts.get(to.terrain) ?? 1;
  if (to.landform) cost += rules.hills_cost;
  if (has(from.edgeRivers, direction)) cost += rules.river_cost;
  if (has(from.roads, direction)) cost = rules.road_cost;
  return cost + climb * rules.slope_cost;
}

export function allowsRoad(rules, from, direction, to) {
  const isDry = from.level === from.elevation && to.level === to.elevation;
  return isDry && Math.abs(to.level - from.level) < rules.cliff_steps && !has(from.rivers, direction);
}
