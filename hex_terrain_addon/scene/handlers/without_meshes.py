"""Leaves the chunks' meshes out of a .blend, for the maps that ask for it.

While the file is written, each chunk holds an empty mesh, and its own has no user, so Blender skips
it. Afterwards all is as it was, so no undo step sees the change. An empty mesh has no stamps, which
has it filled when the file is opened, or the map appended.
"""

from collections.abc import Iterable
from typing import Any

import bpy
from bpy.app.handlers import persistent

from ...session import keep
from ..alerts import alerting
from ..chunks.objects import has_shared_mesh, is_chunk
from ..display import Display
from ..live import LiveMap, local_maps
from ..storage.stored_map import Store

PROPERTY = "hex_terrain_saving"

_set_aside: list[tuple[Any, Any, str]] = keep([])  # chunks, their meshes and the meshes' names


@persistent
def _before_save(*_: Any) -> None:
    _after_save()
    for live in local_maps():
        if getattr(live.root, PROPERTY).without_meshes and live.is_readable and live.is_editable:
            for chunk in filter(_can_be_rebuilt, live.root.children):
                _set_aside_mesh(chunk)


def _can_be_rebuilt(item: Any) -> bool:
    if item.type != "MESH" or item.library or not is_chunk(item):
        return False
    return item.mode == "OBJECT" and not (has_shared_mesh(item) or item.data.shape_keys)


def _set_aside_mesh(chunk: Any) -> None:
    mesh, name = chunk.data, chunk.data.name
    _set_aside.append((chunk, mesh, name))
    mesh.name = f"~{mesh.session_uid}"
    empty = bpy.data.meshes.new(name)
    for material in mesh.materials:
        empty.materials.append(material)
    chunk.data = empty


@persistent
def _after_save(*_: Any) -> None:
    empties = [chunk.data for chunk, mesh, _ in _set_aside if chunk.data != mesh]
    for chunk, mesh, _name in _set_aside:
        chunk.data = mesh
    if empties:
        bpy.data.batch_remove(empties)
    for _chunk, mesh, name in _set_aside:
        mesh.name = name
    _set_aside.clear()


def fill_chunks_left_empty(updated: Iterable[Any]) -> None:
    """For any root among these that has just come from another file. A handler may call it.

    Meshes that Make Local left linked cannot be filled, and the sidebar then offers a rebuild.
    """
    for root in updated:
        if (store := Store.of(root)) and getattr(root, PROPERTY).without_meshes:
            live = LiveMap(root)
            if live.is_readable and Display.of(root, store).has_shown_nothing:
                with alerting():
                    live.resync()


handlers = {"save_pre": _before_save, "save_post": _after_save, "save_post_fail": _after_save}
