"""Parses a Tiled map, tileset or template. XML is reshaped into the JSON form."""

import re
from typing import Any
from xml.parsers import expat

from ....model.errors import HexTerrainError
from ...document import strict_json
from ...text import decode
from .nodes import Node

MAX_DEPTH = 32
MAX_ELEMENTS = 1_000_000  # not counting those that stand for one cell each

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {"tile": "tiles", "chunk": "chunks", "property": "properties"}


def parse_document(data: bytes, encoding: str = "") -> Node:
    """The root, whose "type" says what the file is, if the file does."""
    declared = re.match(rb"""\s*<\?xml[^>]{0,99}encoding=["'](?!utf)([\w-]+)""", data, re.I)
    text = decode(data, encoding or (declared[1].decode() if declared else ""))
    if text.lstrip().startswith("<"):
        return Node(_Reshaper().parse(text))
    if not text.lstrip().startswith("{"):
        raise HexTerrainError("it is neither XML nor JSON, as Tiled's files are")
    return Node(strict_json.parse(text))


def is_tiled_json(text: str) -> bool:
    """Whether JSON is Tiled's and not this add-on's own."""
    if '"tilewidth"' not in text:
        return False
    plain = strict_json.parse(text)
    return isinstance(plain, dict) and "tilewidth" in plain and "cells" not in plain


class _Reshaper:
    def __init__(self) -> None:
        self.open: list[tuple[str, dict[str, Any], list[str]]] = []  # tag, fields, pieces of text
        self.root: dict[str, Any] = {}
        self.count = 0

    def parse(self, text: str) -> dict[str, Any]:
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = lambda piece: self.open[-1][2].append(piece)
        body = text.lstrip()
        try:
            parser.Parse(body.encode(errors="replace"), True)
        except expat.ExpatError as error:
            line = error.lineno + text.count("\n", 0, len(text) - len(body))
            cause = f"not valid XML ({expat.ErrorString(error.code)})"
            if re.search(r"^<{7} ", text, re.M):
                cause = "there is an unresolved merge conflict"
            elif self.open and f"</{self.open[0][0]}>" not in text:
                cause = "the file ends too soon; it may have been cut short"
            raise HexTerrainError(f"line {line}: {cause}") from None
        return self.root

    def _doctype(self, _name: Any, _system: Any, _public: Any, has_declarations: int) -> None:
        if has_declarations:  # old maps name an outside DTD, which is harmless and never read
            raise HexTerrainError("it declares XML entities or a DTD, which Tiled never writes")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open) >= MAX_DEPTH:
            raise HexTerrainError(f"it is nested more than {MAX_DEPTH} deep")
        self.open.append((tag, attributes, []))

    def _end(self, _tag: str) -> None:
        tag, fields, pieces = self.open.pop()
        if not self.open:
            self.root = {"class": fields.get("type"), **fields, "type": tag}
            return
        owner_tag, owner, _ = self.open[-1]
        if tag == "tile" and owner_tag in ("data", "chunk"):
            _append(owner, "data", fields.get("gid", "0"))
            return
        self.count += 1
        if self.count > MAX_ELEMENTS:
            raise HexTerrainError(f"it has more than the limit of {MAX_ELEMENTS:,} elements")
        _attach(tag, fields, "".join(pieces), owner_tag, owner)


def _attach(tag: str, fields: dict, text: str, owner_tag: str, owner: dict[str, Any]) -> None:
    """Put a finished element where the JSON form has it."""
    if tag in ("data", "chunk"):
        fields.setdefault("data", text)
    elif tag == "property":
        fields.setdefault("value", text)
    if tag in ("data", "properties"):
        owner.update(fields)
    elif tag == "image":
        owner["image"], owner["transparentcolor"] = fields.get("source"), fields.get("trans")
        owner["imagewidth"], owner["imageheight"] = fields.get("width"), fields.get("height")
        owner["imagedata"] = fields.get("data")
    elif tag in ("polygon", "polyline"):
        points = [point.partition(",") for point in str(fields.get("points", "")).split()]
        owner[tag] = [{"x": x, "y": y} for x, _, y in points]
    elif tag in _LAYER_TYPES:
        _append(owner, "layers", {**fields, "type": _LAYER_TYPES[tag]})
    elif tag in _LISTS or (tag in ("tileset", "object") and owner_tag != "template"):
        _append(owner, _LISTS.get(tag, f"{tag}s"), fields)
    else:
        owner.setdefault(tag, fields)


def _append(owner: dict[str, Any], key: str, item: Any) -> None:
    if not isinstance(owner.get(key), list):
        owner[key] = []
    owner[key].append(item)
