"""Makes, changes and frees a root's entity objects, to match the entities of a map."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import bpy

from ..model.catalog import Catalog
from ..model.entities import Entities, Entity
from ..model.notices import progress
from . import entity_records as records
from .entity_models import show_models
from .entity_roster import NEXT_ID, Roster, root_of
from .references import Reference
from .storage import Store


def write_entities(root: Any, store: Store, entities: Entities, catalog: Catalog) -> None:
    """It touches only the objects that differ. An undo step must follow."""
    roster = Roster.of(root, store)
    wanted = {entity.id: entity for entity in entities}
    had = {} if roster.is_bare else {entity.id: entity for entity in roster.entities}
    roster.stop_waiting()
    differing = {key for key, old in had.items() if wanted.get(key) is not old}
    differing = {key for key in differing if wanted.get(key) != had[key]}
    pairs = roster.pairs(differing | roster.nested_ids()) if differing else []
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


def flag(item: Any, root: Any, store: Store, entity: Entity) -> None:
    """Make an artist's own object an entity of a map, and leave it where it is."""
    roster = Roster.of(root, store)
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


class Ride:
    """Moves entity objects for as long as a stroke lasts, and can put them back exactly."""

    def __init__(self, entities: tuple[Entity, ...]) -> None:
        self._shown = entities
        self._start = entities
        self._homes: dict[int, tuple[Reference, Any]] = {}

    def show(self, root: Any, store: Store, entities: Entities) -> None:
        if entities is self._shown:
            return
        shown = {entity.id: entity.position for entity in self._shown}
        targets = {entity.id: entity.position for entity in entities}
        moving = {key for key, target in targets.items() if shown.get(key, target) != target}
        self._shown = entities
        if not moving:
            return
        roster = Roster.of(root, store)
        pairs = roster.pairs((moving | roster.nested_ids()) & targets.keys())
        for item, entity in sorted(pairs, key=lambda pair: _depth(pair[0])):
            self._homes.setdefault(entity.id, (Reference("objects", item), item.location.copy()))
            records.move(item, root, targets[entity.id])

    def take_back(self) -> None:
        for reference, location in self._homes.values():
            if item := reference.find():
                item.location = location
        self._shown, self._homes = self._start, {}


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
