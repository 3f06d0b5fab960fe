"""The key under a flat map. It lists only what the map shows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from .lettering import width_of
from .marks import INK, Mark, Shape, Stamp, Text, box

_ROW, _SAMPLE, _LETTERS = 1.55, 2.3, 0.9  # in the legend's own units
_MOST_ENTRIES, _LONGEST_NAME = 60, 28  # of a section


@dataclass(frozen=True)
class Entry:
    name: str
    sample: list[Shape] | str  # shapes round (0, 0), or a symbol


def swatch(name: str, fill: str, stroke: str = INK, width: float = 0.03) -> Entry:
    return Entry(name, [Shape([box(-0.7, -0.45, 0.7, 0.45)], fill, stroke, width)])


def line(name: str, strokes: Callable[[np.ndarray], list[Shape]]) -> Entry:
    return Entry(name, strokes(np.array([[(-0.7, 0.1), (0, -0.1)], [(0, -0.1), (0.7, 0.1)]])))


def legend(
    sections: dict[str, list[Entry]], left: float, top: float, width: float, unit: float
) -> tuple[list[Mark], float]:
    """The marks, and the y at which they end. Each section is a heading and rows of entries."""
    marks: list[Mark] = []
    y = top
    sections = {
        _cut(heading): _shortened(entries) for heading, entries in sections.items() if entries
    }
    size = _LETTERS * unit
    indent = _widest(sections, size, "bold") + 1.2 * unit
    names = (entry.name for entries in sections.values() for entry in entries)
    column = _widest(names, size, "regular") + (_SAMPLE + 0.8) * unit
    columns = max(int((width - indent) / column), 1)
    column = max(column, (width - indent) / columns)
    for heading, entries in sections.items():
        marks.append(
            Shape([np.array([(left, y), (left + width, y)])], "", INK, 0.03 * unit, 0.5, False)
        )
        y += 0.25 * unit
        marks.append(_from_left(Text(heading, left, y + 1.07 * unit, size, "bold")))
        for number, entry in enumerate(entries):
            x = left + indent + number % columns * column + 0.8 * unit
            middle = y + (number // columns + 0.5) * _ROW * unit
            marks += _sample(entry, x, middle, unit)
            marks.append(_from_left(Text(entry.name, x + 1.2 * unit, middle + 0.3 * unit, size)))
        y += (-(-len(entries) // columns) * _ROW + 0.25) * unit
    return marks, y


def _sample(entry: Entry, x: float, y: float, unit: float) -> list[Mark]:
    if isinstance(entry.sample, str):
        return [Stamp(entry.sample, x, y + 0.1 * unit, 0.8 * unit)]
    return [
        replace(shape, lines=[p * unit + (x, y) for p in shape.lines], width=shape.width * unit)
        for shape in entry.sample
    ]


def _shortened(entries: list[Entry]) -> list[Entry]:
    more = [Entry(f"and {len(entries) - _MOST_ENTRIES} more", [])] * (len(entries) > _MOST_ENTRIES)
    return [replace(entry, name=_cut(entry.name)) for entry in entries[:_MOST_ENTRIES]] + more


def _cut(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _widest(names: Iterable[str], size: float, face: str) -> float:
    return max((width_of(Text(name, 0, 0, size, face)) for name in names), default=0)


def _from_left(text: Text) -> Text:
    return replace(text, x=text.x + width_of(text) / 2)
