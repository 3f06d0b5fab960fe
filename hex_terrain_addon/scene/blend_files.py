"""Reads the maps of a .blend, and leaves the open file as it is."""

import os
from pathlib import Path
from typing import Any

import bpy

from ..formats.messages import located
from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from .chunk_objects import CHUNK_NAME
from .storage import Store


def read_maps(path: str | os.PathLike[str]) -> dict[str, HexMap]:
    """Every map in the file, by the name of its root."""
    data: Any = bpy.data
    with located(str(path)), data.temp_data() as temporary:
        try:
            with temporary.libraries.load(str(Path(path).absolute()), link=True) as (found, wanted):
                wanted.objects = [name for name in found.objects if not CHUNK_NAME.fullmatch(name)]
        except OSError:
            cause = (
                "not a .blend that this Blender can read" if Path(path).exists() else "no such file"
            )
            raise HexTerrainError(cause) from None
        stores = {root.name: Store.of(root) for root in wanted.objects if root}
        return {name: store.read_uncached() for name, store in sorted(stores.items()) if store}
