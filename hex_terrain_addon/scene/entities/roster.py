"""Reads a root's entities from its objects, which anything may change at any time.

A script's change reaches no handler until the depsgraph is updated. So every read surveys all
objects in bulk, and then reads only those that differ. Reading writes nothing, since panels do
it: ids that are given out are noted on the objects later, by ``settle``.

A root that was appended, duplicated or recovered with none of its children is *bare*. Its
entities are those of its store's backup, until an edit or a rebuild gives them objects again.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import bpy
import numpy as np

from ...model.entities.entity import Entities, Entity, numbered
from ...session import keep
from ..chunks.objects import is_chunk
from ..references import Reference
from ..storage.stored_map import Store
from .backup import back_up, backed_up
from .members import BARE, NEXT_ID, members_of, owners_of_ids, root_of
from .records import (
    HOME,
    RECORD,
    is_constrained,
    is_entity,
    note_where_shown,
    read_entity,
    record_of,
    shown_in_map,
    write_record,
)


def _recheck_rosters() -> None:
    for roster in _rosters.values():
        roster.distrust()


_rosters: dict[int, "Roster"] = keep({}, recheck=_recheck_rosters)  # by the root's session_uid


@dataclass
class _Member:
    entity: Entity
    state: tuple  # all that it was read from
    is_settled: bool = False

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(repr(self.entity).encode()).digest()


class Roster:
    """One root's entities. It never reads a data-block that it kept, since undo frees those."""

    def __init__(self, root: Any) -> None:
        self.root = Reference("objects", root)
        self.entities = Entities()
        self.is_bare = False
        self._members: dict[int, _Member] = {}  # by the object's session_uid, as are the next
        self._ids: dict[int, int] | None = None  # of every member there has been; None at first
        self._places: dict[int, int] = {}  # in bpy.data.objects
        self._dependent: set[int] = set()  # members that a parent or a constraint can move
        self._touched: set[int] = set()
        self._assumed: set[int] = set()
        self._left: set[int] = set()
        self._hierarchy: tuple = ()  # every object's uid, name and parent, at the last survey
        self._matrices = np.empty((0, 16), np.float32)
        self._next_id = 1
        self._home: str | None = None
        self._digest: str | None = None

    @classmethod
    def of(cls, root: Any, store: Store) -> "Roster":
        roster = cls.last_seen(root)
        roster._refresh(root, store)
        return roster

    @classmethod
    def last_seen(cls, root: Any) -> "Roster":
        """As it was when last asked for, with no new look at the objects."""
        if root.session_uid not in _rosters:
            _rosters[root.session_uid] = cls(root)
        return _rosters[root.session_uid]

    @property
    def digest(self) -> str:
        """Differs whenever the entities do."""
        if self._digest is None:
            members = sorted(self._members.values(), key=lambda member: member.entity.id)
            if self.is_bare:
                members = [_Member(entity, ()) for entity in self.entities]
            joined = b"".join(member.digest for member in members)
            self._digest = hashlib.sha256(joined).hexdigest()[:16] if joined else ""
        return self._digest

    def entity_of(self, item: Any) -> Entity | None:
        member = self._members.get(item.session_uid)
        return member.entity if member else None

    def pairs(self, ids: Iterable[int] | None = None) -> list[tuple[Any, Entity]]:
        """The objects and their entities: all, or those with these ids."""
        members = self._members
        if ids is not None:
            wanted = set(ids)
            uids = [uid for uid, entity_id in (self._ids or {}).items() if entity_id in wanted]
            members = {uid: members[uid] for uid in uids if uid in members}
        # Blender walks a linked list for each index, which pays only for a few.
        objects: Any = bpy.data.objects if len(members) < 16 else bpy.data.objects.values()
        return [(objects[self._places[uid]], member.entity) for uid, member in members.items()]

    def is_in_step(self) -> bool:
        """Whether the file has the same objects, in the same order, as at the last survey."""
        objects: Any = bpy.data.objects
        uids = np.empty(len(objects), np.int32)
        objects.foreach_get("session_uid", uids)
        return not self.is_bare and self._hierarchy[:1] == (uids.tobytes(),)

    def dependent_ids(self) -> set[int]:
        """Of those that can move with another object: a parent, or a constraint's target."""
        return {self._members[uid].entity.id for uid in self._dependent}

    def enrol(self, item: Any, entity_id: int) -> None:
        """Have an object read again, and with this id."""
        self._ids = self._ids or {}
        self._ids[item.session_uid] = entity_id
        self.touch([item.session_uid])

    def touch(self, uids: Iterable[int]) -> None:
        """Have objects read again, for a change that a survey does not see."""
        self._touched.update(uids)

    def notice(self, updated: list[Any], root: Any) -> bool:
        """Note entity objects, of any map, that the depsgraph updated. False if none is news."""
        news = [item for item in updated if not self._is_as_assumed(item, root)]
        self.touch(item.session_uid for item in news if root_of(item) == root)
        self._assumed.clear()
        return bool(news)

    def assume(self, root: Any, store: Store, moved: list[tuple], entities: Entities) -> None:
        """Record that the ``moved`` objects now give ``entities``, without reading them back."""
        for item, entity in moved:
            uid = item.session_uid
            is_settled = self._members[uid].is_settled
            self._members[uid] = _Member(entity, self._state(item, root), is_settled)
            self._assumed.add(uid)
            self._matrices[self._places[uid]] = np.nan  # or a move back would go unseen
        self._publish(root, store, entities)

    def stop_waiting(self) -> None:
        """From now on the objects are the truth, even if there are none."""
        if self.is_bare:
            self.is_bare, self._hierarchy = False, ()

    def distrust(self) -> None:
        """Have every object read again."""
        self._hierarchy, self._next_id = (), 1
        self._touched.update(self._members)

    def settle(self, root: Any, store: Store) -> None:
        """Write new ids and names into the objects' records. It makes no data-block."""
        if root.library or root.override_library:
            return
        if is_original := _is_original(root, store):  # a duplicate may just have become one
            back_up(store, self.entities)
        if self.is_bare:
            root[BARE] = True
            return
        root.pop(BARE, None)
        home = store.id if is_original else ""
        objects: Any = bpy.data.objects.values()
        has_new_home = self._home != home
        for uid, member in self._members.items():
            if has_new_home or not member.is_settled:
                item, member.is_settled = objects[self._places[uid]], True
                if not item.library:
                    _settle(item, root, member.entity, home)
        for uid in self._dependent:
            if not (item := objects[self._places[uid]]).library:
                note_where_shown(item, root)
        for uid in self._left & self._places.keys():
            if (item := objects[self._places[uid]]).get(HOME) == store.id and not item.parent:
                del item[HOME]
        self._left, self._home = set(), home
        if root.get(NEXT_ID, 1) < self._next_id:
            root[NEXT_ID] = float(self._next_id)  # it may be one past the largest whole number

    def _refresh(self, root: Any, store: Store) -> None:
        objects: Any = bpy.data.objects
        count = len(objects)
        is_idle = not (self._members or self._touched) and self._next_id >= root.get(NEXT_ID, 1)
        if is_idle and self._hierarchy and count == len(self._places):
            return  # a map with no entities pays for no survey
        items = objects.values()
        uids, matrices = np.empty(count, np.int32), np.empty((count, 16), np.float32)
        objects.foreach_get("session_uid", uids)
        objects.foreach_get("matrix_basis", matrices.ravel())
        parents = [item.parent for item in items]
        hierarchy = (uids.tobytes(), objects.keys(), parents, root.get(NEXT_ID, 1))
        known = self._members.keys()
        if hierarchy != self._hierarchy or any(uid not in known for uid in self._touched):
            self._hierarchy = ()  # in case of a refusal
            self._places = {uid: place for place, uid in enumerate(uids.tolist())}
            self._read_all(root, store, items)
        elif self._touched or self._dependent or matrices.tobytes() != self._matrices.tobytes():
            moved = uids[(matrices != self._matrices).any(axis=1)].tolist()
            doubtful = known & {*moved, *self._dependent, *self._touched}
            chosen = [items[self._places[uid]] for uid in doubtful]
            if not all(map(is_entity, chosen)):
                self._read_all(root, store, items)
            elif [item for item in chosen if self._read(item, root)]:
                self._publish(root, store)
        self._hierarchy, self._matrices, self._touched = hierarchy, matrices, set()

    def _read_all(self, root: Any, store: Store, items: list[Any]) -> None:
        found = [item for item in members_of(root, items) if item.users]
        present = {item.session_uid for item in found}
        self._left = (self._left | self._members.keys()) - present
        self._members = {uid: member for uid, member in self._members.items() if uid in present}
        self._dependent &= present
        self._next_id = max(self._next_id, int(root.get(NEXT_ID, 1)))
        was_bare = self.is_bare
        waiting = was_bare and bool(self.entities)  # a stroke makes chunks before it is stored
        self.is_bare = not found and (waiting or _has_no_chunks(root, store, items))
        if self._ids is None or (was_bare and not self._ids):
            self._ids = {item.session_uid: key for key, item in owners_of_ids(found).items()}
        taken: set[int] = set()
        self._next_id = max([self._next_id, *(self._ids.get(uid, 0) + 1 for uid in present)])
        for item in sorted(found, key=lambda i: (i.session_uid not in self._members, i.name)):
            uid = item.session_uid
            if self._ids.get(uid, 0) == 0 or self._ids[uid] in taken:
                self._ids[uid], self._next_id = self._next_id, self._next_id + 1
            taken.add(self._ids[uid])
            self._read(item, root)
        if not self.is_bare:
            self._publish(root, store)
        elif not was_bare:
            self.entities, self._digest = numbered(backed_up(store), self._next_id), None

    def _read(self, item: Any, root: Any) -> bool:
        """Bring one member up to date, and say whether it changed."""
        assert self._ids is not None
        uid, old = item.session_uid, self._members.get(item.session_uid)
        state = self._state(item, root)
        if old and old.state == state and uid not in self._touched:
            return False
        entity = read_entity(item, root)
        entity = entity if entity.id == self._ids[uid] else replace(entity, id=self._ids[uid])
        entity = old.entity if old and old.entity == entity else entity
        is_settled = bool(old and old.is_settled and old.state[:2] == state[:2])
        self._members[uid] = _Member(entity, state, is_settled)
        if item.parent == root and not is_constrained(item, root):
            self._dependent.discard(uid)
        else:
            self._dependent.add(uid)
        return not old or entity is not old.entity

    def _state(self, item: Any, root: Any) -> tuple:
        entity_id = (self._ids or {}).get(item.session_uid)
        parent = item.parent and item.parent.session_uid
        return item[RECORD], item.name, shown_in_map(item, root), parent, entity_id

    def _is_as_assumed(self, item: Any, root: Any) -> bool:
        member = self._members.get(item.session_uid) if item.session_uid in self._assumed else None
        return bool(member and item.type == "EMPTY" and member.state == self._state(item, root))

    def _publish(self, root: Any, store: Store, entities: Entities | None = None) -> None:
        if entities is None:
            entities = numbered([kept.entity for kept in self._members.values()], self._next_id)
        if entities != self.entities or entities.next_id != self.entities.next_id:
            self.entities, self._digest = entities, None
        if _is_original(root, store):
            back_up(store, self.entities)


def all_rosters() -> list[Roster]:
    return list(_rosters.values())


def _is_original(root: Any, store: Store) -> bool:
    """False for a duplicate that still shares the store."""
    return not store.is_shared or store.roots()[:1] == [root]


def _has_no_chunks(root: Any, store: Store, items: list[Any]) -> bool:
    children = (item for item in items if item.parent == root and item.users)
    return not any(is_chunk(child) for child in children) and bool(store.index.get("pages"))


def _settle(item: Any, root: Any, entity: Entity, home: str) -> None:
    record = record_of(item)
    if record["entity"].get("id") != entity.id or record["label"] != item.name:
        write_record(item, root, entity)
    if item.get(HOME) != home:
        item[HOME] = home
