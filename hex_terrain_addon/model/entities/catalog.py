"""The types of entity that a studio's game knows. A type is a set of components, with fields."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..errors import HexTerrainError
from ..names import check_name, fold
from .entity import (
    Entity,
    Value,
    Values,
    Vector,
    as_dicts,
    clean_line,
    clean_size,
    clean_value,
    clean_values,
    clean_whole,
)

SPAWN, OBSTACLE = "spawn", "obstacle"  # the components that Hex Terrain itself acts on
BLANKS: dict[str, Value] = {"boolean": False, "integer": 0, "float": 0.0, "text": ""}  # by kind
MAX_TYPES = MAX_COMPONENTS = 1_024
MAX_FIELDS = 32
MAX_ROWS = 20_000

_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@dataclass(frozen=True)
class Field:
    name: str
    kind: str = "integer"  # a key of BLANKS
    default: Any = None  # None: the kind's blank

    def __post_init__(self) -> None:
        _check_own_name(self.name, "a field")
        if not isinstance(self.kind, str) or self.kind not in BLANKS:
            raise HexTerrainError(f"kind must be one of {', '.join(BLANKS)}, not {self.kind!r:.40}")
        default = BLANKS[self.kind] if self.default is None else self.clean(self.default)
        vars(self).update(default=default)

    def clean(self, value: Any) -> Value:
        """``value`` as this field holds it, or a refusal."""
        value, wanted = clean_value(value, self.name), type(BLANKS[self.kind])
        if type(value) is wanted:
            return value
        if {type(value), wanted} == {int, float}:
            return float(value) if wanted is float else clean_whole(value, self.name)
        raise HexTerrainError(f"{self.name} must be {_WANTED[wanted]}, not {value!r:.40}")

    def accepts(self, value: Any) -> bool:
        try:
            self.clean(value)
        except HexTerrainError:
            return False
        return True


@dataclass(frozen=True)
class Component:
    name: str
    fields: tuple[Field, ...] = ()

    def __post_init__(self) -> None:
        _check_own_name(self.name, "a component")
        vars(self).update(fields=tuple(self.fields))
        _check_distinct([f.name for f in self.fields], f"fields of {self.name}", MAX_FIELDS)

    def field(self, name: str) -> Field:
        for field in self.fields:
            if field.name == name:
                return field
        raise HexTerrainError(f"the component {self.name} has no field {name!r}")


@dataclass(frozen=True)
class Row:
    """What a ``table_id`` stands for."""

    table_id: int
    name: str = ""
    model: str = ""  # the name of an object or a collection in the .blend

    def __post_init__(self) -> None:
        vars(self).update(table_id=clean_whole(self.table_id, "table_id"))
        clean_line(self.name, "name")
        clean_line(self.model, "model")


@dataclass(frozen=True)
class EntityType:
    name: str
    # Names, or {"health": {"points": 30}} to give the type defaults of its own.
    components: Values = ()
    size: Vector = (1.0, 1.0, 1.0)  # of a new entity's box
    rows: tuple[Row, ...] = ()

    def __post_init__(self) -> None:
        _check_own_name(self.name, "a type")
        components: Any = self.components
        if isinstance(components, list | tuple) and all(isinstance(c, str) for c in components):
            components = {name: {} for name in components}
        vars(self).update(
            components=clean_values(components), size=clean_size(self.size), rows=tuple(self.rows)
        )
        _check_distinct([str(row.table_id) for row in self.rows], f"rows of {self.name}", MAX_ROWS)

    def row(self, table_id: int) -> Row | None:
        return self._rows.get(table_id)

    @cached_property
    def _rows(self) -> dict[int, Row]:
        return {row.table_id: row for row in self.rows}


def _check_own_name(name: Any, owner: str) -> None:
    check_name(clean_line(name, f"the name of {owner}"), owner)


def _check_distinct(names: list[str], what: str, limit: int) -> None:
    if len(names) > limit:
        raise HexTerrainError(f"there can be at most {limit:,} {what}")
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise HexTerrainError(f"{name!r} is given twice among the {what}")
        seen.add(fold(name))


def _default_type(name: str, components: Iterable[str], size: Vector) -> EntityType:
    return EntityType(name, tuple((c, ()) for c in (*components, "loading")), size)


_DEFAULT_COMPONENTS = (
    Component(SPAWN, (Field("team"),)),
    Component("trigger", (Field("once", "boolean"),)),
    Component("door", (Field("locked", "boolean"), Field("key", "text"))),
    Component("monster", (Field("level", "integer", 1), Field("respawn_seconds", "float"))),
    Component("landmark", (Field("label", "text"),)),
    Component(OBSTACLE),
    Component("loading", (Field("load_first", "boolean"),)),
)
_DEFAULT_TYPES = (
    _default_type("spawn", [SPAWN], (1, 1, 1)),
    _default_type("trigger", ["trigger"], (3, 3, 1)),
    _default_type("door", ["door", "trigger"], (1, 0.25, 1.5)),
    _default_type("monster", ["monster"], (1, 1, 1)),
    _default_type("landmark", ["landmark"], (1, 1, 2)),
    _default_type("obstacle", [OBSTACLE], (1.5, 1.5, 1)),
)


@dataclass(frozen=True)
class Catalog:
    """``Catalog()`` is the one that a new map has."""

    types: tuple[EntityType, ...] = _DEFAULT_TYPES
    components: tuple[Component, ...] = _DEFAULT_COMPONENTS

    def __post_init__(self) -> None:
        vars(self).update(types=tuple(self.types), components=tuple(self.components))
        _check_distinct([kind.name for kind in self.types], "types", MAX_TYPES)
        _check_distinct([part.name for part in self.components], "components", MAX_COMPONENTS)
        for kind in self.types:
            try:
                self.checked(kind.components)
            except HexTerrainError as error:
                raise HexTerrainError(f"the type {kind.name}: {error}") from None

    def find(self, name: str) -> EntityType | None:
        """The type of this name, in any letter case; None if it is unknown."""
        return self._types.get(fold(name))

    def require(self, name: str) -> EntityType:
        if (kind := self.find(name)) is None:
            known = ", ".join(kind.name for kind in self.types[:20]) or "none"
            raise HexTerrainError(f"the catalog has no type {name!r}; it has {known}")
        return kind

    def component(self, name: str) -> Component:
        if name not in self._components:
            raise HexTerrainError(f"the catalog has no component {name!r}")
        return self._components[name]

    def checked(self, components: Values) -> Values:
        """These values, if each is of a known field and fits it."""
        return tuple(
            (part.name, tuple((name, part.field(name).clean(value)) for name, value in fields))
            for part, fields in [(self.component(name), fields) for name, fields in components]
        )

    def row_of(self, entity: Entity) -> Row | None:
        kind = self.find(entity.type)
        return kind.row(entity.table_id) if kind else None

    def has(self, entity: Entity, component: str) -> bool:
        """Whether an entity has a component, from its type or of its own."""
        kind = self.find(entity.type)
        inherited = kind.components if kind else ()
        return any(name == component for name, _ in inherited + entity.components)

    def is_spawn(self, entity: Entity) -> bool:
        return self.has(entity, SPAWN)

    def is_obstacle(self, entity: Entity) -> bool:
        return self.has(entity, OBSTACLE)

    def values_of(self, entity: Entity) -> dict[str, dict[str, Value]]:
        """Every field of an entity, by component. A value that does not fit is passed over."""
        kind = self.find(entity.type)
        layers = as_dicts(kind.components if kind else ()), as_dicts(entity.components)
        found = {}
        for name in {**layers[0], **layers[1]}:
            found[name] = dict(layers[1].get(name, {}))
            for field in self._components.get(name, Component(name)).fields:
                found[name][field.name] = field.default
                for layer in layers:
                    with suppress(KeyError, HexTerrainError):
                        found[name][field.name] = field.clean(layer[name][field.name])
        return found

    @cached_property
    def _types(self) -> dict[str, EntityType]:
        return {fold(kind.name): kind for kind in self.types}

    @cached_property
    def _components(self) -> dict[str, Component]:
        return {part.name: part for part in self.components}
