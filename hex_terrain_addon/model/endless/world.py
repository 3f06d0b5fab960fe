"""The pages of an endless world, made when they are first read."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..cells.layers import BUILT_IN_LAYERS, NO_WATER
from ..cells.pages import PAGE_CELLS, PAGE_SIDE, PRESENT, Page, PageKey, only
from ..grid.hexes import Cells
from ..limits import MAX_COORDINATE
from . import landscape, patch
from .cover import Neighbourhood, covered
from .land import Land
from .recipe import Recipe
from .towns import settled
from .waters import watered
from .waves import Field

CACHED_PAGES = 256  # a million cells

_BLANKS = {layer.name: np.array(layer.blank, layer.dtype) for layer in BUILT_IN_LAYERS}
_BLANKS[PRESENT] = np.array(False)


@lru_cache(maxsize=CACHED_PAGES)
def generated_page(recipe: Recipe, key: PageKey) -> Page:
    """A page as it is before any edit. Beyond ``MAX_COORDINATE`` there are no cells."""
    if max(map(abs, key)) > MAX_COORDINATE // PAGE_SIDE:
        return {}
    cells = patch.cells_round(key)
    page = {PRESENT: np.ones(PAGE_CELLS, bool)}
    for name, values in patch_layers(recipe, cells).items():
        page[name] = patch.without_margin(values).astype(_BLANKS[name].dtype)
    inside = patch.without_margin(np.maximum(*np.abs(cells).T) <= MAX_COORDINATE)
    return only(page, inside, _BLANKS.__getitem__)


def patch_layers(recipe: Recipe, cells: Cells) -> dict[str, NDArray]:
    """The layers of a patch's cells, of which those in the margin are not to be trusted."""
    land = Land(recipe, cells)
    waters = watered(land, _plateaus(land))
    ground, water = waters.ground, land.sea | waters.lake
    peaks = landscape.peaks_of(land, waters) if recipe.landforms else np.zeros(len(cells), int)
    towns = settled(land, waters, land.warmth(ground), peaks > 0)
    neighbours, fresh = patch.around(np.maximum(ground, 0)), waters.lake | (waters.outflows > 0)
    near = Neighbourhood(
        ground=ground,
        steepness=neighbours.max(axis=0) - neighbours.min(axis=0),
        water=water,
        shore=patch.beside(~water),
        beach=(ground == 0) & patch.beside(land.sea),
        fresh=(patch.beside(fresh).astype(np.float32) + fresh) / 2,
        settled=towns["wall"] | (towns["farms"] > 0),
        peak=peaks > 0,
    )
    biomes, plants = covered(land, near)
    layers = {
        "elevation": ground + recipe.sea_level,
        "water": np.where(water, waters.surface + recipe.sea_level, NO_WATER),
        "river": waters.outflows,
        **towns,
        "terrain": np.take(recipe.terrains, biomes),
        "plants": plants,
    }
    if recipe.landforms:
        layers["landform"] = landscape.landforms_of(land, waters, peaks, biomes, towns)
        layers["fine_height"] = landscape.fine_heights(land, waters)
    if recipe.river_kind == "edges":
        layers["edge_river"] = landscape.edge_rivers(land, waters)
        del layers["river"]
    return layers


def sketch(recipe: Recipe, cells: Cells) -> dict[str, NDArray]:
    """``elevation``, ``terrain`` and ``water`` of (N, 2) cells, without rivers, lakes or towns."""
    land = Land(recipe, cells)
    ground, nowhere = land.levels, np.zeros(len(cells), bool)
    beach, flat = (ground == 0) & (land.inland < 1), np.zeros(len(cells), np.float32)
    peak = nowhere
    if recipe.landforms:
        peak = (np.abs(land.range_side) < 0.07) & (land.range_bulk > 0.2) & (land.inland > 3)
    steepness = np.maximum(ground, 0) / 2
    near = Neighbourhood(ground, steepness, land.sea, nowhere, beach, flat, nowhere, peak)
    return {
        "elevation": (ground + recipe.sea_level).astype(np.int16),
        "terrain": np.array(recipe.terrains, np.uint16)[covered(land, near)[0]],
        "water": np.where(land.sea, recipe.sea_level, NO_WATER).astype(np.int16),
    }


def _plateaus(land: Land) -> Field:
    """Levels in which a lowland cell that is unlike nearly all its neighbours joins them."""
    levels = land.levels.copy()
    around = patch.around(levels)
    is_gentle = around.max(axis=0) - around.min(axis=0) <= 2
    stray = np.flatnonzero(((around == levels).sum(axis=0) < 2) & is_gentle & ~land.sea)
    levels[stray] = np.maximum(np.sort(around[:, stray], axis=0)[3], 0)
    return levels
