// Puts a cell's data into words.

/** A list of `[label, text]`. */
export function describeCell(map, cell) {
  const rows = [];
  for (const layer of map.data.layers) {
    const words = [cell.layer(layer.name)].flat().map((each) => inWords(map.data, layer, each));
    if (words.some(Boolean)) rows.push([layer.name, words.map((word) => word || "–").join(", ")]);
  }
  rows.push(["height", cell.top[1].toFixed(2)], ["can stand", map.canStand(cell) ? "yes" : "no"]);
  return [...rows, ...map.entitiesAt(cell).map(({ type, name, id }) => [type, name || `#${id}`])];
}

function inWords(data, layer, value) {
  const nameIn = (list) => list.find(({ id }) => id === value)?.name ?? "";
  if (value === null) return "";
  if (layer.kind === "terrain") return nameIn(data.terrains);
  if (layer.kind === "choice") return nameIn(layer.choices);
  if (layer.kind === "directions") return [0, 1, 2, 3, 4, 5].filter((d) => (value >> d) & 1).join(" ");
  if (layer.kind === "density") return value ? `${value}%` : "";
  if (layer.kind === "boolean") return value ? "yes" : "";
  return String(value);
}
