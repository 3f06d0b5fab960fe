"""The whole map as JSON that suits git: fixed order, a line a cell, and no blank values."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import Layer
from ...model.cells.pages import PAGE_BITS
from ...model.cells.palette import Palette
from ...model.errors import HexTerrainError
from ...model.grid.hexes import Cells, unique
from ...model.hexmap import HexMap
from ...model.limits import check_cell_count, check_page_count
from ..document import strict_json
from ..document.columns import (
    Speller,
    as_records,
    checked_coordinate,
    parsed_column,
    repeats,
    spelled_rows,
)
from ..document.header import header_from_plain, header_to_plain
from ..document.layer_codecs import (
    directions_in,
    value_from_plain,
    value_to_plain,
    whole_from_plain,
)
from ..document.plain import expect
from ..document.release import Derived, derive
from ..document.versions import reader_of, version_for
from ..messages import brief, located

_one_line = partial(json.dumps, ensure_ascii=False)
_Members = list[tuple[NDArray, Speller]]  # a column for each member of a cell's line


def write_json(hex_map: HexMap, release: bool = False) -> Iterator[str]:
    """The text of the file, in blocks. A release also has what a game would have to derive."""
    if release:
        hex_map.require_finite("a release")
    yield "{\n"
    header = header_to_plain(hex_map)
    for entity in header["entities"]:
        if "components" in entity:  # spelled as it will be read, where 2.0 is 2
            entity["components"] = strict_json.parse(json.dumps(entity["components"]))
    for key, plain in {"version": version_for(hex_map), **header}.items():
        yield f'  "{key}": {_laid_out(plain, "  ")},\n'
    if hex_map.is_endless:
        edited = hex_map.edited_cells()
        remains = hex_map.contains(edited)
        yield from _cell_lines("erased", edited[~remains], [])
        yield ",\n"
        cells = edited[remains]
    else:
        cells = hex_map.cells()
    yield from _cell_lines("cells", cells, _layer_members(hex_map, cells))
    if release:
        yield ",\n"
        yield from _cell_lines("derived", cells, _derived_members(derive(hex_map, cells)))
    yield "\n}\n"


def read_json(text: str) -> HexMap:
    document = strict_json.parse(text)
    if type(document) is dict and ("tiledversion" in document or "tilesets" in document):
        raise HexTerrainError("it is a Tiled map, which this version cannot read")
    if type(document) is not dict or "version" not in document:
        raise HexTerrainError('it is not a Hex Terrain map: it has no "version"')
    document.pop("$schema", None)  # editors check a file that names its schema
    return reader_of(expect(document.pop("version"), int, "version"), _READERS)(document)


def _read_map(document: dict[str, Any]) -> HexMap:
    if "cells" not in document:
        raise HexTerrainError('it is not a Hex Terrain map: it has no "cells"')
    rows = expect(document.pop("cells"), list, "cells")
    document.pop("derived", None)
    erased = expect(document.pop("erased", []), list, "erased")
    hex_map = header_from_plain(document)
    entities = hex_map.entities
    with located("erased"):
        if erased and not hex_map.is_endless:
            raise HexTerrainError("only an endless map has erased cells")
        hex_map.remove(_named_cells(hex_map, erased, ())[0])
    _add_cells(hex_map, rows)
    hex_map.entities = entities  # the file has them on these cells already
    return hex_map


# Version 2 only adds layers and settings.
_READERS: dict[int, Callable[[dict[str, Any]], HexMap]] = {1: _read_map, 2: _read_map}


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


def _cell_lines(key: str, cells: Cells, members: _Members) -> Iterator[str]:
    yield f'  "{key}": ['
    place: _Members = [(cells[:, 0], ',\n    {{"q": {}'.format), (cells[:, 1], ', "r": {}'.format)]
    blocks = spelled_rows([*place, *members, (np.zeros(len(cells), bool), "}}".format)])
    for number, block in enumerate(blocks):
        yield block if number else block.removeprefix(",")
    yield "\n  ]"


def _layer_members(hex_map: HexMap, cells: Cells) -> _Members:
    members: _Members = []
    for name, values in hex_map.read(cells, hex_map.layers).items():
        layer = hex_map.layers[name]
        if layer.on_edges:
            members.append((as_records(values), partial(_sides_member, layer, hex_map.palette)))
        else:
            members.append((values, partial(_member, layer, hex_map.palette)))
    return members


def _derived_members(derived: Derived) -> _Members:
    def cost(before: str, after: str, value: float) -> str:
        return f"{before}{'null' if value == np.inf else float(f'{value:.12g}')}{after}"

    ends = [(', "costs": [', ""), *[(", ", "")] * 4, (", ", "]")]
    return [
        (derived.heights, lambda height: f', "height": {np.float32(height + 0.0)!s}'),
        (derived.can_stand, lambda flag: f', "can_stand": {_one_line(flag)}'),
        (derived.open_edges, lambda mask: f', "open_edges": {directions_in(mask)}'),
        *((side, partial(cost, *end)) for side, end in zip(derived.costs.T, ends, strict=True)),
    ]


def _member(layer: Layer, palette: Palette, value: float) -> str:
    # A missing terrain would mean the palette's first, which reordering the palette changes.
    if value == layer.blank and layer.kind != "terrain" and layer.name != "elevation":
        return ""
    return f", {_one_line(layer.name)}: {_one_line(value_to_plain(layer, value, palette))}"


def _sides_member(layer: Layer, palette: Palette, sides: tuple[float, ...]) -> str:
    if all(value == layer.blank for value in sides):
        return ""
    plain = [value_to_plain(layer, value, palette) for value in sides]
    return f", {_one_line(layer.name)}: {_one_line(plain)}"


def _parsed(layer: Layer, palette: Palette, plain: Any) -> float | list[float]:
    if not layer.on_edges:
        return value_from_plain(layer, plain, palette)
    sides = [None] * 6 if plain is None else plain
    if type(sides) is not list or len(sides) != 6:
        raise HexTerrainError(f"{brief(plain)} is not a list of six values, one for each edge")
    return [value_from_plain(layer, side, palette) for side in sides]


def _named_cells(hex_map: HexMap, rows: list[Any], layers: Iterable[str]) -> tuple[Cells, set[str]]:
    """The cell of each row, and the names of the members that rows have."""
    check_cell_count(len(rows))
    if set(map(type, rows)) - {dict}:
        for number, row in enumerate(rows, 1):
            expect(row, dict, f"cell number {number:,}")
    names = set(chain.from_iterable(rows))
    if unknown := names - {"q", "r", *layers}:
        name = min(unknown)
        place = _place(rows, next(index for index, row in enumerate(rows) if name in row))
        raise HexTerrainError(f"{place}: there is no layer {brief(name)}")
    cells = np.stack([_column(rows, name, _coordinate) for name in "qr"], axis=-1).astype(np.int64)
    again, _ = repeats(cells)
    if len(again):
        raise HexTerrainError(f"{_place(rows, again[0])} is given twice")
    hex_map.layout.check_within_wrap(cells)
    if hex_map.is_endless:
        check_page_count(len(unique(cells >> PAGE_BITS)), is_endless=True)
    return cells, names


def _add_cells(hex_map: HexMap, rows: list[Any]) -> None:
    cells, names = _named_cells(hex_map, rows, hex_map.known_layers)
    values = {
        name: _column(rows, name, partial(_parsed, layer, hex_map.palette))
        for name, layer in hex_map.known_layers.items()
        if name in names or layer.kind == "terrain" or hex_map.is_endless
    }
    hex_map.add(cells, **values)


def _column(rows: list[dict], name: str, parse: Callable[[Any], Any]) -> NDArray:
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
