"""Maps whose root was deleted. Their cells stay in the file until they are purged."""

import bpy
from mathutils import Matrix

from ...model.errors import HexTerrainError
from ..chunks.objects import chunks_left_behind, claim_chunks
from ..entities.backup import backed_up, start_new_backup
from ..entities.members import NEXT_ID
from ..entities.writing import entities_left_behind
from ..live import LiveMap
from ..roots import add_to_scene, collection_for_roots, new_root
from ..storage.stored_map import INDEX, Store


def deleted_maps(name_or_id: str = "") -> list[Store]:
    """The stores that no root points to: all, or those with this name or id."""
    held = {root.get(INDEX) for root in bpy.data.objects if Store.of(root) and root.users}
    deleted = [store for store in Store.all_local() if store.index not in held]
    if not name_or_id:
        return deleted
    if chosen := [store for store in deleted if name_or_id in (store.id, store.name)]:
        return chosen
    raise HexTerrainError(f"there is no deleted map named {name_or_id!r}")


def recover(context: bpy.types.Context, store: Store) -> LiveMap:
    """Give a deleted map a root again, with its name, its place, its entities and its chunks."""
    store.read()  # a map that cannot be read is left untouched
    kept = backed_up(store)
    collection = collection_for_roots(context)
    chunks = chunks_left_behind(store.id)
    if unlinked := store.roots():  # out of every collection, but not yet dropped by a save
        root = unlinked[0]
    else:
        root = new_root(store, store.name)
        values = list(store.index["matrix"])
        root.matrix_world = Matrix([values[start : start + 4] for start in range(0, 16, 4)])
    store.adopt(root)
    start_new_backup(store)
    add_to_scene(context, collection, root)
    root[NEXT_ID] = float(kept.next_id)
    for item in entities_left_behind(store.id):
        inverse = item.matrix_parent_inverse.copy()  # setting a parent clears it
        item.parent = root
        item.matrix_parent_inverse = inverse
    for chunk in chunks:
        if chunk.name in context.scene.objects:  # type: ignore[union-attr]
            chunk.parent = root
    live = LiveMap(root)
    hex_map = live.read()
    if kept and not hex_map.entities:  # they were deleted along with the root
        hex_map.entities = kept
        live.write(hex_map, ride=False)
    live.rebuild()
    return live


def tell_appended_maps_apart() -> None:
    """Appending a map twice, or from a copy of this file, repeats the id that recovery goes by."""
    taken = set()
    for store in sorted(Store.all_local(), key=lambda store: store.index.session_uid):
        if store.id in taken and store.is_known_format:
            store.renew_id()
            for root in store.roots():
                claim_chunks(root, store.id)
        taken.add(store.id)
