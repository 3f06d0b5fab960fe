"""Finds which cell each row of a table is about."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from ...model.errors import HexTerrainError
from ...model.grid.hexes import Cells
from ...model.limits import MAX_COORDINATE
from ...model.names import fold
from ...model.notices import inform
from ..document.columns import checked_coordinate, parsed_column
from ..document.layer_codecs import whole_from_text
from ..messages import brief
from ..offsets import OFFSET_LAYOUTS, cells_at_offsets, orientation_of
from ..options import AUTO, ImportOptions
from .csv_table import Table

_HEX_NUMBER = re.compile(r"(hex|hexagon|coord|coordinate|cell)s?[ _-]*(#|no\.?|nr\.?|number|id|)")
_TWO_PARTS = re.compile(r"[(\[]?(-?\d{1,7}) *[-.,:;/ x_] *(-?\d{1,7})[)\]]?")
_FEWEST_IN_RECTANGLE = 100


def _named(*choices: tuple[str, ...]) -> Callable[[list[str]], tuple[str, ...]]:
    def find(names: list[str]) -> tuple[str, ...]:
        keys = set(map(fold, names))
        return next((choice for choice in choices if keys.issuperset(choice)), ())

    return find


def _hex_number(names: list[str]) -> tuple[str, ...]:
    return tuple(filter(_HEX_NUMBER.fullmatch, map(fold, names)))[:1]


# Each gives the columns of a header that hold coordinates. The surest come first.
HEADER_TESTS = (
    _named(("q", "r", "s"), ("q", "r"), ("col", "row"), ("column", "row")),
    _named(("x", "y"), ("hex x", "hex y"), ("hex_x", "hex_y"), ("col_index", "row_index")),
    _hex_number,
)


def read_cells(table: Table, options: ImportOptions) -> tuple[Cells, str, tuple[str, ...]]:
    """(N, 2) cells, the map's orientation, and the columns that said so."""
    keys = next(found for test in HEADER_TESTS if (found := test(table.names)))
    numbers = _hex_numbers(table, keys[0]) if len(keys) == 1 else _whole_numbers(table, keys)
    layout = options.offsets
    if len(keys) == 3:
        if len(wrong := np.flatnonzero(numbers.sum(axis=1))):
            raise HexTerrainError(f"line {table.line(wrong[0])}: q + r + s must be 0")
        if layout in OFFSET_LAYOUTS:
            raise HexTerrainError("q, r and s are cube coordinates, so --offsets cannot apply")
    if layout == AUTO and keys == ("x", "y") and _are_cubes(table, numbers):
        return _whole_numbers(table, ("x", "z")), options.orientation_or("pointy"), (*keys, "z")
    if layout == AUTO and keys[0] == "q":
        layout = "axial"
        _mention_rectangle(numbers)
    elif layout == AUTO:
        layout = _stated_layout(table, keys)
    if layout == "axial":
        return numbers[:, :2], options.orientation_or("pointy"), keys
    orientation = orientation_of(layout)
    if options.orientation_or(orientation) != orientation:
        raise HexTerrainError(f"{layout} offsets are {orientation}-top, not {options.orientation}")
    return cells_at_offsets(numbers, layout), orientation, keys


def _whole_numbers(table: Table, keys: tuple[str, ...]) -> Cells:
    def parse(text: str) -> int:
        return checked_coordinate(whole_from_text(text), 2 * MAX_COORDINATE)

    indices = [table.indices[key] for key in keys]
    columns = [parsed_column(table.column(i), parse, partial(table.place, i)) for i in indices]
    return np.stack(columns, axis=-1).astype(np.int64)


def _hex_numbers(table: Table, key: str) -> Cells:
    """Column and row from "0304" or "03.04". A spreadsheet may have dropped the outer zeros."""
    index = table.indices[key]
    entries = [entry.strip().lstrip("'#").strip('="') for entry in table.column(index)]
    longest = max((len(entry) for entry in entries if entry.isdecimal()), default=0)
    digits = max((longest + 1) // 2, 2)
    are_decimals = any(re.fullmatch(r"\d+[.,]0\d", entry) for entry in entries)

    def parse(entry: str) -> tuple[int, int]:
        if re.fullmatch(r"\d{1,12}", entry):
            return divmod(int(entry), 10**digits)
        if parts := _TWO_PARTS.fullmatch(entry):
            return int(parts[1]), int(parts[2].ljust(2, "0") if are_decimals else parts[2])
        raise HexTerrainError(f"{brief(entry)} is not a hex number like 0304 or 03.04")

    if not entries:
        return np.empty((0, 2), np.int64)
    return parsed_column(entries, parse, partial(table.place, index)).astype(np.int64)


def _are_cubes(table: Table, x_and_y: Cells) -> bool:
    try:
        z = _whole_numbers(table, ("z",))[:, 0]
    except (KeyError, HexTerrainError):
        return False
    return bool(z.any()) and not (x_and_y.sum(axis=1) + z).any()


def _stated_layout(table: Table, keys: tuple[str, ...]) -> str:
    stated = [name for name in OFFSET_LAYOUTS if name in table.title.lower()]
    if len(stated) != 1:
        subject = " and ".join(keys) if len(keys) > 1 else "hex numbers"
        raise HexTerrainError(
            f"{subject} do not say which cells are shifted: give --offsets, one of "
            f"{', '.join(OFFSET_LAYOUTS)} or axial. Most maps that start at 0101 are even-q"
        )
    return stated[0]


def _mention_rectangle(cells: Cells) -> None:
    if len(cells) >= _FEWEST_IN_RECTANGLE and len(cells) == (np.ptp(cells, axis=0) + 1).prod():
        inform(
            "q and r were read as axial, which makes this map a parallelogram; "
            "if they are columns and rows, give --offsets"
        )
