"""Puts a map's materials and modifiers on its chunks, and notices materials assigned by hand.

Chunks are no concern of the artist's, so a material that is put on one is meant for the map.
"""

from collections.abc import Iterable
from typing import Any

import bpy

from ...meshing.core.parts import PARTS
from ...model.hexmap import HexMap
from ..chunks.objects import Journal, is_chunk, is_patch
from ..storage.known_names import keep_known
from ..storage.stored_map import Store
from .modifier_copies import copy_modifiers, modifiers_stamp
from .resolving import LookSources, is_supplied, with_present_names

_GIVEN = "hex_terrain_worn"  # on a chunk: the names of the materials that it was given, a line each
_MODIFIERS = "hex_terrain_modifiers"  # the stamp of its copies


class ChunkLook:
    """The materials and modifiers on one root's chunks. It holds no data-block."""

    def __init__(self) -> None:
        self._applied: tuple | None = None  # all that the last ``apply`` depended on
        self._surveyed: tuple | None = None
        self._by_hand: dict[str, Any] = {}
        self._reported: dict[str | int, str] = {}

    def read_back(self, root: Any, hex_map: HexMap) -> None:
        """Put in a stored map's look the materials that were assigned by hand. Panels may ask."""
        if self._surveyed != (state := (_usage(), hex_map.look)):
            self._surveyed, self._by_hand = state, _assigned_by_hand(root, hex_map)
        if self._by_hand:
            with_present_names(hex_map)
            hex_map.look = hex_map.look.replace(**self._by_hand)

    def accept(self, hex_map: HexMap) -> None:
        """Call it before storing a map, so that its names go on meaning what was assigned."""
        for part, name in self._by_hand.items():
            if getattr(hex_map.look, part) == name and name in bpy.data.materials:
                keep_known(bpy.data.materials[name], name)

    def store(self, root: Any, store: Store) -> None:
        """Write what ``read_back`` finds. It makes no data-block, so a handler may call it."""
        hex_map = store.read()
        self.read_back(root, hex_map)
        if self._by_hand and not store.is_shared:
            self.accept(hex_map)
            store.write(hex_map)

    def is_behind(self, root: Any, hex_map: HexMap) -> bool:
        """Whether ``apply`` has a change by hand to spread over a stored map. Panels may ask."""
        self.read_back(root, hex_map.copy())
        if self._by_hand or not hex_map.look.modifiers:
            return bool(self._by_hand)
        stamp = modifiers_stamp(LookSources(hex_map).modifiers)
        return any(chunk.get(_MODIFIERS, "") != stamp for chunk in _chunks_of(root)[:1])

    def apply(self, root: Any, map_id: str, hex_map: HexMap, force: bool = False) -> None:
        """Put the look on every chunk. It relinks data-blocks, so an undo step must follow."""
        sources = LookSources(hex_map)
        sources.keep()
        if force or sources.problems != self._reported:
            sources.warn_of_problems()
        self._reported = sources.problems
        look = _ResolvedLook(sources, map_id)
        if force or self._applied != (look.identity, _usage(), len(bpy.data.objects)):
            look.apply_to(_chunks_of(root), force)
            self._applied = look.identity, _usage(), len(bpy.data.objects)
            self._surveyed, self._by_hand = (_usage(), hex_map.look), {}


def apply_look_to_new_chunks(map_id: str, hex_map: HexMap, journal: Journal, since: int) -> None:
    """For the chunks after the journal's first ``since`` entries. A cancel frees those anyway."""
    made = (reference.find() for reference in journal.made[since:])
    if chunks := [b for b in made if isinstance(b, bpy.types.Object) and _takes_look(b)]:
        _ResolvedLook(LookSources(hex_map), map_id).apply_to(chunks)


class _ResolvedLook:
    def __init__(self, sources: LookSources, map_id: str) -> None:
        self._materials = list(sources.materials(map_id).values())
        self._names = "\n".join(material.name for material in self._materials)
        self._source, self._stamp = sources.modifiers, modifiers_stamp(sources.modifiers)
        self.identity = self._names, self._stamp

    def apply_to(self, chunks: Iterable[Any], force: bool = False) -> None:
        for chunk in chunks:
            if not chunk.data.library:
                self._fill_slots(chunk)
            if chunk.get(_MODIFIERS, "") != self._stamp or (force and self._stamp):
                copy_modifiers(self._source, chunk)
                chunk[_MODIFIERS] = self._stamp

    def _fill_slots(self, chunk: Any) -> None:
        for material in self._materials[len(chunk.data.materials) :]:
            chunk.data.materials.append(material)
        for slot, material in zip(chunk.material_slots, self._materials, strict=False):
            if slot.material != material:
                slot.material = material
        if chunk.get(_GIVEN) != self._names:
            chunk[_GIVEN] = self._names


def _assigned_by_hand(root: Any, hex_map: HexMap) -> dict[str, str]:
    """Names by part. The name of a material that the add-on supplies is empty."""
    own, found = LookSources(hex_map).own, {}
    for chunk in _chunks_of(root):
        given = chunk.get(_GIVEN, "").split("\n")[: len(PARTS)]
        if len(given) != len(chunk.material_slots[: len(PARTS)]) or len(given) < len(PARTS):
            continue  # with a slot removed, there is no telling which is which
        for part, slot, name in zip(PARTS, chunk.material_slots, given, strict=False):
            material = slot.material
            if material is None or material.name == name or material == own.get(part):
                continue
            if not is_supplied(material, part):
                found[part] = material.name
            elif part in own:
                found[part] = ""
    return found


def _chunks_of(root: Any) -> list[Any]:
    return [c for c in root.children if _takes_look(c) and c.type == "MESH" and not c.library]


def _takes_look(item: Any) -> bool:
    """An overview has none of the attributes that the map's materials and modifiers read."""
    return is_chunk(item) and not is_patch(item)


def _usage() -> list[tuple[str, int]]:
    """It changes when any slot does, and is far quicker to ask than all the slots."""
    return [(material.name, material.users) for material in bpy.data.materials]
