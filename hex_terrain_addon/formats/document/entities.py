"""Entities as plain data."""

from dataclasses import fields
from typing import Any

from ...model.entities.catalog import Catalog
from ...model.entities.entity import (
    Entities,
    Entity,
    as_dicts,
    check_entity_count,
    describe,
    numbered,
)
from ...model.errors import HexTerrainError
from ...model.notices import warn
from ..messages import located
from .plain import expect, record, to_plain

_KEYS = tuple(field.name for field in fields(Entity))
_LEFT_OUT_IF_EMPTY = ("name", "components", "polygon")


def entity_to_plain(entity: Entity) -> dict[str, Any]:
    plain = {**to_plain(entity), "components": as_dicts(entity.components)}
    return {key: value for key, value in plain.items() if value or key not in _LEFT_OUT_IF_EMPTY}


def entities_from_plain(plain: Any, catalog: Catalog, next_id: int = 1) -> Entities:
    """What the catalog does not know is kept: it may be the catalog that is behind."""
    check_entity_count(len(expect(plain, list)))
    read = []
    for number, entry in enumerate(plain, 1):
        with located(f"entity number {number:,}"):
            record(entry, ["type", "position"], _KEYS)
            given = {key: value for key, value in entry.items() if value is not None}
            if kind := catalog.find(expect(entry["type"], str, "type")):
                given.setdefault("size", kind.size)
            read.append(Entity(**{**given, "position": entry["position"]}))
    entities = numbered(read, next_id)
    _warn_of_misfits(entities, catalog)
    return entities


def _warn_of_misfits(entities: Entities, catalog: Catalog) -> None:
    misfits = []
    for entity in entities:
        try:
            if catalog.find(entity.type):
                catalog.checked(entity.components)
        except HexTerrainError as error:
            misfits.append(f"{describe(entity)}: {error}")
    if misfits:
        warn(misfits[0] + (f" (and {len(misfits) - 1:,} more entities)" if misfits[1:] else ""))
