"""The one place that finds, makes and frees a map's chunk objects.

Freeing or making a data-block with no undo step after it crashes Blender at a later undo. So
whatever is made here is noted in a ``Journal``, which a cancelled stroke can take back.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import bpy

from ...meshing.core.chunks import ChunkKey
from ..references import Reference


class Kind(NamedTuple):
    mark: str  # the property that holds an object's key
    name: str  # of the object with the key (i, j)


CHUNKS = Kind("hex_terrain_chunk", "Hex Chunk {i},{j}")
# A streamed map has these instead. Their keys are (0, n), whatever they show.
POOLED = Kind("hex_terrain_pooled", "Hex Chunk {j}")
PATCHES = Kind("hex_terrain_overview", "Hex Overview {j}")
_KINDS = (POOLED, PATCHES, CHUNKS)

# Unlike any exported node's name.
CHUNK_NAME = re.compile(r"Hex (Chunk (-?\d+,-?)?|Overview )\d+(\.\d+)?")
ORIGIN = "hex_terrain_origin"  # where it belongs, by which an applied transform is noticed
_MAP = "hex_terrain_map"  # the store's id, by which a recovered map knows its chunks


class Journal:
    """The data-blocks that were made or relinked since it was started."""

    def __init__(self) -> None:
        self.made: list[Reference] = []
        self.replaced_meshes: list[tuple[Reference, Reference]] = []  # object, its old mesh
        self.replaced_trees: list[tuple[Reference, str, Reference | None]] = []  # of modifiers
        self._materials = {material.session_uid for material in bpy.data.materials}

    def take_back(self) -> None:
        for chunk_reference, mesh_reference in self.replaced_meshes:
            chunk, mesh = chunk_reference.find(), mesh_reference.find()
            if chunk and mesh:
                chunk.data = mesh
        for object_reference, name, tree_reference in reversed(self.replaced_trees):
            item = object_reference.find()
            if item and (modifier := item.modifiers.get(name)):
                modifier.node_group = tree_reference and tree_reference.find()
                if modifier.node_group is None:
                    item.modifiers.remove(modifier)
        if self.made:
            bpy.data.batch_remove([block for made in self.made if (block := made.find())])
            new = [m for m in bpy.data.materials if m.session_uid not in self._materials]
            bpy.data.batch_remove([material for material in new if not material.users])


class ChunkObjects:
    """One root's chunks by key. It holds only names, so it is safe to keep."""

    def __init__(self, kind: Kind = CHUNKS) -> None:
        self._kind = kind
        self._names: dict[ChunkKey, str] = {}
        self._copies: list[Reference] = []
        self._object_count = -1

    def keys(self) -> set[ChunkKey]:
        return set(self._names)

    def changed_by_hand(self, root: Any) -> bool:
        """Whether chunks have come or gone behind our back. Quick if no object has."""
        if self._object_count == len(bpy.data.objects):
            return False
        known = self.keys()
        self._scan(root)
        return known != self.keys()

    def find(self, root: Any, key: ChunkKey) -> Any:
        if key not in self._names:
            return None
        chunk = _local_object(self._names[key])
        if chunk is None or chunk.parent != root or _key_of(chunk, self._kind) != key:
            self._scan(root)
            chunk = _local_object(self._names[key]) if key in self._names else None
        return chunk

    def create(self, root: Any, map_id: str, key: ChunkKey, journal: Journal) -> Any:
        name = self._kind.name.format(i=key[0], j=key[1])
        mesh = bpy.data.meshes.new(name)
        chunk = bpy.data.objects.new(name, mesh)
        journal.made += [Reference("objects", chunk), Reference("meshes", mesh)]
        chunk[self._kind.mark], chunk[_MAP] = tuple(key), map_id
        chunk[ORIGIN] = (0.0, 0.0, 0.0)
        put_under(root, chunk)
        chunk.lock_location = chunk.lock_rotation = chunk.lock_scale = (True, True, True)
        self._names[key] = chunk.name
        self._object_count += 1
        return chunk

    def remove(self, root: Any, keys: Iterable[ChunkKey]) -> None:
        chunks = [chunk for key in keys if (chunk := self.find(root, key))]
        if not chunks:
            return
        for chunk in chunks:
            del self._names[_key_of(chunk, self._kind)]
        _hand_children_to_root(chunks, root)
        meshes = [chunk.data for chunk in chunks if not has_shared_mesh(chunk)]
        bpy.data.batch_remove([*chunks, *meshes])
        self._object_count -= len(chunks)

    def disown_copies(self) -> None:
        """A copy that the artist made of a chunk is theirs, and must never be taken for it."""
        while self._copies:
            if copy := self._copies.pop().find():
                for kind in _KINDS:
                    copy.pop(kind.mark, None)

    def _scan(self, root: Any) -> None:
        self._names, self._copies = {}, []
        self._object_count = len(bpy.data.objects)
        for chunk in _chunks_under(root, self._kind):
            if self._names.setdefault(_key_of(chunk, self._kind), chunk.name) != chunk.name:
                self._copies.append(Reference("objects", chunk))


def put_under(root: Any, item: Any) -> None:
    """Make a new object a child of the root, in the same collections."""
    item.parent = root
    for collection in root.users_collection:
        if not collection.library and not collection.override_library:
            collection.objects.link(item)


def is_chunk(item: Any) -> bool:
    """A patch of an overview counts too."""
    return CHUNKS.mark in item or POOLED.mark in item or is_patch(item)


def is_patch(item: Any) -> bool:
    return PATCHES.mark in item


def has_pool(root: Any) -> bool:
    return any(_key_of(child, POOLED) and child.users for child in root.children)


def has_shared_mesh(chunk: Any) -> bool:
    return bool(chunk.data.library) or chunk.data.users - chunk.data.use_fake_user > 1


def give_own_mesh(chunk: Any, journal: Journal) -> None:
    """Part a chunk from its linked duplicates, which stay as they are."""
    journal.replaced_meshes.append((Reference("objects", chunk), Reference("meshes", chunk.data)))
    chunk.data = chunk.data.copy()
    journal.made.append(Reference("meshes", chunk.data))


def place(chunk: Any, origin: tuple[float, float, float]) -> None:
    if tuple(chunk.location) != tuple(origin):
        chunk.location = origin
        chunk[ORIGIN] = tuple(chunk.location)


def claim_chunks(root: Any, map_id: str) -> None:
    """Clear the rotation and scale of a root's chunks, and mark them as its own."""
    found = [(kind, chunk) for kind in _KINDS for chunk in reversed(_chunks_under(root, kind))]
    for chunk in {(kind, _key_of(chunk, kind)): chunk for kind, chunk in found}.values():
        chunk[_MAP] = map_id
        chunk.matrix_parent_inverse.identity()
        chunk.rotation_euler, chunk.scale = (0, 0, 0), (1, 1, 1)


def chunks_left_behind(map_id: str) -> list[Any]:
    """The chunks of a map whose root was deleted."""
    marked = [chunk for chunk in bpy.data.objects if chunk.get(_MAP) == map_id]
    marked = [chunk for chunk in marked if any(_key_of(chunk, kind) for kind in _KINDS)]
    return [chunk for chunk in marked if chunk.users and not (chunk.parent and chunk.parent.users)]


def _local_object(name: str) -> Any:
    objects: Any = bpy.data.objects
    return objects.get((name, None))  # a library may have one of the same name


def _chunks_under(root: Any, kind: Kind) -> list[Any]:
    """In an order that puts a chunk before any copy of it."""
    chunks = [child for child in root.children if _key_of(child, kind) and child.users]
    return sorted(
        chunks, key=lambda chunk: (not CHUNK_NAME.fullmatch(chunk.name), chunk.session_uid)
    )


def _key_of(chunk: Any, kind: Kind) -> Any:
    """A chunk's key, and None for any other object."""
    key = chunk.get(kind.mark)
    if key is None or chunk.type != "MESH" or chunk.library:
        return None
    if kind is CHUNKS and POOLED.mark in chunk:  # it only holds that chunk for now
        return None
    return key[0], key[1]


def _hand_children_to_root(chunks: list[Any], root: Any) -> None:
    """What the artist parented to a chunk stays where it is when the chunk goes."""
    going = set(chunks)
    for child in bpy.data.objects:
        if (chunk := child.parent) and chunk in going:
            inverse = chunk.matrix_parent_inverse @ chunk.matrix_basis @ child.matrix_parent_inverse
            child.parent = root
            child.matrix_parent_inverse = inverse
