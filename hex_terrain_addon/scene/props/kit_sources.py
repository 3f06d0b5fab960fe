"""Matches a kit's tiles to the models that its collection holds now."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...model.kits.kit import MAX_TILES, Kit, Tile

Names = tuple[str, str]  # a model's own, and the one that it was chosen under


@lru_cache(maxsize=8)
def supplied(kit: Kit, models: tuple[Names, ...]) -> tuple[Kit, str]:
    """The kit with a tile for each model, in their order, and what is wrong, if anything."""
    present, tiles = {name for name, _ in models}, {}
    for number, (name, known_as) in enumerate(models):
        name = known_as if known_as in kit.numbers and known_as not in present else name
        # What is not a tile keeps its place, under a name that no object can have.
        tile = kit.tile(name) if name in kit.numbers and name not in tiles else None
        tiles[tile.name if tile else f"\n{number}"] = tile or Tile(f"\n{number}", weight=0)
    usable = any(tile.role == "land" and tile.weight for tile in tiles.values())
    if not usable or len(tiles) > MAX_TILES:
        fault = f"has over {MAX_TILES:,} models" if usable else "has none of the kit's land tiles"
        return without_tiles(kit, fault)
    gone = [tile.name for tile in kit.tiles if tile.name not in tiles]
    problem = f"the collection {kit.collection!r} lacks the tiles {listed(gone)}" if gone else ""
    return kit.replace(tiles=tuple(tiles.values())), problem


def without_tiles(kit: Kit, fault: str) -> tuple[Kit, str]:
    problem = f"the collection {kit.collection!r} {fault}, so the map shows generated ground"
    return kit.replace(enabled=False), problem


def listed(names: Sequence[Any]) -> str:
    more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
    return ", ".join(repr(str(name)) for name in names[:5]) + more
