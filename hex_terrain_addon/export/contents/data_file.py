"""The map's data as a game reads it, in its engine's axes and units. See docs/engines.md."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...formats.document.plain import to_plain
from ...formats.document.release import derive
from ...model.cells.layers import KINDS, Layer
from ...model.colors import format_color
from ...model.entities.entity import Entity
from ...model.grid import hexes
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.surface import surface_of
from ..node_names import entity_node_name
from ..options import BuildOptions
from ..presets import PRESETS, Space
from .game_data import built_columns, rules_of
from .json_rows import Rows, text_of
from .placements import Placements, rounded, shortened
from .region import Extent, extent_of

DATA_VERSION = 1  # keys may be added; raise it only when one is removed or changes its meaning
DATA_SUFFIX = ".data.json"


def write_data(
    hex_map: HexMap,
    path: Path,
    options: BuildOptions,
    placed: Iterable[Placements],
    extent: Extent | None = None,
) -> None:
    space, extent = options.engine_space, extent or extent_of(hex_map, "")
    data = {
        **data_header(hex_map, options),
        "cells": cells_to_plain(hex_map, extent.cells, space),
        "entities": [entity_in(space, hex_map, entity) for entity in extent.entities],
        "placements": Rows(row for placements in placed for row in placements.to_json(space)),
    }
    path.write_text(text_of(data), "ascii")


def data_header(hex_map: HexMap, options: BuildOptions) -> dict[str, Any]:
    """All but the cells, the entities and the placements."""
    space, layout = options.engine_space, hex_map.layout
    steps = space.points(np.pad(layout.to_world(np.eye(2)), ((0, 0), (0, 1))))
    inverse = np.pad(layout.to_axial(np.eye(2)).T, ((0, 0), (0, 1))) @ space.turn.T / space.scale
    water_drop = hex_map.settings.water_drop * hex_map.settings.step_height
    distance = rounded(options.prop_distance * layout.size * space.scale)
    return {
        "version": DATA_VERSION,
        "preset": options.preset,
        "space": {
            "up": space.up,
            "handedness": "left" if space.is_left_handed else "right",
            "units_per_meter": PRESETS[options.preset].engine.scale,
        },
        "grid": {
            "orientation": layout.orientation,
            "cell_size": layout.size * space.scale,
            "step_height": hex_map.settings.step_height * space.scale,
            "water_drop": rounded(water_drop * space.scale),
            "q_step": steps[0].tolist(),
            "r_step": steps[1].tolist(),
            "up": space.turn[:, 2].tolist(),
            "to_q": (inverse[0] + 0.0).tolist(),
            "to_r": (inverse[1] + 0.0).tolist(),
            "directions": hexes.DIRECTIONS.tolist(),
            "wrap_step": list(layout.period),
        },
        "terrains": [{"id": t.id, "name": t.name, "color": t.color} for t in hex_map.palette],
        "layers": [to_plain(layer) for layer in hex_map.layers.values()],
        "rules": rules_of(hex_map),
        **({"visible_distance": distance} if distance else {}),
    }


def cells_to_plain(hex_map: HexMap, cells: Cells, space: Space) -> dict[str, Any]:
    """Columns of equal length, for (N, 2) cells. A layer that is blank in all is left out."""
    derived, stored = derive(hex_map, cells), hex_map.read(cells, hex_map.layers)
    closed = np.isinf(derived.costs)
    water = surface_of(hex_map).water_heights(cells).astype(np.float64) * space.scale
    water_heights = shortened(water).astype(object)
    water_heights[np.isinf(water)] = None
    return {
        "q": cells[:, 0].tolist(),
        "r": cells[:, 1].tolist(),
        "height": rounded(derived.heights.astype(np.float64) * space.scale),
        "water_height": water_heights.tolist(),
        "can_stand": derived.can_stand.tolist(),
        "open_edges": derived.open_edges.tolist(),
        "costs": rounded(np.where(closed, -1, derived.costs)),
        "top": rounded(space.points(surface_of(hex_map).standing_places(cells)), 4),
        "built": built_columns(hex_map, cells, space),
        "layers": {
            name: _column(layer, stored[name])
            for name, layer in hex_map.layers.items()
            if name in ("elevation", "terrain") or (stored[name] != layer.blank).any()
        },
    }


def entity_in(space: Space, hex_map: HexMap, entity: Entity) -> dict[str, Any]:
    """An entity with every one of its fields, those that it takes from its type too."""
    outline = [(x, y, entity.position[2]) for x, y in entity.polygon]
    return {
        "id": entity.id,
        "node": entity_node_name(entity),
        "type": entity.type,
        "name": entity.name,
        "table_id": entity.table_id,
        "function_name": entity.function_name,
        "cell": hex_map.layout.wrapped(hex_map.layout.to_cell(entity.position[:2])).tolist(),
        "position": rounded(space.points(entity.position)),
        "rotation": rounded(space.rotations(rotation_of(entity))),
        "scale": rounded(space.extents(entity.scale)),
        "size": rounded(space.extents(entity.size) * space.scale),
        "polygon": rounded(space.points(np.reshape(outline, (-1, 3)))),
        "components": hex_map.catalog.values_of(entity),
    }


def rotation_of(entity: Entity) -> NDArray[np.float64]:
    """A quaternion in map space, as x, y, z, w."""
    halves = np.radians(entity.rotation) / 2
    (cx, cy, cz), (sx, sy, sz) = np.cos(halves), np.sin(halves)
    return np.array(
        [
            sx * cy * cz - cx * sy * sz,
            cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz,
            cx * cy * cz + sx * sy * sz,
        ]
    )


def _column(layer: Layer, values: NDArray) -> list[Any]:
    kind, plain = KINDS[layer.kind], values.astype(object)
    if layer.kind == "color":
        plain = np.frompyfunc(format_color, 1, 1)(plain)
    elif layer.kind == "override":
        plain = (values == 1).astype(object)
    elif layer.has_decimals:  # the shortest numbers that mean the same in 32 bits
        plain = values.astype(str).astype(np.float64).astype(object)
    if not kind.minimum <= kind.blank <= kind.maximum:
        plain[values == kind.blank] = None
    return plain.tolist()
