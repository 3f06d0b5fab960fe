// Finds the cell that a ray hits, and puts its data into words.

/** `{chunk, index}`, where `index` is the cell's place in the columns of `chunk.cells`; or null. */
export function pickCell(world, raycaster) {
  const shown = [];
  world.traverseVisible((node) => node.isMesh && shown.push(node));
  const [hit] = raycaster.intersectObjects(shown, false);
  if (!hit) return null;
  const { placements, entity } = hit.object.userData;
  const owner = (placements?.[hit.instanceId] ?? entity)?.cell;
  // Noise moves cells off the regular grid, so the nearest top is truer than the grid's formula.
  let best = null;
  let least = owner ? Infinity : 2 * world.manifest.grid.cell_size;
  for (const chunk of world.chunks) {
    chunk.cells?.top.forEach(([x, , z], index) => {
      if (owner && (chunk.cells.q[index] !== owner[0] || chunk.cells.r[index] !== owner[1])) return;
      const distance = Math.hypot(x - hit.point.x, z - hit.point.z);
      if (distance < least) [best, least] = [{ chunk, index }, distance];
    });
  }
  return best;
}

/** A list of `[label, text]`. */
export function describeCell(manifest, { chunk, index }) {
  const { q, r, height, can_stand, layers } = chunk.cells;
  const rows = [];
  for (const layer of manifest.layers) {
    const value = Object.hasOwn(layers, layer.name) ? layers[layer.name][index] : null;
    const words = [value].flat().map((each) => inWords(manifest, layer, each));
    if (words.some(Boolean)) rows.push([layer.name, words.map((word) => word || "–").join(", ")]);
  }
  rows.push(["height", height[index].toFixed(2)], ["can stand", can_stand[index] ? "yes" : "no"]);
  for (const { cell, type, name, id } of chunk.entry.entities) {
    if (cell[0] === q[index] && cell[1] === r[index]) rows.push([type, name || `#${id}`]);
  }
  return [...rows, ["chunk", chunk.entry.chunk.join(", ")]];
}

function inWords(manifest, layer, value) {
  const nameIn = (list) => list.find(({ id }) => id === value)?.name ?? "";
  if (value === null) return "";
  if (layer.kind === "terrain") return nameIn(manifest.terrains);
  if (layer.kind === "choice") return nameIn(layer.choices);
  if (layer.kind === "directions") return [0, 1, 2, 3, 4, 5].filter((d) => (value >> d) & 1).join(" ");
  if (layer.kind === "density") return value ? `${value}%` : "";
  if (layer.kind === "boolean") return value ? "yes" : "";
  return String(value);
}
