"""Worlds from a seed. A new stage is one entry in ``STAGES``."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from numpy.typing import ArrayLike

from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from ..model.notices import progress
from ..model.settings import Settings
from .biomes import WORLD_PALETTE, paint_biomes, paint_forests
from .canvas import Canvas
from .relief import paint_relief
from .settings import WorldSettings
from .towns import paint_towns
from .waters import paint_rivers, paint_water


@dataclass(frozen=True)
class Stage:
    description: str
    paint: Callable[[Canvas], None]


# In the order in which they run. Each reads the map as those before it left it.
STAGES = {
    "relief": Stage("The elevation of land and sea bed", paint_relief),
    "water": Stage("The sea, and a lake in each hollow", paint_water),
    "rivers": Stage("Rivers that follow the drainage", paint_rivers),
    "biomes": Stage("Terrain types, by climate", paint_biomes),
    "towns": Stage("Walls, buildings, farms and roads", paint_towns),
    "forests": Stage("Plants, by moisture", paint_forests),
}


def generate(cells: ArrayLike, world: WorldSettings, settings: Settings | None = None) -> HexMap:
    """A new map of these cells, with a whole world on them."""
    return regenerate(HexMap(cells, settings, WORLD_PALETTE), world)


def regenerate(
    hex_map: HexMap,
    world: WorldSettings,
    stages: Iterable[str] = tuple(STAGES),
    cells: ArrayLike | None = None,
) -> HexMap:
    """A copy of a map with some stages made anew, on all its cells or only on ``cells``."""
    wanted = {stages} if isinstance(stages, str) else set(stages)
    if unknown := wanted - STAGES.keys():
        raise HexTerrainError(f"there is no stage {min(unknown)!r}; there are {', '.join(STAGES)}")
    result = hex_map.copy()
    if not len(hex_map):
        return result
    canvas = Canvas(hex_map, world, cells)
    for name in progress([name for name in STAGES if name in wanted], "Generating"):
        STAGES[name].paint(canvas)
    result.palette = canvas.palette
    result.set(canvas.graph.cells, **{name: canvas.layers[name] for name in sorted(canvas.painted)})
    return result
