"""Edits to a map's catalog. A rename carries the entities along; nothing here deletes one.

An empty ``old`` name adds, and a ``new`` of None removes.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from ...model.entities.catalog import Catalog, Component, EntityType, Field, Row
from ...model.entities.entity import Value, Values, as_dicts, numbered
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap

Named = TypeVar("Named", EntityType, Component, Field)


def put_type(hex_map: HexMap, old: str, new: EntityType | None) -> None:
    catalog, entities = hex_map.catalog, numbered(hex_map.entities)
    going = catalog.require(old) if old else None
    users = {e.id for e in entities if going and catalog.find(e.type) is going}
    if users and new is None:
        raise HexTerrainError(f"the type {old} is in use: change or delete its entities first")
    hex_map.catalog = replace(catalog, types=_put(catalog.types, going, new))
    if new and new.name != old:
        renamed = [replace(e, type=new.name) if e.id in users else e for e in entities]
        hex_map.entities = numbered(renamed, entities.next_id)


def put_row(hex_map: HexMap, type_name: str, old: int | None, new: Row | None) -> None:
    kind = hex_map.catalog.require(type_name)
    rows = [row for row in kind.rows if row.table_id != old] + ([new] if new else [])
    put_type(hex_map, kind.name, replace(kind, rows=tuple(sorted(rows, key=lambda r: r.table_id))))


def set_type_component(
    hex_map: HexMap, type_name: str, component: str, defaults: dict[str, Value] | None
) -> None:
    """Give a type a component, with these defaults among its own. None takes it away."""
    kind = hex_map.catalog.require(type_name)
    components: Any = as_dicts(kind.components)
    if defaults is None:
        components.pop(component, None)
    else:
        components.setdefault(component, {}).update(defaults)
    put_type(hex_map, kind.name, replace(kind, components=components))


def put_component(hex_map: HexMap, old: str, new: Component | None) -> None:
    catalog = hex_map.catalog

    def carry(values: dict[str, dict]) -> None:
        if (fields := values.pop(old, None)) is not None and new:
            values[new.name] = fields

    _rewrite(hex_map, _put(catalog.components, old and catalog.component(old), new), carry)


def put_field(hex_map: HexMap, component: str, old: str, new: Field | None) -> None:
    """Values that do not fit a field's new kind go back to its default."""
    part = hex_map.catalog.component(component)

    def carry(values: dict[str, dict]) -> None:
        value = values.get(component, {}).pop(old, None)
        if value is not None and new and new.accepts(value):
            values[component][new.name] = new.clean(value)

    changed = replace(part, fields=_put(part.fields, old and part.field(old), new))
    _rewrite(hex_map, _put(hex_map.catalog.components, part, changed), carry)


def _put(members: Iterable[Named], old: Any, new: Named | None) -> tuple[Named, ...]:
    listed = [new if member is old else member for member in members] + ([] if old else [new])
    return tuple(member for member in listed if member)


def _rewrite(hex_map: HexMap, components: tuple, carry: Callable[[dict], None]) -> None:
    def carried(owner: Any) -> Any:
        held: Values = owner.components
        carry(values := as_dicts(held))
        return owner if values == as_dicts(held) else replace(owner, components=values)

    entities = numbered(hex_map.entities)
    hex_map.catalog = Catalog(tuple(map(carried, hex_map.catalog.types)), components)
    hex_map.entities = numbered(map(carried, entities), entities.next_id)
