"""Moves streamed maps along with their viewers. It only refills meshes, as a timer must."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter, sleep
from typing import Any

import bpy
from bpy.app.handlers import persistent

from ...model.errors import HexTerrainError
from ...model.notices import warn
from ...session import Slot, keep
from ..live import local_maps, maps_in
from ..stream_hindrances import hindrance
from ..streaming.stream import Stream, streams
from ..streaming.view import View
from ..streaming.viewing_settings import lock_interface

_IDLE, _BUSY = 0.05, 0.001  # seconds from one tick to the next
_STROKE_PAUSE = 0.12  # loading waits until a stroke has rested for so long
_RENDER_TRIES = 1000

_object_count = keep(Slot(0))
_is_following = keep(Slot(False))


def tick() -> float:
    """One slice of loading. Returns the seconds to wait before the next."""
    if bpy.app.is_job_running("RENDER"):
        return _IDLE
    _adopt_new_maps()
    context: Any = bpy.context
    for scene in {window.scene for window in context.window_manager.windows} if streams else ():
        for stream, root in _streams_in(scene):
            lock_interface(scene)
            if perf_counter() - stream.edited_at < _STROKE_PAUSE:
                continue
            stream.follow(root, scene)
            if stream.is_loading:
                stream.load_slice(root)
                return _BUSY
    return _IDLE


def _streams_in(scene: Any) -> Iterator[tuple[Stream, Any]]:
    for stream in list(streams.values()):
        root = stream.root.find()
        if root and scene.objects.get(root.name) == root:
            yield stream, root
    if scene.background_set:
        yield from _streams_in(scene.background_set)


def _adopt_new_maps() -> None:
    """Those that were duplicated or appended with their chunks."""
    if _object_count.value != len(bpy.data.objects):
        _object_count.value = len(bpy.data.objects)
        for live in local_maps():
            with suppress(HexTerrainError):  # the panel says what is wrong
                if live.stream is None and View.of(live.root).streams(live.read_terrain()):
                    live.resync()


def _load_all(scene: Any, rendered: Any, only_objects: bool = False) -> None:
    if _is_following.value:
        return
    _is_following.value = True
    try:
        for stream, root in _streams_in(scene):
            if not only_objects or View.of(root).viewer != "VIEWPORT":
                stream.follow(root, scene, rendered)
                stream.load_all(root)
    finally:
        _is_following.value = False


@persistent
def _before_render(scene: Any, *_: Any) -> None:
    if bpy.app.background:  # where no timer has done it
        _adopt_new_maps()
    for live in maps_in(scene):
        if cause := hindrance(live):
            warn(f"the render may lack some of {live.root.name}: {cause}")


@persistent
def _after_frame_change(scene: Any, depsgraph: Any) -> None:
    """A frame of a render has all that its viewer asks for. Only here is its camera in place."""
    if not streams or depsgraph is None:
        return
    if depsgraph.mode != "RENDER":
        if bpy.app.background or bpy.app.is_job_running("RENDER"):  # a viewport's animation
            _load_all(scene, None)
        return
    is_safe = (
        scene.render.use_lock_interface or threading.current_thread() is threading.main_thread()
    )
    # Motion blur visits the moments around a frame, which must all have the same meshes.
    if is_safe and not scene.frame_subframe:
        _load_for_render(scene, depsgraph)


def _load_for_render(scene: Any, depsgraph: Any) -> None:
    """While the main thread draws a panel, Blender refuses writes from every thread. So retry."""
    for _ in range(_RENDER_TRIES):
        try:
            return _load_all(scene, depsgraph)
        except AttributeError as error:
            if "Writing to ID classes" not in str(error):
                raise
            for stream in streams.values():
                stream.distrust()
            sleep(_BUSY)
    return _load_all(scene, depsgraph)


@persistent
def _after_update(scene: Any, depsgraph: Any) -> None:
    """With no window there are no timers, so a script that moves the viewer waits here."""
    if streams and depsgraph.mode != "RENDER" and depsgraph.id_type_updated("OBJECT"):
        _adopt_new_maps()
        _load_all(scene, None, only_objects=True)


@persistent
def _before_load(*_: Any) -> None:
    streams.clear()


handlers = {
    "frame_change_post": _after_frame_change,
    "render_init": _before_render,
    "load_pre": _before_load,
    **({"depsgraph_update_post": _after_update} if bpy.app.background else {}),
}


def register() -> None:
    if not bpy.app.background:
        bpy.app.timers.register(tick, first_interval=_IDLE, persistent=True)


def unregister() -> None:
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)
    streams.clear()
