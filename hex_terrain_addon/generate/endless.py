"""Maps with no rim: making one, looking far over it, and cutting an ordinary map out of it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..editing.entities.queries import entity_cells
from ..model.cells.pages import PAGE_BITS, PAGE_CELLS, PRESENT, only, split_by_page
from ..model.endless.recipe import BIOMES, Recipe
from ..model.endless.world import sketch
from ..model.entities.entity import numbered
from ..model.errors import HexTerrainError
from ..model.grid import hexes
from ..model.hexmap import HexMap
from ..model.limits import MAX_COORDINATE, check_cell_count, check_page_count, check_reach
from ..model.notices import progress
from ..model.props.tree_line import with_tree_line_moved
from ..model.settings import Settings
from .biomes import WORLD_PALETTE
from .settings import PRESETS, WorldSettings

_GLANCED = ("elevation", "terrain", "water")
_BLOCK = 8192  # cells whose noise fits in the processor's cache


def endless_map(world: WorldSettings | None = None, settings: Settings | None = None) -> HexMap:
    """A map that goes on in every direction, and stores only what is edited."""
    world = world or WorldSettings()
    if world.realms or world.players or world.symmetric:
        raise HexTerrainError(
            "realms, players and symmetry need a world with a rim, not an endless one"
        )
    preset = PRESETS[world.preset]
    hex_map = HexMap((), settings, WORLD_PALETTE)
    hex_map.settings = with_tree_line_moved(hex_map.settings, None, world.sea_level)
    is_landscape = hex_map.settings.is_landscape
    hex_map.endless = Recipe(
        **{name: getattr(world, name) for name in world.specs() if name in Recipe.specs()},
        # The oldest that will do, so that the most releases can open the map.
        generator=2 if is_landscape or world.river_kind == "edges" else 1,
        landforms=is_landscape,
        breadth=preset.breadth,
        uplands=preset.uplands,
        terrains=tuple(WORLD_PALETTE.find(name).id for name in BIOMES),
    )
    return hex_map


def freeze(hex_map: HexMap, cells: ArrayLike) -> HexMap:
    """An ordinary map of these cells, in their places, with their edits and their entities."""
    flat = hex_map.layout.wrapped(hexes.as_cells(cells).reshape(-1, 2))
    check_cell_count(len(flat))
    check_reach(flat)
    parts = list(split_by_page(flat))
    check_page_count(len(parts))
    pages = {}
    for key, _, places in progress(parts, "Freezing"):
        chosen = np.zeros(PAGE_CELLS, bool)
        chosen[places] = True
        if page := only(hex_map.page(key), chosen, hex_map.blank_of):
            pages[key] = page
    frozen = hex_map.blank_copy().with_pages(pages)
    entities = numbered(hex_map.entities)
    inside = np.isin(hexes.sort_keys(entity_cells(hex_map)), hexes.sort_keys(flat))
    kept = (entity for entity, is_inside in zip(entities, inside, strict=True) if is_inside)
    frozen.entities = numbered(kept, entities.next_id)
    return frozen


def glance(hex_map: HexMap, cells: ArrayLike) -> dict[str, NDArray]:
    """``elevation``, ``terrain``, ``water`` and ``PRESENT`` of scattered cells, making no pages.

    Edited pages are exact. Elsewhere an endless map lacks its rivers, lakes and their valleys.
    """
    shaped, names = hexes.as_cells(cells), (PRESENT, *_GLANCED)
    if hex_map.endless is None:
        return hex_map.read(shaped, names)
    flat = shaped.reshape(-1, 2)
    found = {name: np.full(len(flat), hex_map.blank_of(name)) for name in names}
    stored_keys = hexes.sort_keys(hexes.as_cells(list(hex_map.pages)))
    is_stored = np.isin(hexes.sort_keys(flat >> PAGE_BITS), stored_keys)
    for name, values in hex_map.read(flat[is_stored], names).items():
        found[name][is_stored] = values
    unedited = np.flatnonzero(~is_stored & (np.abs(flat) <= MAX_COORDINATE).all(axis=1))
    found[PRESENT][unedited] = True
    for start in range(0, len(unedited), _BLOCK):
        block = unedited[start : start + _BLOCK]
        for name, values in sketch(hex_map.endless, flat[block]).items():
            found[name][block] = values
    return {name: values.reshape(shaped.shape[:-1]) for name, values in found.items()}
