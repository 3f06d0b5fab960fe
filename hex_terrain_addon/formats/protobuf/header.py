"""Moves plain data into and out of Protobuf messages, member by member of the same name.

A member that a message has no field for travels in its ``editor_json``, so nothing is ever lost.
"""

import json
from collections.abc import Collection
from typing import Any

from ...model.errors import HexTerrainError
from ..document import strict_json
from ..document.plain import expect
from ..messages import brief, located

_REST = "editor_json"
_VALUE_FIELDS = {bool: "boolean", int: "integer", float: "number", str: "text"}
# Lists of these messages are objects in plain data: each has a name, and this field.
_NAMED = {"ComponentValues": "values", "FieldValue": "value"}


def fill(message: Any, plain: Any) -> None:
    """Put plain data in an empty message."""
    descriptor = message.DESCRIPTOR
    message.SetInParent()
    if descriptor.name == "Value":
        setattr(message, _VALUE_FIELDS[type(plain)], plain)
        return
    if descriptor.name.startswith("Vector"):
        plain = dict(zip("xyz", plain, strict=False))
    fields = descriptor.fields_by_name
    for name in filter(fields.__contains__, plain):
        _fill_field(message, fields[name], plain[name])
    if rest := {name: member for name, member in plain.items() if name not in fields}:
        setattr(message, _REST, json.dumps(rest, ensure_ascii=False, separators=(",", ":")))


def extract(message: Any, without: Collection[str] = ()) -> Any:
    """The plain data in a message, which is not trusted."""
    descriptor = message.DESCRIPTOR
    if descriptor.name == "Value":
        return next((value for _, value in message.ListFields()), None)
    if descriptor.name.startswith("Vector"):
        return [getattr(message, field.name) for field in descriptor.fields]
    plain = {}
    for field in descriptor.fields:
        if field.name not in without and (not field.has_presence or message.HasField(field.name)):
            with located(field.name):
                plain[field.name] = _extract_field(field, getattr(message, field.name))
    if text := plain.pop(_REST, ""):
        with located(_REST):
            rest = expect(strict_json.parse(text), dict)
            if again := rest.keys() & descriptor.fields_by_name.keys():
                raise HexTerrainError(f"{brief(min(again))} has a field of its own")
        plain |= rest
    return plain


def enum_number(field: Any, word: str) -> int:
    """The number of the value that plain data calls ``word``, as in "flat"."""
    return field.enum_type.values_by_name[_prefix(field) + word.upper()].number


def _prefix(field: Any) -> str:
    return field.enum_type.values_by_number[0].name.removesuffix("UNSPECIFIED")


def _fill_field(message: Any, field: Any, plain: Any) -> None:
    if not field.message_type:
        setattr(message, field.name, enum_number(field, plain) if field.enum_type else plain)
    elif field.has_presence:
        fill(getattr(message, field.name), plain)
    else:
        if inner := _NAMED.get(field.message_type.name):
            plain = [{"name": name, inner: member} for name, member in plain.items()]
        for item in plain:
            fill(getattr(message, field.name).add(), item)


def _extract_field(field: Any, value: Any) -> Any:
    if field.enum_type:
        if not value or value not in field.enum_type.values_by_number:
            raise HexTerrainError(f"{value} is not a known {field.enum_type.name}")
        return field.enum_type.values_by_number[value].name.removeprefix(_prefix(field)).lower()
    if not field.message_type:
        return value
    if field.has_presence:
        return extract(value)
    items = [extract(item) for item in value]
    if inner := _NAMED.get(field.message_type.name):
        by_name = {item["name"]: item.get(inner) for item in items}
        if len(by_name) < len(items):
            raise HexTerrainError("a name is given twice")
        return by_name
    return items
