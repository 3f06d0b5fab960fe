"""Frozen dataclasses to and from plain data, by their type annotations.

A field is text, a number, a boolean, such a dataclass, or a tuple of any of these. A field of any
other type is passed through, for its class to check.
"""

import dataclasses
from collections.abc import Collection
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from ...model.errors import HexTerrainError
from ...model.fields import Checked
from ..messages import brief, located

_TYPE_NAMES = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
}
_hints = cache(get_type_hints)


def to_plain(value: Any) -> Any:
    """Ready for ``json.dumps``."""
    if dataclasses.is_dataclass(value):
        # Left out, so that a map that uses nothing new is one that older releases read.
        unused = value.unused_additions() if isinstance(value, Checked) else ()
        names = (field.name for field in dataclasses.fields(value) if field.name not in unused)
        return {name: to_plain(getattr(value, name)) for name in names}
    return [to_plain(item) for item in value] if isinstance(value, tuple) else value


def from_plain(kind: Any, plain: Any) -> Any:
    """An instance of ``kind`` from data that is not trusted. Missing fields take their defaults."""
    if dataclasses.is_dataclass(kind) and isinstance(kind, type):
        fields = dataclasses.fields(kind)
        required = [f.name for f in fields if f.default is f.default_factory]
        values = {}
        for name, member in record(plain, required, [f.name for f in fields]).items():
            with located(name):
                values[name] = from_plain(_hints(kind)[name], member)
        return kind(**values)
    if get_origin(kind) is tuple:
        kinds = get_args(kind)
        if kinds[-1] is Ellipsis:
            kinds = kinds[:1] * len(expect(plain, list))
        if len(expect(plain, list)) != len(kinds):
            raise HexTerrainError(f"it must be a list of {len(kinds)}, not {brief(plain)}")
        items = []
        for number, (item_kind, item) in enumerate(zip(kinds, plain, strict=True), 1):
            with located(f"item {number:,}"):
                items.append(from_plain(item_kind, item))
        return tuple(items)
    if kind is float and type(plain) is int and abs(plain) < 1e300:
        return float(plain)
    return expect(plain, kind) if kind in _TYPE_NAMES else plain


def expect(plain: Any, kind: type, name: str = "it") -> Any:
    """``plain``, if it is of this type."""
    if type(plain) is not kind:
        raise HexTerrainError(f"{name} must be {_TYPE_NAMES[kind]}, not {brief(plain)}")
    return plain


def record(plain: Any, required: Collection[str] = (), optional: Collection[str] = ()) -> dict:
    """``plain``, if it is an object with these keys and no others."""
    for key in expect(plain, dict):
        if key not in required and key not in optional:
            raise HexTerrainError(f"{brief(key)} is unknown: a typo, or from a newer Hex Terrain")
    for key in required:
        if key not in plain:
            raise HexTerrainError(f"{brief(key)} is missing")
    return plain
