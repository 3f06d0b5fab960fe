"""Reads a map out of a .blend that is not open, without touching the one that is."""

from pathlib import Path
from typing import Any

import bpy

from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from .storage import Store


def read_map(path: Path, name: str = "") -> HexMap:
    """The map with this name, or the only one."""
    data: Any
    with bpy.data.temp_data() as data:
        try:
            with data.libraries.load(str(path.absolute()), link=True) as (offered, taken):
                taken.objects = offered.objects
        except (OSError, RuntimeError):
            raise HexTerrainError(
                "Blender cannot read it: it is damaged, cut short, or from a newer Blender"
            ) from None
        stores = {root.name: store for root in data.objects if (store := Store.of(root))}
        return stores[_chosen(sorted(stores), name)].read_uncached()


def _chosen(names: list[str], name: str) -> str:
    if not names:
        raise HexTerrainError("it holds no hex map")
    if name in names or (not name and len(names) == 1):
        return name or names[0]
    problem = f"it has no map named {name!r}" if name else "it has several maps"
    raise HexTerrainError(f"{problem}; give --map one of {', '.join(map(repr, names))}")
