"""The data-blocks that a map names, and how another .blend lends them for a build."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import bpy

from ...meshing.core.parts import PARTS
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ..chunks.objects import CHUNK_NAME, is_chunk
from ..chunks.part_materials import is_made_here
from ..entities.models import find_model
from ..storage.known_names import find_known

_KINDS = ("materials", "images", "objects", "collections")
Wanted = dict[str, dict[str, list[str]]]  # names, by file and then by kind


def assets_of(hex_map: HexMap, data: Any = None) -> set[Any]:
    """The materials, images, modifiers' object, props, tiles and entity models that are found.

    With them come the stock and generated materials, which the artist may have edited.
    """
    data = data or bpy.data
    look = hex_map.look
    collections = [hex_map.kit.collection, *(rule.collection for rule in hex_map.props)]
    found = {find_known(data.materials, getattr(look, part)) for part in PARTS}
    found |= {find_known(data.images, terrain.texture) for terrain in hex_map.palette.textured}
    found |= {find_known(data.collections, name) for name in collections}
    found |= {find_known(data.objects, look.modifiers), *filter(is_made_here, data.materials)}
    for name in entity_models(hex_map):
        model = find_model(name, data)
        found.add(model)
        if isinstance(model, bpy.types.Object):
            found |= {item for item in data.objects if model in _ancestors(item)}
    return {block for block in found if block and not block.is_missing and not _is_map(block)}


def entity_models(hex_map: HexMap) -> set[str]:
    """The names of the models that the map's entities show."""
    rows = map(hex_map.catalog.row_of, hex_map.entities)
    return {row.model for row in rows if row and row.model}


def pack_assets(path: Path, assets: set[Any]) -> None:
    """Put data-blocks in a file, for another Blender to ``unpack_assets``."""
    if not assets:  # Blender 4.2 crashes when it writes none
        return
    try:
        bpy.data.libraries.write(str(path), assets, path_remap="ABSOLUTE")
    except OSError:  # Blender's own words name no true cause
        raise HexTerrainError(f"Blender could not write {path}: the disk may be full") from None


def unpack_assets(path: Path) -> None:
    if not path.exists():
        return
    libraries: Any = bpy.data.libraries
    with libraries.load(str(path)) as (found, wanted):
        for kind in _KINDS:
            setattr(wanted, kind, getattr(found, kind))


@contextmanager
def supplied_from(path: str | os.PathLike[str] | None, hex_map: HexMap) -> Iterator[None]:
    """While it lasts, the open file has the map's assets from another, under their own names.

    Every data-block made meanwhile is removed at the end. With no path, nothing happens.
    """
    if path is None:
        yield
        return
    source = Path(path).absolute()
    if not source.is_file():
        raise HexTerrainError(f"{path}: there is no such file")
    if bpy.data.filepath and source == Path(bpy.data.filepath):
        yield
        return
    wanted = _survey(source, hex_map)
    if wanted is None:
        raise HexTerrainError(f"{path}: it is not a .blend that this version of Blender can read")
    existing = {block.session_uid for block in _all_blocks()}
    with ExitStack() as restore:
        names = ExitStack()  # given back last, once they are free again
        restore.enter_context(names)
        restore.callback(_remove_all_but, existing)
        for file, by_kind in wanted.items():
            _append(file, by_kind, existing, names)
        yield


def _survey(source: Path, hex_map: HexMap) -> Wanted | None:
    """Raises nothing: a traceback that kept the temporary data alive would crash Blender."""
    data: Any = bpy.data
    wanted: Wanted = defaultdict(lambda: defaultdict(list))
    try:
        with data.temp_data(filepath=f"{source}.reader") as temporary:
            with temporary.libraries.load(str(source), link=True) as (found, linked):
                for kind in ("materials", "images", "collections", "node_groups"):
                    setattr(linked, kind, list(getattr(found, kind)))
                # One chunk brings the materials that come from a further library.
                chunks = [name for name in found.objects if CHUNK_NAME.fullmatch(name)]
                linked.objects = list(set(found.objects).difference(chunks[1:]))
            assets = assets_of(hex_map, temporary)
            for kind in _KINDS:
                for block in filter(assets.__contains__, getattr(temporary, kind)):
                    file = bpy.path.abspath(block.library.filepath, start=str(source.parent))
                    wanted[file][kind].append(block.name)
    except OSError:
        return None
    return wanted


def _append(file: str, by_kind: dict[str, list[str]], existing: set[int], names: ExitStack) -> None:
    libraries: Any = bpy.data.libraries
    with libraries.load(file) as (found, appended):
        for kind in _KINDS:
            coming = set(getattr(found, kind))
            for block in list(getattr(bpy.data, kind)):
                if block.name in coming and block.session_uid in existing and not block.library:
                    names.callback(setattr, block, "name", block.name)
                    block.name = f"~{block.session_uid}"
            setattr(appended, kind, list(by_kind.get(kind, ())))


def _all_blocks() -> list[Any]:
    kinds = (getattr(bpy.data, p.identifier) for p in bpy.data.bl_rna.properties)
    return list(
        {b for kind in kinds if isinstance(kind, bpy.types.bpy_prop_collection) for b in kind}
    )


def _remove_all_but(existing: set[int]) -> None:
    new = [block for block in _all_blocks() if block.session_uid not in existing]
    libraries = [block for block in new if isinstance(block, bpy.types.Library)]
    bpy.data.batch_remove([block for block in new if block not in libraries])
    bpy.data.batch_remove(libraries)


def _ancestors(item: Any) -> Iterator[Any]:
    while item := item.parent:
        yield item


def _is_map(block: Any) -> bool:
    if isinstance(block, bpy.types.Collection):
        return any(map(is_chunk, block.all_objects))
    return is_chunk(block)
