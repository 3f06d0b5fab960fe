"""A map's cells as a table: a header, then a row a cell."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import OPTIONAL_LAYERS, SIDE_COLUMN, STANDARD_LAYERS, Layer
from ...model.cells.palette import Palette
from ...model.errors import HexTerrainError
from ...model.grid.hexes import Cells
from ...model.grid.layout import Layout
from ...model.hexmap import HexMap
from ...model.limits import MAX_COORDINATE
from ...model.names import check_name, fold
from ...model.notices import inform, warn
from ...model.settings import Settings
from ..document.columns import checked_coordinate, parsed_column, repeats, spelled_rows
from ..document.layer_codecs import (
    NOTHING,
    escape_formula,
    unescape_formula,
    value_from_text,
    value_to_text,
    whole_from_text,
)
from ..fitting_layers import fitting_layer
from ..messages import brief, counted
from ..new_terrains import with_terrains
from ..options import AUTO, OFFSET_LAYOUTS, ImportOptions
from .csv_table import Table

_ALIASES = {"column": "col", "colour": "color"}
_COORDINATES = ("q", "r", "s", "col", "row")

_Sides = dict[int | None, int]  # the index of the column for each direction; None is the cell


def write_csv(hex_map: HexMap) -> Iterator[str]:
    """The text of the file, in blocks."""
    hex_map.require_finite("a CSV file")
    if hex_map.settings.wrap_columns:
        inform("CSV does not store that a map wraps: read this file with --wrap")
    if hex_map.settings.orientation != Settings().orientation:
        inform("CSV does not store the orientation: read this file with --orientation flat")
    layers = hex_map.layers.values()
    titles = ["q", "r", *(column for layer in layers for column in layer.columns)]
    names = [*titles, *(terrain.name for terrain in hex_map.palette)]
    names += [choice.name for layer in layers for choice in layer.choices]
    if not all(map(str.isascii, names)):
        yield "\ufeff"  # without it, Excel does not read UTF-8
    yield ",".join(_quoted(escape_formula(name)) for name in titles) + "\n"
    cells = hex_map.cells()
    columns = [(cells[:, 0], "{}".format), (cells[:, 1], ",{}".format)]
    for name, values in hex_map.read(cells, hex_map.layers).items():
        spell = partial(_entry, hex_map.layers[name], hex_map.palette)
        columns += [(side, spell) for side in np.atleast_2d(values.T)]
    yield from spelled_rows([*columns, (np.zeros(len(cells), bool), "\n".format)])


def read_csv(text: str, options: ImportOptions) -> HexMap:
    table = Table(text, _is_header, "q and r, or col and row")
    if not len(table):
        warn("the table has no rows, so the map has no cells")
    indices = _column_indices(table)
    cells, orientation = _read_cells(table, indices, options)
    hex_map = HexMap(settings=Settings(orientation=orientation))
    if "terrain" in indices:
        hex_map.palette = with_terrains(hex_map.palette, _terrain_names(table, indices["terrain"]))
    values = {}
    for name, sides in _layer_columns(table, indices):
        layer = _built_in_for(hex_map, table, name, sides)
        layer = layer or _add_layer_for(hex_map, table, name, sides)
        if layer:
            values[layer.name] = _read_layer(table, sides, layer, hex_map.palette)
    _check_repeats(table, cells, values)
    hex_map.add(cells, **values)
    return hex_map


def _entry(layer: Layer, palette: Palette, value: float) -> str:
    return "," + _quoted(value_to_text(layer, value, palette))


def _quoted(text: str) -> str:
    # A semicolon too: some spreadsheets split there, which could start a formula.
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;]', text) else text


def _is_header(names: list[str]) -> bool:
    keys = set(_keys(names))
    return keys >= {"q", "r"} or keys >= {"col", "row"}


def _keys(names: list[str]) -> list[str]:
    folded = [fold(name) for name in names]
    return [key if _ALIASES.get(key) in folded else _ALIASES.get(key, key) for key in folded]


def _column_indices(table: Table) -> dict[str, int]:
    indices: dict[str, int] = {}
    for index, key in enumerate(_keys(table.names)):
        if key in indices:
            raise HexTerrainError(f"two columns are named {brief(table.names[index])}")
        if key:
            indices[key] = index
        elif "".join(table.column(index)).strip():
            warn(f"column {index + 1} was left out: it has no name")
    return indices


def _place(table: Table, index: int, row: int) -> str:
    return f"line {table.line(row)}, column {table.names[index]}"


def _read_cells(table: Table, indices: dict[str, int], options: ImportOptions) -> tuple[Cells, str]:
    """(N, 2) cells, and the map's orientation."""

    def parse(text: str) -> int:
        return checked_coordinate(whole_from_text(text), 2 * MAX_COORDINATE)

    def read(*keys: str) -> Cells:
        columns = [
            parsed_column(table.column(indices[key]), parse, partial(_place, table, indices[key]))
            for key in keys
        ]
        return np.stack(columns, axis=-1).astype(np.int64)

    if not indices.keys() >= {"q", "r"}:
        return _from_offsets(read("col", "row"), table.title, options)
    cells = read("q", "r")
    if "s" in indices and len(wrong := np.flatnonzero(cells.sum(axis=1) + read("s")[:, 0])):
        raise HexTerrainError(f"line {table.line(wrong[0])}: q + r + s must be 0")
    return cells, options.orientation_or("pointy")


def _from_offsets(offsets: Cells, title: str, options: ImportOptions) -> tuple[Cells, str]:
    stated = [name for name in OFFSET_LAYOUTS if name in title.lower()]
    if options.offsets == AUTO and len(stated) != 1:
        raise HexTerrainError(
            "col and row do not say which cells are shifted: "
            f"give --offsets, one of {', '.join(OFFSET_LAYOUTS)}"
        )
    name = stated[0] if options.offsets == AUTO else options.offsets
    orientation = "pointy" if name.endswith("r") else "flat"
    if options.orientation_or(orientation) != orientation:
        raise HexTerrainError(f"{name} offsets are {orientation}-top, not {options.orientation}")
    # An even layout is the odd one, a row or a column further on.
    shift = np.array([name == "even-q", name == "even-r"], np.int64)
    return Layout(orientation).from_offset(offsets + shift) - shift, orientation


def _terrain_names(table: Table, index: int) -> list[str]:
    names = []

    def note(entry: str) -> int:
        if name := unescape_formula(entry.strip()):
            check_name(name, "a terrain")
            names.append(name)
        return 0

    parsed_column(table.column(index), note, partial(_place, table, index))
    return names


def _layer_columns(table: Table, indices: dict[str, int]) -> list[tuple[str, _Sides]]:
    """Each layer's name and columns. "border[0]" to "border[5]" are one layer, on edges."""
    built_in = {layer.name for layer in STANDARD_LAYERS}
    found: dict[tuple[str, bool], tuple[str, _Sides]] = {}
    for key, index in indices.items():
        if side := SIDE_COLUMN.fullmatch(table.names[index]):
            _, sides = found.setdefault((fold(side[1]), True), (side[1].strip(), {}))
            sides[int(side[2])] = index
        elif key not in _COORDINATES:
            found[key, False] = key if key in built_in else table.names[index], {None: index}
    return list(found.values())


def _read_layer(table: Table, sides: _Sides, layer: Layer, palette: Palette) -> NDArray:
    parse = partial(value_from_text, layer, palette=palette)
    columns = {
        side: parsed_column(table.column(index), parse, partial(_place, table, index))
        for side, index in sides.items()
    }
    if layer.kind in ("elevation", "integer", "float"):
        entries = {entry for index in sides.values() for entry in table.column(index)}
        if gaps := [entry for entry in entries if entry.strip().casefold() in NOTHING]:
            inform(f"{brief(min(gaps))} in column {brief(layer.name)} was read as 0")
    if not layer.on_edges:
        return columns[None]
    return np.stack([columns.get(d, np.full(len(table), layer.blank)) for d in range(6)], axis=-1)


def _built_in_for(hex_map: HexMap, table: Table, name: str, sides: _Sides) -> Layer | None:
    """A column with an optional layer's name is the user's own unless all its entries fit."""
    layer = hex_map.known_layers.get(fold(name)) if None in sides else None
    if layer not in OPTIONAL_LAYERS:
        return layer if layer in STANDARD_LAYERS else None
    try:
        _read_layer(table, sides, layer, hex_map.palette)
    except HexTerrainError as error:
        warn(f"{error}. So the column was not read as the built-in layer {layer.name}")
        return None
    return layer


def _add_layer_for(hex_map: HexMap, table: Table, name: str, sides: _Sides) -> Layer | None:
    """Give the map a layer for columns that it does not know, if any kind of layer fits."""
    entries = {entry for index in sides.values() for entry in table.column(index)}
    if not "".join(entries).strip():
        return None
    try:
        layer = fitting_layer(name, entries, "cells" if None in sides else "edges")
        hex_map.add_layer(layer)
    except HexTerrainError as error:
        warn(f"column {brief(name)} was left out: no kind of layer holds it ({error})")
        return None
    inform(f"column {brief(name)} became a layer on {layer.on}, of the kind {layer.kind}")
    return layer


def _check_repeats(table: Table, cells: Cells, values: dict[str, NDArray]) -> None:
    again, first = repeats(cells)
    for name, column in values.items():
        if len(differing := np.nonzero(column[again] != column[first])[0]):
            row, earlier = again[differing[0]], first[differing[0]]
            raise HexTerrainError(
                f"line {table.line(row)}: cell {tuple(cells[row].tolist())} was given on line "
                f"{table.line(earlier)} with another {name}"
            )
    if len(again):
        inform(f"{counted(len(again), 'row')} repeated an earlier one")
