"""Makes, changes and frees a root's entity objects, to match the entities of a map."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress
from operator import is_not
from typing import Any

import bpy

from ...model.entities.catalog import Catalog
from ...model.entities.entity import Entities, Entity
from ...model.notices import progress
from ..references import Reference
from ..storage.stored_map import Store
from . import records
from .backup import start_new_backup
from .members import NEXT_ID, root_of
from .models import show_models
from .roster import Roster


def write_entities(root: Any, store: Store, entities: Entities, catalog: Catalog) -> None:
    """It touches only the objects that differ. An undo step must follow."""
    roster = Roster.of(root, store)
    wanted = {entity.id: entity for entity in entities}
    had = {} if roster.is_bare else {entity.id: entity for entity in roster.entities}
    if roster.is_bare or (entities and not had):
        start_new_backup(store)
    roster.stop_waiting()
    differing = {key for key, old in had.items() if wanted.get(key) is not old}
    differing = {key for key in differing if wanted.get(key) != had[key]}
    pairs = roster.pairs(differing | roster.dependent_ids()) if differing else []
    going, restyled = [], []
    lacking = [entity for entity in entities if entity.id not in had]
    for item, old in sorted(pairs, key=lambda pair: _depth(pair[0])):
        if (new := wanted.get(old.id)) and _update(item, root, old, new):
            roster.enrol(item, new.id)
            if (old.type, old.table_id) != (new.type, new.table_id):
                restyled.append((item, new))
        else:
            going.append(item)
            lacking += [new] if new else []
    _remove(going, root)
    homes = [c for c in root.users_collection if not (c.library or c.override_library)]
    for entity in progress(lacking, "Adding entities"):
        item = records.new_object(root, entity)
        for collection in homes:
            collection.objects.link(item)
        roster.enrol(item, entity.id)
        restyled.append((item, entity))
    show_models(restyled, catalog)
    if entities.next_id > root.get(NEXT_ID, 1):
        root[NEXT_ID] = float(entities.next_id)
    Roster.of(root, store).settle(root, store)


def lift_entities(root: Any, store: Store, entities: Entities) -> bool:
    """A short cut for a map that was just read, if its entities have only risen or sunk.

    False, with nothing done, if it takes ``write_entities``.
    """
    roster = Roster.last_seen(root)
    lifts = _lifts(roster, root, entities) if roster.is_in_step() else None
    if lifts is not None:
        _lift(roster, root, store, lifts, entities)
    return lifts is not None


def flag(item: Any, root: Any, store: Store, entity: Entity) -> None:
    """Make an artist's own object an entity of a map, and leave it where it is."""
    roster = Roster.of(root, store)
    if not roster.entities:
        start_new_backup(store)
    if root not in _ancestors(item):
        in_world = records.to_map(item, None) if item.parent else None
        item.parent = root
        item.matrix_parent_inverse = records.to_map(root, None).inverted_safe()
        if in_world is not None:
            item.matrix_basis = in_world
    entity = replace(entity, id=roster.entities.next_id)
    records.write_record(item, root, entity, made=False, follow_outline=True)
    roster.enrol(item, entity.id)
    Roster.of(root, store).settle(root, store)


def unflag(items: Iterable[Any]) -> None:
    """Make entities ordinary objects."""
    for item in items:
        del item[records.RECORD]
        item.pop(records.HOME, None)
        if root := root_of(item):
            Roster.last_seen(root).touch([item.session_uid])


def entities_left_behind(map_id: str) -> list[Any]:
    """The topmost objects of the entities of a map whose root was deleted."""
    marked = [item for item in bpy.data.objects if item.get(records.HOME) == map_id and item.users]
    lines = [[item, *_ancestors(item)] for item in marked if records.is_entity(item)]
    return list({line[-1] for line in lines if not any(map(Store.of, line))})


class EntityMover:
    """Moves entity objects for as long as a stroke lasts, and can put them back exactly."""

    def __init__(self, entities: tuple[Entity, ...]) -> None:
        self._shown = entities
        self._start = entities
        self._homes: dict[int, tuple[Reference, Any]] = {}

    def show(self, root: Any, store: Store, entities: Entities) -> None:
        if entities is self._shown:
            return
        before, self._shown = self._shown, entities
        if entities == before:
            return
        roster = Roster.of(root, store)
        if (lifts := _lifts(roster, root, entities)) is not None:
            self._note_homes(lifts)
            _lift(roster, root, store, lifts, entities)
            return
        shown = {entity.id: entity.position for entity in before}
        targets = {entity.id: entity.position for entity in entities}
        moving = {key for key, target in targets.items() if shown.get(key, target) != target}
        pairs = roster.pairs((moving | roster.dependent_ids()) & targets.keys()) if moving else []
        self._note_homes(pairs)
        for item, entity in sorted(pairs, key=lambda pair: _depth(pair[0])):
            records.move(item, root, targets[entity.id])

    def _note_homes(self, pairs: list[tuple[Any, Entity]]) -> None:
        for item, entity in pairs:
            self._homes.setdefault(entity.id, (Reference("objects", item), item.location.copy()))

    def take_back(self) -> None:
        for reference, location in self._homes.values():
            if item := reference.find():
                item.location = location
        self._shown, self._homes = self._start, {}


def _lifts(roster: Roster, root: Any, entities: Entities) -> list[tuple[Any, Entity]] | None:
    """The objects to raise or lower, and their new entities. None if it takes more than that."""
    had = roster.entities
    if roster.is_bare or (len(had), had.next_id) != (len(entities), entities.next_id):
        return None
    wanted = {}
    for old, new in compress(zip(had, entities, strict=True), map(is_not, had, entities)):
        if old.position[:2] != new.position[:2] or (
            vars(old) | {"position": new.position} != vars(new)
        ):
            return None
        wanted[new.id] = new
    lifts = [(item, wanted[old.id]) for item, old in roster.pairs(wanted)]
    are_plain = all(records.is_plain(item, root) for item, _ in lifts)
    return lifts if are_plain and not roster.dependent_ids() else None


def _lift(roster: Roster, root: Any, store: Store, lifts: list, entities: Entities) -> None:
    for item, entity in lifts:
        item.location.z = entity.position[2]
    roster.assume(root, store, lifts, entities)


def _update(item: Any, root: Any, old: Entity, new: Entity) -> bool:
    """False if this object cannot be that entity."""
    records.place(item, root, new)
    if new.polygon != old.polygon and not records.has_outline(item, root, new):
        records.place(item, root, old)
        return False
    if new.name != old.name or (new.type != old.type and records.record_of(item).get("made")):
        item.name = records.label_for(new)
    records.write_record(item, root, new)
    return True


def _remove(items: list[Any], root: Any) -> None:
    """An artist's own object only stops being an entity."""
    made = {item for item in items if records.record_of(item).get("made")}
    unflag(set(items) - made)
    if not made:
        return
    for child in [item for item in bpy.data.objects if item.parent in made and item not in made]:
        inverse = records.to_map(child.parent, root) @ child.matrix_parent_inverse
        child.parent = root
        child.matrix_parent_inverse = inverse
    curves = [item.data for item in made if item.data and item.data.users == 1]
    bpy.data.batch_remove([*made, *curves])


def _ancestors(item: Any) -> list[Any]:
    return [item.parent, *_ancestors(item.parent)] if item.parent and item.parent.users else []


def _depth(item: Any) -> int:
    return len(_ancestors(item))
