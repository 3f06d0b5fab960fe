"""A map's cells as a table: a header, then a row a cell."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from ...model.cells.layers import Layer
from ...model.cells.palette import Palette
from ...model.errors import HexTerrainError
from ...model.grid.hexes import Cells, sort_keys
from ...model.hexmap import HexMap
from ...model.notices import inform, warn
from ...model.settings import Settings
from ..document.columns import repeats, spelled_rows
from ..document.layer_codecs import escape_formula, value_to_text
from ..implied_links import river_masks, road_masks
from ..messages import counted
from ..options import AUTO, ImportOptions
from .coordinates import HEADER_TESTS, read_cells
from .csv_table import Table
from .notes import add_notes
from .sheet_layers import SheetLayers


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
    table = Table(text, HEADER_TESTS, options.columns)
    if not len(table):
        warn("the table has no rows, so the map has no cells")
    cells, orientation, coordinates = read_cells(table, options)
    hex_map = HexMap(settings=Settings(orientation=orientation))
    sheet = SheetLayers(hex_map, table, cells, coordinates)
    if options.repeats == AUTO:
        _check_repeats(table, cells, sheet)
        hex_map.add(cells, **sheet.values)
    else:
        _add_with_repeats(hex_map, table, cells, sheet, options.repeats)
    for name, flag in sheet.flags.items():
        _link_flagged(hex_map, name, flag)
    if sheet.notes:
        add_notes(hex_map, cells, sheet.notes)
    return hex_map


def _entry(layer: Layer, palette: Palette, value: float) -> str:
    return "," + _quoted(value_to_text(layer, value, palette))


def _quoted(text: str) -> str:
    # A semicolon too: some spreadsheets split there, which could start a formula.
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;]', text) else text


def _check_repeats(table: Table, cells: Cells, sheet: SheetLayers) -> None:
    again, first = repeats(cells)
    for name, column in sheet.values.items():
        if len(differing := np.nonzero(column[again] != column[first])[0]):
            row, earlier = again[differing[0]], first[differing[0]]
            raise HexTerrainError(
                f"line {table.line(row)}: cell {tuple(cells[row].tolist())} was given on line "
                f"{table.line(earlier)} with another {name}; give --repeats first or last"
            )
    if len(again):
        inform(f"{counted(len(again), 'row')} repeated an earlier one")


def _add_with_repeats(
    hex_map: HexMap, table: Table, cells: Cells, sheet: SheetLayers, winner: str
) -> None:
    """Each layer takes a cell's first or last entry that is not empty."""
    hex_map.add(cells)
    for name, values in sheet.values.items():
        rows = np.arange(len(cells))[:: -1 if winner == "last" else 1]
        if name in sheet.sources:
            filled = np.array([bool(e.strip()) for e in table.column(sheet.sources[name])], bool)
            rows = rows[filled[rows]]
        rows = rows[np.unique(sort_keys(cells[rows]), return_index=True)[1]]
        hex_map.set(cells[rows], **{name: values[rows]})
    if again := len(cells) - len(hex_map):
        inform(f"{counted(again, 'row')} named a cell again; its {winner} entries were taken")


def _link_flagged(hex_map: HexMap, name: str, flag: str) -> None:
    cells = hex_map.cells()
    cells = cells[hex_map.get(cells, flag)]
    heights = hex_map.get(cells, "elevation")
    hex_map.set(
        cells, **{name: road_masks(cells) if name == "road" else river_masks(cells, heights)}
    )
    inform(f"{flag} marks {counted(len(cells), 'cell')}, and {name}s join those that touch")
