"""A flat map as a PDF. One that is larger than the paper gets an overview, and then tiles."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pydyf  # type: ignore[import-untyped]

from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import inform, progress
from ..options import BuildOptions
from .lettering import width_of
from .marks import INK, PAPER, Mark, Points, Shape, Stamp, Text, box
from .pdf_marks import Painter
from .sheet import Sheet, sheet_of

MAX_PRINTED_PAGES = 400
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # all lengths here are millimetres
_MARGIN, _OVERLAP = 10.0, 10.0
_POINTS = 72 / 25.4
_GUIDE = "#a32c26"


@dataclass(frozen=True)
class _Tiling:
    paper: Points  # (2,)
    counts: tuple[int, int]  # across and down
    corner: Points  # of the first tile, on the map

    @property
    def window(self) -> Points:
        return self.paper - 2 * _MARGIN

    def corner_of(self, column: int, row: int) -> Points:
        return self.corner + (self.window - _OVERLAP) * (column, row)

    @property
    def tiles(self) -> list[tuple[int, int]]:
        return [(column, row) for row, column in product(*map(range, self.counts[::-1]))]


def write(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    sheet, document = sheet_of(hex_map, options), pydyf.PDF()
    painter, scale = Painter(document), sheet.millimetres
    papers = [np.array(PAPERS[options.paper]), np.array(PAPERS[options.paper][::-1])]
    size = np.ptp(sheet.bounds, axis=0)
    paper = max(papers, key=lambda paper: ((paper - 2 * _MARGIN) / size).min())
    fitted = float(((paper - 2 * _MARGIN) / size).min())
    backing = Shape([box(*sheet.bounds.ravel())], PAPER)
    if fitted >= scale:
        marks = [backing, *sheet.marks, *sheet.numbers, *sheet.lettering, *sheet.surround]
        _add_page(document, painter, paper, sheet.bounds.mean(axis=0), scale, marks, [])
    else:
        tiling = min((_tiling(sheet, each) for each in papers), key=lambda t: np.prod(t.counts))
        if (pages := int(np.prod(tiling.counts))) > MAX_PRINTED_PAGES:
            raise HexTerrainError(
                f"{pages:,} pages is more than the limit of {MAX_PRINTED_PAGES}: "
                "use a smaller hex size, or name a region"
            )
        marks = [
            backing,
            *sheet.marks,
            *_index(tiling, sheet, fitted),
            *sheet.lettering,
            *sheet.surround,
        ]
        _add_page(document, painter, paper, sheet.bounds.mean(axis=0), fitted, marks, [])
        _add_tiles(document, painter, sheet, tiling)
        inform(
            f"page 1 is an overview, and the map is {tiling.counts[0]} by {tiling.counts[1]} pages"
        )
    document.catalog["ViewerPreferences"] = pydyf.Dictionary({"PrintScaling": "/None"})
    with path.open("wb") as file:
        document.write(file)


def _tiling(sheet: Sheet, paper: Points) -> _Tiling:
    low, high = sheet.map_bounds * sheet.millimetres + [[-1], [1]]
    stride = paper - 2 * _MARGIN - _OVERLAP
    across, down = np.maximum(np.ceil((high - low - _OVERLAP) / stride), 1).astype(int).tolist()
    return _Tiling(paper, (across, down), (low + high - stride * (across, down) - _OVERLAP) / 2)


def _name(column: int, row: int) -> str:
    """As in a spreadsheet."""
    letters = chr(65 + column % 26)
    return f"{chr(64 + column // 26) if column >= 26 else ''}{letters}{row + 1}"


def _index(tiling: _Tiling, sheet: Sheet, fitted: float) -> list[Mark]:
    """Where each tile lies, for the overview. ``fitted`` is its millimetres in a cell size."""
    marks: list[Mark] = []
    for column, row in tiling.tiles:
        corners = [tiling.corner_of(column + n, row + n) + _OVERLAP / 2 for n in (0, 1)]
        low, high = (np.array(corners) / sheet.millimetres).clip(*sheet.map_bounds)
        marks.append(Shape([box(*low, *high)], "", _GUIDE, 0.1 / fitted, 0.3))
        x, y = low + np.array([3.2, 3.6]) / fitted
        marks.append(Text(_name(column, row), x, y, 2.8 / fitted, "bold", _GUIDE, halo=PAPER))
    return marks


def _add_tiles(document: Any, painter: Painter, sheet: Sheet, tiling: _Tiling) -> None:
    marks, scale = [*sheet.marks, *sheet.numbers, *sheet.lettering], sheet.millimetres
    extents = np.array([_extent(mark) for mark in marks])
    for column, row in progress(tiling.tiles, "Printing"):
        middle = (tiling.corner_of(column, row) + tiling.window / 2) / scale
        gaps = np.abs(extents[:, :2] - middle) - tiling.window / 2 / scale
        seen = [marks[index] for index in np.flatnonzero(gaps.max(axis=1) < extents[:, 2])]
        _add_page(
            document, painter, tiling.paper, middle, scale, seen, _guides(tiling, column, row)
        )


def _extent(mark: Mark) -> tuple[float, float, float]:
    """A point, and how far the mark reaches from it."""
    if isinstance(mark, Text):
        return mark.x, mark.y, width_of(mark) / 2 + mark.size
    return (mark.x, mark.y, 1.2 * mark.scale) if isinstance(mark, Stamp) else (0, 0, np.inf)


def _guides(tiling: _Tiling, column: int, row: int) -> list[Mark]:
    """The page's name, its neighbours' names, and marks in the middle of each overlap."""
    (width, height), (across, down) = tiling.paper.tolist(), tiling.counts
    cut, ticks = _MARGIN + _OVERLAP / 2, []
    caption = (
        f"{_name(column, row)}   Print at 100%. Cut between the marks, and join the pages there."
    )
    marks: list[Mark] = [Text(caption, cut + 56, height - 5.5, 2.8)]
    for step, x, y in ((-1, cut, cut), (1, width - cut, height - cut)):
        if 0 <= column + step < across:
            ticks += [[(x, end - 4), (x, end + 4)] for end in (_MARGIN - 1, height - _MARGIN + 1)]
            beside = _name(column + step, row)
            marks.append(Text(beside, x + step * 8.5, height / 2, 3, "bold", _GUIDE))
        if 0 <= row + step < down:
            ticks += [[(end - 4, y), (end + 4, y)] for end in (_MARGIN - 1, width - _MARGIN + 1)]
            beside = _name(column, row + step)
            marks.append(Text(beside, width * 0.75, y + step * 8 + 1, 3, "bold", _GUIDE))
    return [*marks, Shape(np.array(ticks), "", INK, 0.2, closed=False)]


def _add_page(
    document: Any,
    painter: Painter,
    paper: Points,
    middle: Points,
    scale: float,
    marks: list[Mark],
    guides: list[Mark],
) -> None:
    """``marks`` are in cell sizes, centred on ``middle``. ``guides`` are in millimetres."""
    (width, height), (x, y) = paper, paper / 2 - middle * scale
    commands = [
        f"{_POINTS:.6f} 0 0 {-_POINTS:.6f} 0 {height * _POINTS:.3f} cm",
        f"q {_MARGIN} {_MARGIN} {width - 2 * _MARGIN:.2f} {height - 2 * _MARGIN:.2f} re W n",
        f"{scale:.6f} 0 0 {scale:.6f} {x:.3f} {y:.3f} cm",
        painter.commands(marks),
        "Q",
        painter.commands(guides),
    ]
    document.add_object(content := pydyf.Stream(commands, compress=True))
    page = {
        "Type": "/Page",
        "Parent": document.pages.reference,
        "MediaBox": pydyf.Array([0, 0, *(paper * _POINTS).round(2).tolist()]),
        "Contents": content.reference,
        "Resources": painter.resources,
    }
    document.add_page(pydyf.Dictionary(page))
