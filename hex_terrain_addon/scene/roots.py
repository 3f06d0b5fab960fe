"""A map's root object: making one, putting it in a scene, and noting which was last used."""

from typing import Any

import bpy

from ..model.errors import HexTerrainError
from .chunks.part_materials import show_colors_in_solid_view
from .storage.stored_map import INDEX, Store

LAST_USED = "hex_terrain_last_map"  # on a scene: the root's name and the store's id


def is_editable(root: Any) -> bool:
    """False for a root that is linked from another .blend."""
    return not root.library and not root.override_library


def collection_for_roots(context: Any) -> Any:
    """The active collection, unless a new map would be unseen or not allowed there."""
    layer = context.view_layer.active_layer_collection
    for collection in (layer.collection if layer.is_visible else None, context.scene.collection):
        if collection and not collection.library and not collection.override_library:
            return collection
    raise HexTerrainError(f"the scene {context.scene.name} is linked from another file")


def new_root(store: Store, name: str) -> Any:
    root = bpy.data.objects.new(name, None)
    root[INDEX] = store.index
    return root


def add_to_scene(context: Any, collection: Any, root: Any) -> None:
    """Link a root, and make it the selected and active object."""
    leave_edit_mode(context)
    collection.objects.link(root)
    select_only(context, root)
    mark_used(context.scene, root, Store(root[INDEX]))
    show_colors_in_solid_view(context.scene)


def select_only(context: Any, *objects: Any) -> None:
    """Select these objects and no others. The first becomes the active one."""
    for item in list(context.view_layer.objects.selected):
        item.select_set(False)
    for item in objects:
        item.select_set(True, view_layer=context.view_layer)
    context.view_layer.objects.active = objects[0]


def leave_edit_mode(context: bpy.types.Context) -> None:
    set_mode: Any = bpy.ops.object.mode_set
    if context.mode != "OBJECT" and set_mode.poll():
        set_mode(mode="OBJECT")


def mark_used(scene: Any, root: Any, store: Store) -> None:
    mark = [root.name, store.id]
    if scene and list(scene.get(LAST_USED, ())) != mark and root.name in scene.objects:
        scene[LAST_USED] = mark
