"""A map's cells as a table: a header, then a row a cell."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..model.errors import HexTerrainError
from ..model.hexes import Cells
from ..model.hexmap import HexMap
from ..model.layers import Layer
from ..model.layout import Layout
from ..model.limits import MAX_COORDINATE
from ..model.names import check_name, fold
from ..model.notices import inform, warn
from ..model.palette import Palette
from ..model.settings import Settings
from .columns import checked_coordinate, parsed_column, repeats, spelled_rows
from .csv_table import Table
from .layer_codecs import CODECS, escape_formula, unescape_formula, value_from_text, whole_from_text
from .messages import brief, counted
from .new_terrains import with_terrains
from .options import AUTO, OFFSET_LAYOUTS, ImportOptions

_ALIASES = {"column": "col", "colour": "color"}
_COORDINATES = ("q", "r", "s", "col", "row")


def write_csv(hex_map: HexMap) -> Iterator[str]:
    """The text of the file, in blocks."""
    if hex_map.settings.orientation != Settings().orientation:
        inform("CSV does not store the orientation: read this file with --orientation flat")
    names = [*hex_map.layers, *(terrain.name for terrain in hex_map.palette)]
    if not all(map(str.isascii, names)):
        yield "\ufeff"  # without it, Excel does not read UTF-8
    yield ",".join(_quoted(escape_formula(name)) for name in ("q", "r", *hex_map.layers)) + "\n"
    cells = hex_map.cells()
    columns = [(cells[:, 0], "{}".format), (cells[:, 1], ",{}".format)]
    for name, values in hex_map.read(cells, hex_map.layers).items():
        columns.append((values, partial(_entry, hex_map.layers[name], hex_map.palette)))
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
    for key, index in indices.items():
        if key in hex_map.layers:
            values[key] = _read_layer(table, index, hex_map.layers[key], hex_map.palette)
        elif key not in _COORDINATES and (layer := _add_layer_for(hex_map, table, index)):
            values[layer.name] = _read_layer(table, index, layer, hex_map.palette)
    _check_repeats(table, cells, values)
    hex_map.add(cells, **values)
    return hex_map


def _entry(layer: Layer, palette: Palette, value: int) -> str:
    low, high = layer.limits
    return "," + _quoted(CODECS[layer.kind].to_text(value, palette) if low <= value <= high else "")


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


def _read_layer(table: Table, index: int, layer: Layer, palette: Palette) -> NDArray:
    parse = partial(value_from_text, layer, palette=palette)
    return parsed_column(table.column(index), parse, partial(_place, table, index))


def _add_layer_for(hex_map: HexMap, table: Table, index: int) -> Layer | None:
    """Give the map a layer for a column that it does not know, if any kind of layer fits."""
    name = table.names[index]
    entries = list(dict.fromkeys(map(str.strip, table.column(index))))
    if not any(entries):
        return None
    refusal = None
    for kind, codec in CODECS.items():
        if not (codec.looks_like and all(re.fullmatch(codec.looks_like, e) for e in entries)):
            continue
        try:
            layer = Layer(name, kind)
            for entry in entries:
                value_from_text(layer, entry, hex_map.palette)
            hex_map.add_layer(layer)
        except HexTerrainError as error:
            refusal = refusal or error
            continue
        inform(f"column {brief(name)} became a layer")
        return layer
    warn(f"column {brief(name)} was left out: no kind of layer holds it ({refusal or 'text'})")
    return None


def _check_repeats(table: Table, cells: Cells, values: dict[str, NDArray]) -> None:
    again, first = repeats(cells)
    for name, column in values.items():
        if len(differing := np.flatnonzero(column[again] != column[first])):
            row, earlier = again[differing[0]], first[differing[0]]
            raise HexTerrainError(
                f"line {table.line(row)}: cell {tuple(cells[row].tolist())} was given on line "
                f"{table.line(earlier)} with another {name}"
            )
    if len(again):
        inform(f"{counted(len(again), 'row')} repeated an earlier one")
