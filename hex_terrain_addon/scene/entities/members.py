"""Finds the objects that are a root's entities, in the open file or in another."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...model.entities.entity import Entities, numbered
from ..storage.stored_map import Store
from .records import RECORD, read_entity, record_of

NEXT_ID = "hex_terrain_next_entity_id"  # on the root
BARE = "hex_terrain_bare"  # on a root that was saved with none of its children


def members_of(root: Any, objects: Iterable[Any]) -> list[Any]:
    """The entity objects under a root, at any depth, but not those of a map within it."""
    return [item for item in objects if RECORD in item and root_of(item) == root]


def root_of(item: Any) -> Any:
    while (item := item.parent) is not None and not Store.of(item):
        pass
    return item


def read_uncached(root: Any, objects: Iterable[Any]) -> Entities:
    """For a root outside the open file, among that file's objects."""
    found = members_of(root, objects)
    ids = {item: key for key, item in owners_of_ids(found).items()}  # they have no session_uid
    entities = (replace(read_entity(item, root), id=ids.get(item, 0)) for item in found)
    return numbered(entities, int(root.get(NEXT_ID, 1)))


def owners_of_ids(found: list[Any]) -> dict[int, Any]:
    """Of the objects that claim one id, the one that still has its name wins."""
    records = [(record_of(item), item) for item in found]
    records.sort(key=lambda pair: (pair[0]["label"] != pair[1].name, pair[1].session_uid))
    return {record["entity"].get("id", 0): item for record, item in records[::-1]}
