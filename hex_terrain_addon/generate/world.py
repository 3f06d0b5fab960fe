"""Worlds from a seed. Each stage reads the map as those before it left it."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from ..model.notices import long_step, progress
from ..model.props.tree_line import with_tree_line_moved
from ..model.settings import Settings
from .biomes import WORLD_PALETTE, paint_biomes, paint_forests
from .canvas import Canvas
from .landscape.ground import paint_fine_heights
from .landscape.landforms import paint_dry_landforms, paint_heights
from .landscape.landmarks import paint_landmarks
from .landscape.still_waters import paint_still_waters
from .relief import paint_relief
from .settings import SEA_LEVEL_LIMITS, STAGES, WorldSettings
from .strategy.realms import found_realms
from .strategy.starts import place_starts
from .towns import paint_towns
from .waters import paint_rivers, paint_water

# Each with its stage, in order. Rivers need the mountains, and dunes need the biomes.
_PAINTERS = (
    ("relief", paint_relief),
    ("water", paint_water),
    ("landforms", paint_heights),
    ("rivers", paint_rivers),
    ("towns", paint_towns),
    ("biomes", paint_biomes),
    ("biomes", paint_still_waters),
    ("landforms", paint_dry_landforms),
    ("landforms", paint_fine_heights),
    ("forests", paint_forests),
    ("landmarks", paint_landmarks),
)
_LANDSCAPE_STAGES = ("landforms", "landmarks")
_USUAL_STAGES = tuple(s for s in STAGES if s not in (*_LANDSCAPE_STAGES, "realms", "starts"))


def generate(cells: ArrayLike, world: WorldSettings, settings: Settings | None = None) -> HexMap:
    """A new map of these cells, with a whole world on them."""
    return regenerate(HexMap(cells, settings, WORLD_PALETTE), world)


def sea_level_of(hex_map: HexMap) -> int:
    """The level of the lowest water, unless most land is lower still; else the lowest ground."""
    if hex_map.endless:
        return hex_map.endless.sea_level
    elevation, water = hex_map.read(hex_map.cells(), ["elevation", "water"]).values()
    wet = water > elevation
    level = elevation.min() if len(elevation) else 0
    if wet.any() and (elevation[~wet] < water[wet].min()).sum() <= (~wet).sum() / 2:
        level = water[wet].min()
    return int(np.clip(level, *SEA_LEVEL_LIMITS))


@long_step("Generating")
def regenerate(
    hex_map: HexMap,
    world: WorldSettings,
    stages: Iterable[str] = _USUAL_STAGES,
    cells: ArrayLike | None = None,
) -> HexMap:
    """A copy of a map with some stages made anew, on all its cells or only on ``cells``.

    By default they are all, but "landforms" and "landmarks" only in the Landscape style.
    ``world.sea_level`` counts only when the whole relief or all the water is made anew.
    """
    wanted = {stages} if isinstance(stages, str) else set(stages)
    if stages is _USUAL_STAGES:
        wanted |= {"realms", "starts"}
        if hex_map.settings.is_landscape:
            wanted.update(_LANDSCAPE_STAGES)
    if unknown := wanted - STAGES.keys():
        raise HexTerrainError(f"there is no stage {min(unknown)!r}; there are {', '.join(STAGES)}")
    hex_map.require_finite("regenerating")
    result = hex_map.copy()
    if not len(hex_map):
        return result
    if cells is not None or not wanted & {"relief", "water"}:
        world = world.replace(sea_level=sea_level_of(hex_map))
    if cells is not None and world.symmetric:
        raise HexTerrainError("only a whole map can be made symmetric, not a selection")
    if cells is not None and (
        ("realms" in wanted and world.realms) or ("starts" in wanted and world.players)
    ):
        raise HexTerrainError("realms and starts are made for a whole map, not for a selection")
    world = world.replace(towns=max(world.towns, world.realms))
    if hex_map.settings.uses_biomes and wanted & {"relief", "water"} and cells is None:
        old_sea = sea_level_of(hex_map)
        result.settings = with_tree_line_moved(hex_map.settings, old_sea, world.sea_level)
    canvas = Canvas(hex_map, world, cells)
    for paint in progress([paint for stage, paint in _PAINTERS if stage in wanted], "Generating"):
        paint(canvas)
    for name in canvas.painted:
        result.require_built_in(name)
    result.palette = canvas.palette
    result.set(canvas.graph.cells, **{name: canvas.layers[name] for name in sorted(canvas.painted)})
    homes = found_realms(result, canvas) if "realms" in wanted and world.realms else None
    if "starts" in wanted and world.players:
        place_starts(result, canvas, homes)
    return result
