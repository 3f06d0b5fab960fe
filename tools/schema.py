"""The JSON Schema of a map's .json, made from the declarations that the reader checks against.

``python -m tools.generated`` writes it to hex_map.schema.json.
"""

import dataclasses
from typing import Any, get_args, get_origin, get_type_hints

from hex_terrain_addon.formats.document.header import SECTIONS
from hex_terrain_addon.formats.document.versions import NEWEST_VERSION
from hex_terrain_addon.model.cells.landforms import LANDFORM_NAMES
from hex_terrain_addon.model.cells.landmarks import LANDMARK_NAMES
from hex_terrain_addon.model.cells.layers import (
    BUILT_IN_LAYERS,
    KINDS,
    OPTIONAL_LAYERS,
    PLACES,
    RESERVED_KINDS,
    Layer,
)
from hex_terrain_addon.model.cells.palette import Palette, Terrain
from hex_terrain_addon.model.endless.recipe import Recipe
from hex_terrain_addon.model.entities.catalog import BLANKS, Catalog, EntityType, Field
from hex_terrain_addon.model.entities.entity import Entity, Values
from hex_terrain_addon.model.fields import Spec
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.limits import MAX_COORDINATE
from hex_terrain_addon.model.props.rules import PropRule

Schema = dict[str, Any]

_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}
_COLOR: Schema = {"type": "string", "pattern": "^#?[0-9a-fA-F]{6}$"}
_DIRECTIONS = {"type": "array", "items": {"type": "integer", "minimum": 0, "maximum": 5}}
_COORDINATE = {"type": "integer", "minimum": -MAX_COORDINATE, "maximum": MAX_COORDINATE}
_SCALAR = {"type": ["boolean", "number", "string", "null"]}
_VALUES = {
    "type": "object",
    "additionalProperties": {"type": "object", "additionalProperties": _SCALAR},
}
# Where the annotation says less than the class checks.
_FIELDS: dict[tuple[type, str], Schema] = {
    (Layer, "kind"): {"enum": [kind for kind in KINDS if kind not in RESERVED_KINDS]},
    (Layer, "on"): {"enum": list(PLACES)},
    (Field, "kind"): {"enum": list(BLANKS)},
    (Field, "default"): _SCALAR,
    (EntityType, "components"): {
        "anyOf": [_VALUES, {"type": "array", "items": {"type": "string"}}]
    },
}
_ALSO_REQUIRED: dict[type, list[str]] = {
    Entity: ["position"],
    Terrain: ["id", "name"],
    Catalog: ["types"],
    Recipe: ["generator"],
}
_SECTION_TYPES = {
    "palette": Palette,
    "endless": Recipe,
    "layers": tuple[Layer, ...],
    "props": tuple[PropRule, ...],
    "next_entity_id": int,
    "entities": tuple[Entity, ...],
}


def json_schema() -> Schema:
    blank = HexMap()
    sections = {
        name: _of_type(_SECTION_TYPES.get(name) or type(getattr(blank, name, None)))
        for name in SECTIONS
    }
    members: dict[str, Schema] = {
        "$schema": {"type": "string"},
        "version": {"enum": list(range(1, NEWEST_VERSION + 1))},
        **sections,
        "erased": {"type": "array", "items": _record(dict.fromkeys("qr", _COORDINATE), ["q", "r"])},
        "cells": {"type": "array", "items": _cell()},
        "derived": {"type": "array", "items": _derived()},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Hex Terrain map",
        **_record(members, ["version", "cells"]),
    }


def _record(members: dict[str, Schema], required: list[str]) -> Schema:
    closed = {"additionalProperties": False}
    return {"type": "object", "properties": members, "required": required, **closed}


def _of_type(kind: Any) -> Schema:
    if kind == Values:
        return _VALUES
    if dataclasses.is_dataclass(kind) and isinstance(kind, type):
        fields, hints = dataclasses.fields(kind), get_type_hints(kind)
        members = {
            f.name: _of_spec(f.metadata["spec"])
            if "spec" in f.metadata
            else _FIELDS.get((kind, f.name)) or _of_type(hints[f.name])
            for f in fields
        }
        required = [f.name for f in fields if f.default is f.default_factory]
        return _record(members, required + _ALSO_REQUIRED.get(kind, []))
    if get_origin(kind) is tuple:
        items = get_args(kind)
        length = {} if items[-1] is Ellipsis else {"minItems": len(items), "maxItems": len(items)}
        return {"type": "array", "items": _of_type(items[0]), **length}
    return {"type": _TYPES[kind]} if kind in _TYPES else {}


def _of_spec(spec: Spec) -> Schema:
    schema = {"description": spec.description, "type": _TYPES[type(spec.default)]}
    limits = dict(zip(("minimum", "maximum"), spec.limits or (), strict=False))
    choices = {"enum": list(spec.choices)} if spec.choices else {}
    color = _COLOR if spec.subtype == "color" else {}
    return {**schema, **limits, **choices, **color, "default": spec.default}


def _of_layer(layer: Layer) -> Schema:
    spelled: dict[str, Schema] = {
        "terrain": {"type": ["integer", "string"]},
        "color": _COLOR,
        "directions": _DIRECTIONS,
        "boolean": {"type": "boolean"},
        "override": {"type": "boolean"},
        "landform": {"enum": list(LANDFORM_NAMES)},
        "landmark": {"enum": list(LANDMARK_NAMES)},
        "fraction": {"type": "number", "minimum": layer.limits[0], "maximum": layer.limits[1]},
    }
    number = {"type": "integer", "minimum": layer.limits[0], "maximum": layer.limits[1]}
    value = spelled.get(layer.kind, number)
    return {"description": layer.description, "anyOf": [value, {"type": "null"}]}


def _cell() -> Schema:
    members = {layer.name: _of_layer(layer) for layer in BUILT_IN_LAYERS}
    own = {
        "description": "A value of one of the map's own layers; on edges, six by direction",
        "anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}],
    }
    for layer in OPTIONAL_LAYERS:  # one of the map's own may have its name
        members[layer.name]["anyOf"].append(own)
    cell = _record({"q": _COORDINATE, "r": _COORDINATE, **members}, ["q", "r"])
    return {**cell, "additionalProperties": own}


def _derived() -> Schema:
    costs = {"type": "array", "items": {"type": ["number", "null"]}, "minItems": 6, "maxItems": 6}
    members: dict[str, Schema] = {
        "q": _COORDINATE,
        "r": _COORDINATE,
        "height": {"description": "The z of the cell's top", "type": "number"},
        "can_stand": {"type": "boolean"},
        "open_edges": {"description": "The directions that one can leave by", **_DIRECTIONS},
        "costs": {"description": "Of leaving in each direction; null if it is closed", **costs},
    }
    return {"description": "Only in a release. Readers ignore it", **_record(members, [*members])}
