"""The whole map as JSON that suits git: fixed order, a line a cell, and no blank values."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from ..model.layers import Layer
from ..model.limits import check_cell_count
from ..model.palette import Palette
from . import strict_json
from .columns import checked_coordinate, parsed_column, repeats, spelled_rows
from .header import header_from_plain, header_to_plain
from .layer_codecs import CODECS, value_from_plain, whole_from_plain
from .messages import brief
from .plain import expect

VERSION = 1

_one_line = partial(json.dumps, ensure_ascii=False)


def write_json(hex_map: HexMap) -> Iterator[str]:
    """The text of the file, in blocks."""
    yield "{\n"
    for key, plain in {"version": VERSION, **header_to_plain(hex_map), "entities": []}.items():
        yield f'  "{key}": {_laid_out(plain, "  ")},\n'
    yield '  "cells": ['
    cells = hex_map.cells()
    columns = [(cells[:, 0], ',\n    {{"q": {}'.format), (cells[:, 1], ', "r": {}'.format)]
    for name, values in hex_map.read(cells, hex_map.layers).items():
        columns.append((values, partial(_member, hex_map.layers[name], hex_map.palette)))
    columns.append((np.zeros(len(cells), bool), "}}".format))
    for number, block in enumerate(spelled_rows(columns)):
        yield block if number else block.removeprefix(",")
    yield "\n  ]\n}\n"


def read_json(text: str) -> HexMap:
    document = strict_json.parse(text)
    if type(document) is dict and ("tiledversion" in document or "tilesets" in document):
        raise HexTerrainError("it is a Tiled map, which this version cannot read")
    if type(document) is not dict or "version" not in document:
        raise HexTerrainError('it is not a Hex Terrain map: it has no "version"')
    version = expect(document.pop("version"), int, "version")
    if version > VERSION:
        raise HexTerrainError(
            f"it has format version {version}, and this Hex Terrain reads up to {VERSION}; "
            "update to a newer Hex Terrain"
        )
    if version not in _READERS:
        raise HexTerrainError(f"there is no format version {version}")
    return _READERS[version](document)


def _read_version_1(document: dict[str, Any]) -> HexMap:
    if "cells" not in document:
        raise HexTerrainError('it is not a Hex Terrain map: it has no "cells"')
    rows = expect(document.pop("cells"), list, "cells")
    if expect(document.pop("entities", []), list, "entities"):
        raise HexTerrainError("it has entities, which this version would lose; update Hex Terrain")
    hex_map = header_from_plain(document)
    _add_cells(hex_map, rows)
    return hex_map


_READERS: dict[int, Callable[[dict[str, Any]], HexMap]] = {1: _read_version_1}


def _laid_out(plain: Any, indent: str, in_list: bool = False) -> str:
    """A line for each member, except that an item of a list stays on one."""
    if in_list or not plain or not isinstance(plain, dict | list):
        return _one_line(plain)
    inner = indent + "  "
    if isinstance(plain, dict):
        ends, lines = "{}", [f"{_one_line(k)}: {_laid_out(v, inner)}" for k, v in plain.items()]
    else:
        ends, lines = "[]", [_laid_out(item, inner, in_list=True) for item in plain]
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{ends[1]}"


def _member(layer: Layer, palette: Palette, value: int) -> str:
    # A missing terrain would mean the palette's first, which reordering the palette changes.
    if value == layer.blank and layer.kind != "terrain" and layer.name != "elevation":
        return ""
    return f", {_one_line(layer.name)}: {_one_line(CODECS[layer.kind].to_plain(value, palette))}"


def _add_cells(hex_map: HexMap, rows: list[Any]) -> None:
    check_cell_count(len(rows))
    if set(map(type, rows)) - {dict}:
        for number, row in enumerate(rows, 1):
            expect(row, dict, f"cell number {number:,}")
    names = set(chain.from_iterable(rows))
    if unknown := names - {"q", "r", *hex_map.layers}:
        name = min(unknown)
        place = _place(rows, next(index for index, row in enumerate(rows) if name in row))
        raise HexTerrainError(f"{place}: there is no layer {brief(name)}")
    cells = np.stack([_column(rows, name, _coordinate) for name in "qr"], axis=-1).astype(np.int64)
    again, _ = repeats(cells)
    if len(again):
        raise HexTerrainError(f"{_place(rows, again[0])} is given twice")
    values = {
        name: _column(rows, name, partial(value_from_plain, layer, palette=hex_map.palette))
        for name, layer in hex_map.layers.items()
        if name in names or layer.kind == "terrain"
    }
    hex_map.add(cells, **values)


def _column(rows: list[dict], name: str, parse: Callable[[Any], int]) -> NDArray[np.int32]:
    def place(index: int) -> str:
        return f"{_place(rows, index)}, {name}"

    entries = list(map(dict.get, rows, repeat(name)))
    types = set(map(type, entries)) - {type(None)}
    if types <= {int, float, str} or types == {bool}:
        return parsed_column(entries, parse, place)
    # Lists cannot be keys of a dict, and true is the same key as 1.
    keys = list(map(repr, entries))
    by_key = dict(zip(keys, entries, strict=True))
    return parsed_column(keys, lambda key: parse(by_key[key]), place)


def _coordinate(plain: Any) -> int:
    if plain is None:
        raise HexTerrainError("it is missing")
    return checked_coordinate(whole_from_plain(plain))


def _place(rows: list[dict], index: int) -> str:
    q, r = rows[index].get("q"), rows[index].get("r")
    named = type(q) is int and type(r) is int
    return f"cell ({brief(q)}, {brief(r)})" if named else f"cell number {index + 1:,}"
