// Finds the cheapest path on a Hex Terrain .pb map, with nothing but hex_map.proto.
//   npm install protobufjs
//   node find_path.js hex_map.proto map.pb 0,0 5,-2 [MORE PAIRS]
// For each pair it prints a line of JSON: the cost and the cells, or null if there is no way.
const fs = require("node:fs");
const protobuf = require("protobufjs");

const DIRECTIONS = [[1, 0], [1, -1], [0, -1], [-1, 0], [-1, 1], [0, 1]];

/** An array with `width` bytes for each cell, from one that may be held as runs. */
function expanded(values, runs, width) {
  const [rows, lengths] = [Buffer.from(values), Buffer.from(runs)];
  if (!lengths.length) return rows;
  const pieces = Array.from({ length: lengths.length / 2 }, (_, run) =>
    Buffer.alloc(width * lengths.readUInt16LE(2 * run), rows.subarray(width * run, width * (run + 1))),
  );
  return Buffer.concat(pieces);
}

/** For each cell that can be stood on, by "q,r": the moves out of it. */
function readMoves(protoPath, mapPath) {
  const type = protobuf.loadSync(protoPath).lookupType("hex_terrain.Map");
  const map = type.decode(fs.readFileSync(mapPath));
  if (![1, 2].includes(map.version) || !map.complete) throw new Error("not a whole map of version 1 or 2");
  const moves = new Map();
  for (const page of map.pages) {
    const { derived } = page;
    const canStand = expanded(derived.canStand, derived.canStandRuns, 1);
    const openEdges = expanded(derived.openEdges, derived.openEdgesRuns, 1);
    const costs = expanded(derived.costs, derived.costsRuns, 24);
    let index = -1; // among the cells that are present
    for (let place = 0; place < 4096; place++) {
      const isPresent = page.isFull || (page.present[place >> 3] >> (place & 7)) & 1;
      if (!isPresent || !canStand[++index]) continue;
      const q = 64 * page.q + (place % 64);
      const r = 64 * page.r + (place >> 6);
      const all = DIRECTIONS.map(([dq, dr], way) => ({
        to: `${q + dq},${r + dr}`,
        cost: costs.readFloatLE(4 * (6 * index + way)),
      }));
      moves.set(`${q},${r}`, all.filter((_, way) => (openEdges[index] >> way) & 1));
    }
  }
  return moves;
}

/** Dijkstra's algorithm. A game would keep the frontier in a heap. */
function findPath(moves, start, end) {
  const best = new Map([[start, { cost: 0, from: null }]]);
  const frontier = new Set(moves.has(start) ? [start] : []);
  while (frontier.size) {
    const cell = [...frontier].reduce((a, b) => (best.get(b).cost < best.get(a).cost ? b : a));
    if (cell === end) {
      const cells = [];
      for (let at = end; at !== null; at = best.get(at).from) cells.unshift(at);
      return { cost: best.get(end).cost, cells };
    }
    frontier.delete(cell);
    for (const move of moves.get(cell)) {
      const cost = best.get(cell).cost + move.cost;
      if (cost < (best.get(move.to)?.cost ?? Infinity)) {
        best.set(move.to, { cost, from: cell });
        frontier.add(move.to);
      }
    }
  }
  return null;
}

const [protoPath, mapPath, ...ends] = process.argv.slice(2);
const moves = readMoves(protoPath, mapPath);
for (let i = 0; i + 1 < ends.length; i += 2) {
  console.log(JSON.stringify(findPath(moves, ends[i], ends[i + 1])));
}
