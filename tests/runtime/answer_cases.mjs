// Answers the steps of cases.py. Its arguments are cases.json, and then files to be refused.
import { readFileSync } from "node:fs";
import { HexMap } from "hex-terrain/map";

const open = (path) => new HexMap(readFileSync(path, "utf8"), path);
const place = (cell) => (cell ? [cell.q, cell.r] : []);

function answer(map, [verb, ...n]) {
  const cell = map.cell(n[0], n[1]);
  const costs = () => [0, 1, 2, 3, 4, 5].map((d) => (map.cost(cell, d) < Infinity ? map.cost(cell, d) : -1));
  const flat = (route) => (route ? [route.cost, ...route.cells.flatMap(place)] : []);
  const road = (other) => [Number(Boolean(other) && map.setRoad(cell, other, n[3] > 0))];
  return {
    at: () => place(map.cellAt(n[0], n[2])),
    costs: () => [Number(map.canStand(cell)), ...costs()],
    path: () => flat(map.findPath(cell, map.cell(n[2], n[3]))),
    range: () => [...map.movementRange(cell, n[2])].flatMap(([each, cost]) => [...place(each), cost]),
    sight: () => place(map.sightBlocker(cell, map.cell(n[2], n[3]), n[4])),
    road: () => road(map.neighbor(cell, n[2])),
    walkable: () => map.setWalkable(cell, [false, true, null].at(n[2])),
    terrain: () => map.setTerrain(cell, n[2]),
    terrain_cost: () => map.setTerrainCost(n[0], n[1]),
  }[verb]() ?? [];
}

function refusal(path) {
  try {
    return open(path) && "";
  } catch (error) {
    return error.message;
  }
}

const [cases, ...bad] = process.argv.slice(2);
const answers = JSON.parse(readFileSync(cases, "utf8")).map(({ file, steps }) => {
  const map = open(file);
  return steps.map((step) => answer(map, step));
});
console.log(JSON.stringify({ answers, refusals: bad.map(refusal) }));
