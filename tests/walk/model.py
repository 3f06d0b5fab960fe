"""What a map should hold, as plain dictionaries, and the edits that are simple to predict."""

from typing import NamedTuple

from hex_terrain_addon.formats.document.header import header_to_plain
from hex_terrain_addon.model.cells.landforms import LANDFORM_NAMES
from hex_terrain_addon.model.cells.landmarks import LANDMARK_NAMES

BLANK_AT_0 = ("elevation", "terrain", "road", "fine_height")
STEPS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))


class Plain(NamedTuple):
    cells: dict  # (q, r): {layer: value}, without blank values
    header: dict
    entities: tuple


def plain(hex_map):
    cells = hex_map.cells()
    found = {cell: {} for cell in map(tuple, cells.tolist())}
    for name, column in hex_map.read(cells, hex_map.layers).items():
        blank = hex_map.layers[name].blank
        blank = [blank] * 6 if column.ndim == 2 else blank
        for values, value in zip(found.values(), column.tolist(), strict=True):
            if value != blank:
                values[name] = value
    terrain = hex_map.copy()
    terrain.entities = ()
    return Plain(found, header_to_plain(terrain), tuple(hex_map.entities))


def within(centre, radius):
    span = range(-radius, radius + 1)
    return [(centre[0] + q, centre[1] + r) for q in span for r in span if abs(q + r) <= radius]


def home(cell, settings):
    """The cell that lies there, on a map that wraps."""
    (q, r), columns = cell, settings["wrap_columns"]
    if not columns:
        return cell
    if settings["orientation"] == "pointy":
        return q - (q + r // 2) // columns * columns, r
    return q % columns, r + q // columns * columns // 2


def brushed(before, mode, cell, radius, terrain=None, **given):
    """The cells after a dab. ``terrain`` is an id."""
    after = {key: dict(values) for key, values in before.cells.items()}
    settings = before.header["settings"]
    radius = 0 if mode == "LANDMARK" else radius
    for key in {home(near, settings) for near in within(cell, radius)}:
        if mode == "ADD" and key not in after:
            after[key] = {"elevation": given["elevation"], "terrain": terrain}
        elif mode == "ERASE" and after.pop(key, None) is not None:
            for way, (q, r) in enumerate(STEPS):
                if neighbour := after.get(home((key[0] - q, key[1] - r), settings)):
                    neighbour["road"] = neighbour.get("road", 0) & ~(1 << way)
        elif key in after and mode != "ADD":
            after[key] |= _written(after[key].get("elevation", 0), mode, terrain, given)
    return {
        key: {name: value for name, value in values.items() if value or name not in BLANK_AT_0}
        for key, values in after.items()
    }


def _written(elevation, mode, terrain, given):
    return {
        "RAISE": {"elevation": elevation + 1},
        "LOWER": {"elevation": elevation - 1},
        "SET": {"elevation": given.get("elevation"), "fine_height": 0},
        "LANDFORM": {"landform": LANDFORM_NAMES.index(given.get("landform", "").lower())},
        "LANDMARK": {"landmark": LANDMARK_NAMES.index(given.get("landmark", "").lower())},
        "FINE_HEIGHT": {"fine_height": given.get("fine_height")},
        "PAINT": {"terrain": terrain},
        "WATER": {"water": given.get("water")},
        "WALL": {"wall": True},
        "DENSITY": {"plants": given.get("density")},
        "WALKABLE": {"walkable": 0},
    }[mode]
