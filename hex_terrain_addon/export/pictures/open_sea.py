"""Sea from a map's rim to the horizon: one sheet with a hole where the map is."""

import bpy
import numpy as np
from mathutils.geometry import delaunay_2d_cdt
from numpy.typing import NDArray

from ...meshing.core.attribute_names import SHORE
from ...meshing.core.parts import Part, linear
from ...meshing.water.shore_distance import SHORE_REACH
from ...model.grid.hexes import DIRECTIONS, Cells
from ...model.hexmap import HexMap
from ...model.surface.levels import water_heights
from ...scene.chunks.meshes import fill_mesh

RINGS = 4  # of cells round the map, over which its shallows fade into the deep
_DEEPS = 3.6  # the depth, in steps, that has the deep colour
_SUNK = 0.004  # under the map's own water, in cell sizes, so that the two do not flicker


def new_sea(
    hex_map: HexMap, material: bpy.types.Material, origin: NDArray, far: NDArray
) -> bpy.types.Mesh:
    """It is measured from the (3,) ``origin`` in map space, as are its (4, 2) ``far`` corners.

    The last two are on the horizon.
    """
    settings = hex_map.settings
    on_map, rim, level = _rim(hex_map)
    elevation = hex_map.get(rim, "elevation")
    cells, depths = _spread(
        on_map, rim, np.clip(level - elevation - settings.water_drop, 0, _DEEPS)
    )

    places = hex_map.layout.to_world(cells) - origin[:2]
    is_kept = (places - far[2]) @ (far[2] - far[1]) < 0  # short of the horizon, as the rim is
    places, depths = np.vstack([places[is_kept], far]), depths[is_kept]
    _, _, faces, sources, *_ = delaunay_2d_cdt(
        (places / settings.cell_size).tolist(), [], [], 0, 1e-4
    )
    triangles = np.array([found[0] for found in sources], np.int32)[np.array(faces)]
    between_rim_cells = (triangles < len(rim)).all(axis=1)
    middles = hex_map.layout.to_cell(places[triangles].mean(axis=1) + origin[:2])
    triangles = triangles[~(between_rim_cells & on_map.contains(middles))]

    positions = np.column_stack([places, np.full(len(places), sea_height(hex_map) - origin[2])])
    deepness = np.append(depths / _DEEPS, np.ones(len(far)))[:, None]
    shallow, deep = linear(settings.shallow_color), linear(settings.deep_color)
    colors = shallow + (deep - shallow) * deepness * (2 - deepness)
    mesh = bpy.data.meshes.new("Sea")
    mesh.materials.append(material)
    offshore = {SHORE: np.full(len(places), SHORE_REACH, np.float32)}
    part = Part(positions.astype("f4"), triangles, colors.astype("f4"), attributes=offshore)
    fill_mesh(mesh, {"water": part})
    return mesh


def sea_height(hex_map: HexMap) -> float:
    settings = hex_map.settings
    return float(water_heights(settings, np.array(_rim(hex_map)[2]))) - _SUNK * settings.cell_size


def _rim(hex_map: HexMap) -> tuple[HexMap, Cells, int]:
    """The map's outline with no wrapping, its outermost cells, and the commonest water level there.

    A dry map stands just clear of the sea.
    """
    cells = hex_map.cells()
    on_map = HexMap(cells)
    rim = cells[~on_map.contains(cells[:, None] + DIRECTIONS).all(axis=1)]
    elevation, water = hex_map.read(rim, ["elevation", "water"]).values()
    levels, counts = np.unique(water[water > elevation], return_counts=True)
    return (
        on_map,
        rim,
        int(levels[counts.argmax()] if len(levels) else hex_map.get(cells, "elevation").min()),
    )


def _spread(on_map: HexMap, rim: Cells, depths: NDArray) -> tuple[Cells, NDArray]:
    """The rim and then the rings outside it, with depths that grow outwards."""
    cells, ring, ring_depths = rim, rim, depths
    for left in range(RINGS, 0, -1):
        around = (ring[:, None] + DIRECTIONS).reshape(-1, 2)
        is_new = ~(on_map.contains(around) | HexMap(cells).contains(around))
        ring, which = np.unique(around[is_new], axis=0, return_inverse=True)
        inner = np.bincount(which.ravel(), ring_depths.repeat(6)[is_new]) / np.bincount(
            which.ravel()
        )
        ring_depths = inner + (_DEEPS - inner) / left
        cells, depths = np.vstack([cells, ring]), np.append(depths, ring_depths)
    return cells, depths
