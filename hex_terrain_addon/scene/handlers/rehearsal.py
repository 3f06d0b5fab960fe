"""Readies the mesher in idle time after a file is opened, so that the first stroke does not stall.

A file brings its meshes, but not the cases of pieces that were drawn for them. So its chunks are
meshed again, and the arrays thrown away. No data-block is touched.
"""

from collections.abc import Iterator
from typing import Any

import bpy
from bpy.app.handlers import persistent

from ...meshing.core.chunks import ChunkKey, chunks_of
from ...meshing.core.window import Window
from ...model.hexmap import HexMap
from ...session import keep
from ..live import local_maps

_PAUSE, _LONG_PAUSE = 0.005, 0.25  # seconds from one tick to the next
_MOST_CHUNKS = 200  # of a map. Later ones seldom bring a new case

_waiting: list[tuple[HexMap, ChunkKey]] = keep([])


def tick() -> float | None:
    """Rehearse one chunk. Returns the seconds to wait before the next, if there is one."""
    from ...meshing.cell_attribute import mesh_for_scene  # not while Blender starts

    context: Any = bpy.context
    is_in_use = any(window.modal_operators for window in context.window_manager.windows)
    if _waiting and (is_in_use or bpy.app.is_job_running("RENDER")):
        return _LONG_PAUSE
    if _waiting:
        hex_map, key = _waiting.pop()
        if not (window := Window(hex_map, key)).is_empty:
            mesh_for_scene([window])
    return _PAUSE if _waiting else None


def _chunks_to_rehearse() -> Iterator[tuple[HexMap, ChunkKey]]:
    for live in local_maps():
        if live.is_readable and (live.stream or not live.read_terrain().is_endless):
            hex_map = live.read_terrain()
            keys = list(live.stream.near.pool.held) if live.stream else chunks_of(hex_map)
            most = 4 if hex_map.settings.is_landscape else _MOST_CHUNKS  # it has only tables
            yield from ((hex_map, key) for key in keys[:: len(keys) // most + 1])


@persistent
def _after_load(*_: Any) -> None:
    _waiting[:] = _chunks_to_rehearse()
    if _waiting and not bpy.app.background:  # where timers never run
        bpy.app.timers.register(tick, first_interval=_LONG_PAUSE)


handlers = {"load_post": _after_load}


def unregister() -> None:
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)
