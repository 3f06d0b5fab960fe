"""What happens at undo, redo, load, save and updates.

Only ``_finish_make_local`` makes data-blocks, and it has the next undo read the whole file.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import bpy
from bpy.app.handlers import persistent

from ...model.errors import HexTerrainError
from ...model.notices import collecting
from ...session import Event, Slot, keep, reset
from ..alerts import alerting
from ..chunks.part_materials import mark_appended_originals
from ..display import Display
from ..entities.backup import store_backup
from ..entities.models import remember_models
from ..entities.records import is_entity
from ..entities.roster import Roster, all_rosters
from ..files import master_copy
from ..files.appending import is_newly_local, point_appended_maps_at_their_assets
from ..files.direct_links import renew_direct_links
from ..files.recovery import tell_appended_maps_apart
from ..live import LiveMap, local_maps
from ..storage.stored_map import Store, mend_all_pointers
from ..undo_steps import note_unpushed_edit
from .applied_transforms import is_displaced, keep_in_place
from .without_meshes import fill_chunks_left_empty

_object_count = keep(Slot(0))


@persistent
def _after_undo(*_: Any) -> None:
    reset(Event.UNDO)
    mend_all_pointers()
    renew_direct_links()
    _take_in_appended_maps()
    for live in local_maps():
        if live.is_readable:
            with collecting():  # the artist was told at the time
                _follow_root(live, live.root.children)
            live.resync()
            with suppress(HexTerrainError):  # the panel says what is wrong
                live.read()


@persistent
def _after_update(_scene: Any, depsgraph: Any) -> None:
    """Give a duplicated entity its own id at once, and notice changes other than moves."""
    if not depsgraph.id_type_updated("OBJECT") and _object_count.value == len(bpy.data.objects):
        return
    updates = [update for update in depsgraph.updates if isinstance(update.id, bpy.types.Object)]
    updated = [update.id.original for update in updates]
    # An undo reports every object, but few as having moved or changed shape.
    moved = [u.id.original for u in updates if u.is_updated_transform or u.is_updated_geometry]
    _follow_roots(updated, moved)
    if any(map(is_newly_local, updated)) or _object_count.value != len(bpy.data.objects):
        _take_in_appended_maps()
        _keep_entities_of_deleted_maps()
    fill_chunks_left_empty(updated)
    touched = [item for item in updated if is_entity(item)]
    counted, _object_count.value = _object_count.value, len(bpy.data.objects)
    if not touched and counted == _object_count.value:
        return
    for roster in all_rosters():
        root = roster.root.find()
        if root and root.users and (store := Store.of(root)):
            if not roster.notice(touched, root) and counted == _object_count.value:
                continue
            with suppress(HexTerrainError):
                Roster.of(root, store).settle(root, store)


def _keep_entities_of_deleted_maps() -> None:
    """An autosave calls no handler."""
    for store in Store.all_local():
        if store.index.users == store.index.use_fake_user and store.is_known_format:
            store_backup(store)


def _take_in_appended_maps() -> None:
    master_copy.drop_appended_links()
    tell_appended_maps_apart()
    mark_appended_originals()
    with alerting():
        point_appended_maps_at_their_assets()


def _follow_roots(updated: list[Any], moved: list[Any]) -> None:
    for root in {*updated, *(item.parent for item in moved if item.parent and is_displaced(item))}:
        if Store.of(root) and (live := LiveMap(root)).is_editable and live.is_readable:
            with alerting():
                _follow_root(live, moved)


def _follow_root(live: LiveMap, moved: Iterable[Any]) -> None:
    """Keep up with what was done to a root, which may be deleted before the next edit."""
    keep_in_place(live, moved)
    root, store = live.root, live.store
    if not store.index.library and (store.is_original(root) or not store.is_shared):
        store.remember(root)


def _finish_make_local() -> None:
    """Blender makes a root local without its cells, unless it is told to make everything local."""
    for live in local_maps():
        if live.store.is_known_format and live.store.has_linked_cells:
            note_unpushed_edit()
            with alerting():
                live.open().cut_library_ties()


@persistent
def _after_load(*_: Any) -> None:
    reset(Event.LOAD)
    master_copy.drop_appended_links()
    mark_appended_originals()
    point_appended_maps_at_their_assets()
    _finish_make_local()
    for live in local_maps():
        with alerting():
            if live.is_readable:
                _follow_root(live, live.root.children)
            live.resync()
            hex_map = live.read()  # from here on, a copy of an entity is known for one
            remember_models(hex_map.catalog)
            master_copy.warn_if_changed(live)


@persistent
def _before_save(filepath: str = "", *_: Any) -> None:
    _take_in_appended_maps()
    _finish_make_local()
    for live in local_maps():
        if live.is_readable:
            with alerting():
                live.roster.settle(live.root, live.store)
                Display.of(live.root, live.store).store_look(live.root, live.store)
    for store in Store.all_local():
        if store.is_known_format:
            store_backup(store)
            store.index.use_fake_user = True  # or an appended map would die with its root
            for root in store.roots()[:1]:
                store.remember(root)
    for live in local_maps():
        with alerting():
            master_copy.before_save(live)
    master_copy.rebase_links(filepath)


@persistent
def _after_save(filepath: str = "", *_: Any) -> None:
    """Saving a copy, or failing to save, leaves the open file where it was."""
    is_open_file = (
        bool(filepath) and Path(filepath).absolute() == Path(bpy.data.filepath).absolute()
    )
    master_copy.after_save(is_open_file)
    master_copy.rebase_links(bpy.data.filepath)


@persistent
def _after_failed_save(*_: Any) -> None:
    _after_save()


def _after_enabling() -> None:
    _after_undo()


handlers = {
    "undo_post": _after_undo,
    "redo_post": _after_undo,
    "depsgraph_update_post": _after_update,
    "load_post": _after_load,
    "save_pre": _before_save,
    "save_post": _after_save,
    "save_post_fail": _after_failed_save,
}


def register() -> None:
    reset(Event.SWITCH)
    if hasattr(bpy.data, "texts"):  # it cannot be read while Blender enables an add-on
        master_copy.drop_appended_links()
        point_appended_maps_at_their_assets()
    if not bpy.app.background:  # where timers never run, and a dropped one hangs the exit
        bpy.app.timers.register(_after_enabling)


def unregister() -> None:
    if bpy.app.timers.is_registered(_after_enabling):
        bpy.app.timers.unregister(_after_enabling)
    reset(Event.SWITCH)
