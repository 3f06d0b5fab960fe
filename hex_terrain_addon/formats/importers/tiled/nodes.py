"""One element of a Tiled file, shaped as in its JSON form, whose values are checked when read."""

import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ....model.errors import HexTerrainError
from ....model.limits import MAX_NAME_LENGTH
from ...messages import brief

_LARGEST = 2**32


@dataclass(frozen=True)
class Node:
    """XML holds every value as text, so numbers and flags may be given as text."""

    fields: dict[str, Any]

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def text(self, key: str, usual: str = "") -> str:
        value = self.fields[key] if key in self else usual
        if isinstance(value, dict | list):
            raise HexTerrainError(f"{key} must be text, not {brief(value)}")
        return str(value)

    def word(self, key: str, *allowed: str) -> str:
        """One of ``allowed``, of which the first is the usual."""
        word = self.text(key).strip().lower() or allowed[0]
        if word not in allowed:
            listed = ", ".join(filter(None, allowed))
            raise HexTerrainError(f"{key} must be one of {listed}, not {brief(word)}")
        return word

    def number(self, key: str, usual: float = 0, within: float = _LARGEST) -> float:
        value = self.fields[key] if key in self else usual
        with suppress(TypeError, ValueError, OverflowError):
            if abs(float(value)) <= within:
                return float(value)
        raise HexTerrainError(f"{key} must be a number within {within:.3g}, not {brief(value)}")

    def whole(self, key: str, usual: int = 0, least: int = -_LARGEST) -> int:
        number = self.number(key, usual)
        if not number.is_integer():
            raise HexTerrainError(f"{key} must be a whole number, not {number}")
        if number < least:
            raise HexTerrainError(f"{key} must be given, and be at least {least}")
        return int(number)

    def flag(self, key: str, usual: bool) -> bool:
        word = self.word(key, "", "1", "true", "0", "false")
        return word in ("1", "true") if word else usual

    def child(self, key: str) -> "Node":
        """An empty node if there is none."""
        return _node(self.fields[key] if key in self else {}, key)

    def children(self, key: str) -> list["Node"]:
        items = self.fields[key] if key in self else []
        if not isinstance(items, list):
            raise HexTerrainError(f"{key} must be a list, not {brief(items)}")
        return [_node(item, f"each of {key}") for item in items]

    @property
    def name(self) -> str:
        return as_name(self.text("name"))

    @property
    def class_name(self) -> str:
        """Of a tile or an object. Only Tiled 1.9 writes it as "class"."""
        return as_name(self.text("class") or self.text("type"))


def as_name(text: str) -> str:
    """Free text in a form that a terrain, a layer or an entity can be named by."""
    start = text.strip()[:MAX_NAME_LENGTH]
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in start).strip()


def _node(fields: Any, name: str) -> Node:
    if not isinstance(fields, dict):
        raise HexTerrainError(f"{name} must be an object, not {brief(fields)}")
    return Node(fields)
