"""Tiled's custom properties, as plain values by name."""

import re
from dataclasses import dataclass

from ....model.entities.entity import Value
from ....model.errors import HexTerrainError
from ....model.names import fold
from ....model.notices import warn
from ...messages import located
from .nodes import Node, as_name

MAX_PROPERTIES = 1024  # of one tile, layer or object


@dataclass(frozen=True)
class Property:
    name: str
    type: str  # Tiled's: int, float, bool, color, string, file or object
    value: Value

    @property
    def text(self) -> str:
        return str(self.value).lower() if self.type == "bool" else str(self.value)


Properties = dict[str, Property]  # by folded name


def properties_of(node: Node, inherited: Properties | None = None) -> Properties:
    """The members of a property that is a class count as the node's own."""
    own: Properties = {}
    _gather(node, "", own)
    return (inherited or {}) | own


def _gather(owner: Node, path: str, found: Properties) -> None:
    entries = _entries(owner)
    classes = [entry for entry in entries if entry.text("type") in ("class", "list")]
    for entry in entries:
        if entry.name and entry.text("type") not in ("class", "list"):
            # A member whose name is taken, or is one like "0", goes by those that hold it too.
            is_clear = entry.name[0].isalpha() and fold(entry.name) not in found
            name = entry.name if is_clear else as_name(f"{path}{entry.name}")
            with located(f"property {name!r}"):
                found[fold(name)] = _property(name, entry)
            if len(found) > MAX_PROPERTIES:
                raise HexTerrainError(f"there are more than {MAX_PROPERTIES:,} properties")
    for entry in classes:
        members = entry.fields.get("properties") or entry.fields.get("value")
        if entry.text("type") == "list":
            warn(f"the property {entry.name!r} is a list, and was left out")
        elif not isinstance(members, str):
            _gather(Node({"properties": members}), f"{path}{entry.name}.", found)


def _entries(owner: Node) -> list[Node]:
    members = owner.fields.get("properties")
    if not isinstance(members, dict):
        return owner.children("properties")
    # The members of a class in JSON, and all properties before Tiled 1.2, have no stated type.
    types = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}
    return [
        Node({"name": name, "value": value, "type": types.get(type(value), "string")})
        for name, value in members.items()
    ]


def _property(name: str, entry: Node) -> Property:
    kind, text = entry.text("type", "string"), entry.text("value")
    if kind == "bool":
        return Property(name, kind, entry.flag("value", False))
    if kind in ("int", "object"):
        return Property(name, "int", entry.whole("value") if text else 0)
    if kind == "float":
        return Property(name, kind, entry.number("value", within=1e38) if text else 0.0)
    if kind == "color" or re.fullmatch(r"#[0-9a-fA-F]{8}", text):
        return Property(name, "color", text and f"#{text[-6:]}")  # Tiled's start with alpha
    return Property(name, "string", text)
