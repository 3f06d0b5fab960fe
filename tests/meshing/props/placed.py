"""A map's built-in props as plain records."""

from typing import NamedTuple

import numpy as np

from hex_terrain_addon.meshing.core.instances import MODEL, SET, TURN
from hex_terrain_addon.meshing.props.models import built_in_models
from hex_terrain_addon.model.props.sets import prop_sets
from tests.meshing.sheet import mesh_all


class Prop(NamedTuple):
    name: str
    cell: tuple
    position: tuple
    turn: float
    triangles: int


def placed(hex_map, layer=None):
    sets, found = prop_sets(hex_map).sets, []
    for chunk in mesh_all(hex_map).values():
        if part := chunk.parts.get("props"):
            positions = part.positions + np.array(chunk.origin)
            columns = part.cells, positions, *(part.attributes[n] for n in (TURN, SET, MODEL))
            for cell, place, turn, number, index in zip(
                *(c.tolist() for c in columns), strict=True
            ):
                if layer in (None, sets[number - 1].layer):
                    model = built_in_models(sets[number - 1].kind)[index]
                    size = len(model.part.triangles)
                    found.append(Prop(model.name, tuple(cell), tuple(place), turn, size))
    return found
