"""What covers the ground: terrain by climate, and woods by moisture."""

import numpy as np

from ..model.cells.landforms import MOUNTAIN, VOLCANO
from ..model.cells.palette import DEFAULT_PALETTE, Palette, Terrain
from ..model.colors import parse_color, to_srgb
from ..model.notices import inform
from ..model.surroundings import Flags
from . import climate
from .canvas import Canvas, Field, ramp

_FURTHER_BIOMES = {
    "Steppe": "#b1b75c",
    "Desert": "#e0b873",
    "Jungle": "#2f7d45",
    "Marsh": "#628a58",
    "Taiga": "#47735a",
    "Tundra": "#98a37c",
}
WORLD_PALETTE = DEFAULT_PALETTE
for _name, _color in _FURTHER_BIOMES.items():
    WORLD_PALETTE = WORLD_PALETTE.added(_name, _color)

_ALIKE = 0.2  # the greatest difference, summed over sRGB channels, between colours that match
_SNOW_LINE, _TREE_LINE = 0.15, 0.25  # in warmth
_WOODED = 0.57  # the growth at which grassland turns to forest


def paint_biomes(canvas: Canvas) -> None:
    warmth, growth = climate.warmth(canvas), _growth(canvas)
    elevation, water, sea = canvas.elevation, canvas.submerged, canvas.sea
    wooded = (growth > _WOODED) & ~canvas.settled
    # The first rule that holds decides.
    surfaces = [
        ("Sand", sea | (water & canvas.beside(~water))),
        ("Mud", water),
        ("Snow", warmth < _SNOW_LINE),
        ("Sand", canvas.beach),
        ("Stone", _bare_rock(canvas)),
    ]
    climates = [
        ("Tundra", warmth < _TREE_LINE),
        ("Marsh", (elevation <= 0) & (growth > 0.8) & canvas.beside(canvas.beside(water))),
        ("Taiga", wooded & (warmth < 0.38)),
        ("Jungle", wooded & (warmth > 0.72)),
        ("Forest", wooded),
        ("Desert", (growth < 0.5 * warmth - 0.13) & (warmth > 0.45)),
        ("Tundra", (growth < 0.34) & (warmth < 0.33)),
        ("Steppe", growth < 0.34),
        ("Grass", ~water),
    ]
    names, conditions = zip(*surfaces, *climates, strict=True)
    rule = np.array(conditions).argmax(axis=0)
    around = canvas.around(rule)
    is_speck = (around != rule).all(axis=0) & (
        np.minimum(rule, around.max(axis=0)) >= len(surfaces)
    )
    rule = np.where(is_speck, around.max(axis=0), rule)
    ids = np.zeros(len(names), int)
    for used in np.unique(rule[canvas.chosen]):
        canvas.palette, ids[used] = _matched(canvas.palette, WORLD_PALETTE.find(names[used]))
    canvas.paint(terrain=ids[rule])


def paint_forests(canvas: Canvas) -> None:
    growth, warmth = _growth(canvas), climate.warmth(canvas)
    woods = (growth > _WOODED) * (55 + 45 * ramp(growth, _WOODED, _WOODED + 0.15))
    copses = 30 * ramp(growth, 0.25, _WOODED) * ramp(canvas.random("copses"), 0.6, 1)
    bare = canvas.submerged | canvas.beach | canvas.settled | _bare_rock(canvas)
    hardiness = ramp(warmth, _TREE_LINE - 0.06, _TREE_LINE + 0.06)
    canvas.paint(plants=np.rint(np.maximum(woods, copses) * hardiness * ~bare))


def _growth(canvas: Canvas) -> Field:
    """Moisture as plants find it: rain, the banks of fresh water, and patches of good soil."""
    fresh = (canvas.submerged & ~canvas.sea) | (canvas.layers["river"] > 0)
    if canvas.layers["edge_river"].any():
        fresh |= canvas.surroundings().edge_rivers.any(axis=1)
    soil = canvas.pattern("soil")
    return climate.rainfall(canvas) + 0.14 * canvas.blurred(fresh, 2) + 0.14 * soil


def _bare_rock(canvas: Canvas) -> Flags:
    height = climate.altitude(canvas, with_landforms=False)
    around = canvas.around(height)
    is_high = height + 0.5 * (around.max(axis=0) - around.min(axis=0)) > 0.68
    return is_high | np.isin(canvas.layers["landform"], (MOUNTAIN, VOLCANO))


def _matched(palette: Palette, biome: Terrain) -> tuple[Palette, int]:
    """The terrain of this name, else an artist's own of much this colour, else a new one."""
    if biome.name in palette:
        return palette, palette.find(biome.name).id
    own = [terrain for terrain in palette if terrain.name not in WORLD_PALETTE]
    colors = to_srgb(np.array([parse_color(terrain.color) for terrain in own], int))
    gaps = sum(np.abs(colors - to_srgb(parse_color(biome.color))).T, np.zeros(len(own)))
    if own and gaps.min() <= _ALIKE:
        return palette, own[gaps.argmin()].id
    inform(f"added the terrain {biome.name} to the palette")
    return palette.added(biome.name, biome.color), palette.next_id
