"""Reads the maps of a .blend, and leaves the open file as it is."""

import os
from pathlib import Path
from typing import Any

import bpy

from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ..chunks.objects import CHUNK_NAME
from ..entities.backup import stored_backup
from ..entities.members import BARE, read_uncached
from ..storage.stored_map import Store


def read_maps(path: str | os.PathLike[str]) -> dict[str, HexMap]:
    """Every map in the file, by the name of its root. A refusal does not name the file."""
    if not Path(path).is_file():
        raise HexTerrainError("there is no such file")
    maps_or_refusal = _read(Path(path).absolute())
    if isinstance(maps_or_refusal, str):
        raise HexTerrainError(maps_or_refusal)
    return maps_or_refusal


def _read(path: Path) -> dict[str, HexMap] | str:
    """Raises nothing: a traceback that kept the temporary data alive would crash Blender."""
    data: Any = bpy.data
    try:
        # The made-up name lets it load even the file that is open.
        with data.temp_data(filepath=f"{path}.reader") as temporary:
            with temporary.libraries.load(str(path), link=True) as (found, wanted):
                wanted.objects = [name for name in found.objects if not CHUNK_NAME.fullmatch(name)]
            objects = sorted(filter(None, wanted.objects), key=lambda item: item.name)
            roots = [(root, store) for root in objects if (store := Store.of(root))]
            return {root.name: _read_map(root, store, objects) for root, store in roots}
    except OSError:
        return "it is not a .blend that this version of Blender can read"
    except HexTerrainError as error:
        return str(error)


def _read_map(root: Any, store: Store, objects: list[Any]) -> HexMap:
    hex_map = store.read_uncached()
    entities = read_uncached(root, objects)
    hex_map.entities = entities if entities or not root.get(BARE) else stored_backup(store)
    return hex_map
