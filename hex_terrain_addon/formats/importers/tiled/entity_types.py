"""Grows a catalog to hold the classes and properties of a map's objects."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from ....model.entities.catalog import MAX_FIELDS, MAX_TYPES, Catalog, Component, EntityType, Field
from ....model.entities.entity import Entity, clean_line
from ....model.errors import HexTerrainError
from ....model.names import fold
from ....model.notices import warn
from ...document.layer_codecs import whole_from_text
from ...messages import brief
from .properties import Properties, Property

_KINDS = {"int": "integer", "float": "float", "bool": "boolean"}
_MOST_WARNINGS = 10


class EntityTypes:
    """A property fills the field of its name that the type has, or else a new one."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._types = {fold(kind.name): kind for kind in catalog.types}
        self._new_fields: dict[str, dict[str, Field]] = defaultdict(dict)  # by component
        self._left_out: set[str] = set()

    def entity(self, class_name: str, properties: Properties) -> Entity:
        kind = self._types.setdefault(fold(class_name), EntityType(class_name))
        if len(self._types) > MAX_TYPES:
            raise HexTerrainError(f"there can be at most {MAX_TYPES:,} classes of object")
        own: dict[str, Any] = {}
        components: Any = defaultdict(dict)
        for key, given in properties.items():
            try:
                if key == "table_id":
                    own[key] = Field(key).clean(whole_from_text(given.text))
                elif key == "function_name":
                    own[key] = clean_line(given.text, key)
                else:
                    component, field = self._field(kind, key, given)
                    value = given.text if field.kind == "text" else given.value
                    components[component][field.name] = field.clean(value)
            except HexTerrainError as error:
                if key not in self._left_out and len(self._left_out) < _MOST_WARNINGS:
                    self._left_out.add(key)
                    warn(f"the property {brief(given.name)} of an object was left out: {error}")
        return Entity(type=kind.name, size=kind.size, components=components, **own)

    def catalog(self) -> Catalog:
        new = [Component(name, tuple(own.values())) for name, own in self._new_fields.items()]
        types = [
            replace(kind, components=(*kind.components, (_component_of(kind), ())))
            if _component_of(kind) in self._new_fields
            else kind
            for kind in self._types.values()
        ]
        return Catalog(tuple(types), (*self._catalog.components, *new))

    def _field(self, kind: EntityType, key: str, given: Property) -> tuple[str, Field]:
        for name, _ in kind.components:
            for field in self._catalog.component(name).fields:
                if field.name == key:
                    return name, field
        fields = self._new_fields[_component_of(kind)]
        if key not in fields and len(fields) >= MAX_FIELDS:
            raise HexTerrainError(f"a class can have at most {MAX_FIELDS}")
        if key not in fields or (fields[key].kind, given.type) == ("integer", "float"):
            name = fields[key].name if key in fields else given.name
            fields[key] = Field(name, _KINDS.get(given.type, "text"))
        return _component_of(kind), fields[key]


def _component_of(kind: EntityType) -> str:
    return f"{kind.name[:180]} properties"
