"""Maps of Battle for Wesnoth: rows of codes such as ``Gs^Fp``, inside a ring of scenery."""

import re

import numpy as np

from ....model.errors import HexTerrainError
from ....model.hexmap import HexMap
from ....model.limits import check_cell_count
from ...messages import brief, counted
from ...offsets import cells_at_offsets
from .legend import Legend
from .painting import add_names, add_starts, new_map, paint_codes, report

_CODE = re.compile(r"[\w/|\\]{0,4}(\^[\w/|\\]{1,4})?")
_OFF_MAP = "_off"


def read_wesnoth(text: str, own_legend: str) -> HexMap:
    check_cell_count(text.count(","))
    rows, border = _rows(text)
    inner = [row[border : len(row) - border] for row in rows[border : len(rows) - border]]
    if not inner or not inner[0]:
        raise HexTerrainError("it has nothing inside its border")
    entries = [entry for row in inner for entry in row]
    words = {entry: entry.split() for entry in set(entries)}  # the names of places, then the code
    places = np.stack(np.divmod(np.arange(len(entries)), len(inner[0]))[::-1], axis=-1)
    shown = [n for n, entry in enumerate(entries) if not words[entry][-1].startswith(_OFF_MAP)]
    cells = cells_at_offsets(places.astype(np.int64), "odd-q")

    hex_map = new_map("flat")
    codes = [words[entries[number]][-1] for number in shown]
    paint_codes(hex_map, cells[shown], codes, _parts, Legend("wesnoth", own_legend))
    named = [(name, cells[number]) for number in shown for name in words[entries[number]][:-1]]
    sides = [(int(name), cell) for name, cell in named if re.fullmatch(r"\d{1,9}", name)]
    sides.sort(key=lambda side: side[0])
    add_starts(hex_map, [(f"Side {side}", side, cell) for side, cell in sides])
    add_names(hex_map, [(name, cell, "place") for name, cell in named if not name.isdecimal()])
    left_out = {
        "the border ring": border,
        f"{counted(len(entries) - len(shown), 'cell')} marked as off the map": entries[
            len(shown) :
        ],
        "ornaments such as flowers and fences": any("^E" in code for code in set(codes)),
    }
    report(hex_map, "Battle for Wesnoth", left_out)
    return hex_map


def _parts(code: str) -> list[str]:
    base, mark, overlay = code.partition("^")
    return [base, mark + overlay]


def _rows(text: str) -> tuple[list[list[str]], int]:
    """Checked rows of entries, and the width of the border."""
    rows: list[list[str]] = []
    checked: set[str] = set()
    border = 1
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if header := re.fullmatch(r"border_size\s*=\s*([01])", line):
            border = int(header[1])
        if not line.strip(",") or line.startswith("#") or (not rows and "=" in line):
            continue
        row = line.rstrip(", \t").split(",")
        if rows and len(row) != len(rows[0]):
            raise HexTerrainError(
                f"line {number} has {counted(len(row), 'code')}, and the first row {len(rows[0]):,}"
            )
        for entry in set(row) - checked:
            if not entry.strip() or not _CODE.fullmatch(entry.split()[-1]):
                place = f"line {number}, column {row.index(entry) + 1}"
                raise HexTerrainError(f"{place}: {brief(entry)} is not a code like Gg or Gs^Fp")
        checked.update(row)
        rows.append(row)
    return rows, border
