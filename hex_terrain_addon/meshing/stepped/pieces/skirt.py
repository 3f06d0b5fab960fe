"""The skirt: the sides of the map, hung from the ground's rim and from the rims of its holes.

________ ground
|______| turf, fading to earth
|      | earth, darker towards the base
|______|
"""

import numpy as np

from ...core.parts import Part, linear
from ..plan import Plan, Site
from ..rim import curtain
from .ground import painted

_TURF = 0.1  # of the skirt's depth setting, and at most that share of a cell size
_BASE_LIGHT = 0.55


def plan_skirt(site: Site) -> Plan | None:
    rim = site.rim
    if rim is None:
        return None
    soil = painted(site, rim)
    earth = [linear(site.settings.skirt_color, brightness=light) for light in (1, _BASE_LIGHT)]
    colors = np.concatenate([soil, np.repeat(earth, len(soil), axis=0)])
    chunks = np.tile(rim.chunks, 3)

    def build() -> Part:
        anchors, settings = site.anchors, site.settings
        depth = settings.skirt_depth * settings.cell_size
        turf = _TURF * min(depth, settings.cell_size)
        rows = np.stack([anchors.to_map_units(site.rim_positions)] * 3)
        top = rows[0, :, 2]
        # The least drop that float32 still holds, under very tall ground.
        rows[1, :, 2] = top - np.maximum(turf, np.abs(top) * np.float32(2**-20))
        # The base is level, except that it dips under ground that is sunk nearly as low.
        rows[2, :, 2] = np.minimum(-depth, 3 * rows[1, :, 2] - 2 * top)
        upper = curtain(rim.faces, len(top))
        positions, triangles = rows.reshape(-1, 3), np.concatenate([upper, upper + len(top)])
        attributes = site.cell_attribute(lambda: np.tile(rim.nearest_cells, 3))
        return Part(positions, triangles, colors, site.plan_uvs(positions, chunks), attributes)

    return Plan(colors, chunks, build)
