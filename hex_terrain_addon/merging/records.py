"""Three-way merge of frozen dataclasses, field by field, and of lists of them, item by item."""

import dataclasses
from collections.abc import Hashable
from typing import Any

from ..model.errors import HexTerrainError
from ..model.props.rules import ALL_TERRAINS, PropRule

_KEYS = ("id", "table_id", "layer", "name", "terrain")  # the first that an item has identifies it


def merge_records(base: Any, ours: Any, theirs: Any, place: str, conflicts: list[str]) -> Any:
    """None stands for something absent. Where the two sides disagree, ours is kept."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if ours is None or theirs is None:
        conflicts.append(f"{place} was removed on one side and changed on the other")
        return ours
    if dataclasses.is_dataclass(ours):
        return _merge_fields(base, ours, theirs, place, conflicts)
    if isinstance(ours, tuple) and all(_key(item) is not None for item in ours + theirs):
        return merge_lists(base or (), ours, theirs, place, conflicts)
    if _is_named_value(ours):
        return ours[0], merge_records(base and base[1], ours[1], theirs[1], place, conflicts)
    conflicts.append(f"{place} is {ours!r:.60} in ours and {theirs!r:.60} in theirs")
    return ours


def merge_lists(base: tuple, ours: tuple, theirs: tuple, place: str, conflicts: list[str]) -> tuple:
    """New items come last. If one side has put the others in a new order, that order holds."""
    was, own, other = ({_key(item): item for item in items} for items in (base, ours, theirs))
    kept_order = [key for key in own if key in was] == [key for key in was if key in own]
    order = [key for key in other if key in was] if kept_order else []
    if order == [key for key in was if key in other]:
        order = []
    merged = (
        merge_records(was.get(key), own.get(key), other.get(key), f"{place} {key}", conflicts)
        for key in dict.fromkeys([*order, *own, *other])
    )
    return tuple(item for item in merged if item is not None)


def _merge_fields(base: Any, ours: Any, theirs: Any, place: str, conflicts: list[str]) -> Any:
    fields = {
        name: merge_records(
            getattr(base, name, None),
            getattr(ours, name),
            getattr(theirs, name),
            f"{place}: {name}",
            conflicts,
        )
        for name in (field.name for field in dataclasses.fields(ours))
    }
    try:
        return dataclasses.replace(ours, **fields)
    except HexTerrainError as error:
        conflicts.append(f"{place}: the two sides' changes do not go together ({error})")
        return ours


def _key(item: Any) -> Hashable | None:
    if _is_named_value(item):
        return item[0]
    if isinstance(item, PropRule) and item.terrain != ALL_TERRAINS:
        return f"{item.layer} on terrain {item.terrain}"
    return next((getattr(item, key) for key in _KEYS if hasattr(item, key)), None)


def _is_named_value(item: Any) -> bool:
    """As an entity's components and their fields are held."""
    return isinstance(item, tuple) and len(item) == 2 and isinstance(item[0], str)
