"""Maps of Text Mapper: lines such as ``0304 forest tower "Name"`` and ``0101-0302 river``."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from ....model.errors import HexTerrainError
from ....model.grid import hexes
from ....model.grid.hexes import Cells
from ....model.hexmap import HexMap
from ....model.notices import warn
from ...messages import brief
from ...offsets import cells_at_offsets, orientation_of
from .legend import Legend
from .painting import LAND, add_names, new_map, paint_codes, report

MAX_LINE_STEPS = 500_000  # of all roads and rivers together

_LONGEST_LINE = 20_000  # characters of a hex's description
_POINT = r"(?:(-?\d{2,6})\.(-?\d{2,6})(?:\.(\d\d+))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_NEXT_POINT = re.compile(rf"{_POINT}(?:-|$)")
_QUOTED = re.compile(r'(?:\b([a-z]{1,30})=)?["“]([^"“”]*)["”](?:\s*\d+\b)?(?:\s*[a-z]+\([^()]*\))*')
_FILL = re.compile(r"""(\S+)\s+attributes\s.*?\bfill=["']#([0-9a-fA-F]{6})\b""")
_ROADS, _RIVERS = ("road", "trail", "path", "highway"), ("river", "stream")

Place = tuple[int, int]


@dataclass
class _Drawing:
    words: dict[Place, list[str]] = field(default_factory=dict)
    names: list[tuple[str, Place]] = field(default_factory=list)
    lines: list[tuple[str, list[Place], str]] = field(default_factory=list)  # kind, points, name
    colors: dict[str, int] = field(default_factory=dict)
    left_out: Counter[str] = field(default_factory=Counter)
    options: set[str] = field(default_factory=set)  # of Obsidian's Text Mapper

    @property
    def layout(self) -> str:
        shifted = "odd" if "swap-even-odd" in self.options else "even"
        return f"{shifted}-{'r' if 'horizontal' in self.options else 'q'}"

    def cells(self, places: list[Place]) -> Cells:
        return cells_at_offsets(hexes.as_cells(places), self.layout)


def read_text_mapper(text: str, own_legend: str) -> HexMap:
    drawing, legend = _parse(text), Legend("words", own_legend)
    if not drawing.words:
        raise HexTerrainError("it describes no hex")
    hex_map = new_map(orientation_of(drawing.layout))
    codes = [" ".join(words) for words in drawing.words.values()]
    cells = drawing.cells(list(drawing.words))
    paint_codes(hex_map, cells, codes, lambda c: known_words(c, legend), legend, drawing.colors)
    named = drawing.cells([place for _, place in drawing.names])
    names = [(text, cell, "place") for (text, _), cell in zip(drawing.names, named, strict=True)]
    add_names(hex_map, names + _draw_lines(hex_map, drawing))
    left_out = {f"{what} ({count:,})": True for what, count in drawing.left_out.items()}
    report(hex_map, "Text Mapper", left_out)
    return hex_map


def known_words(code: str, legend: Legend) -> list[str]:
    """A word like ``fir-hill`` counts as its parts, if the legend has those and not the whole."""
    found: list[str] = []
    for word in code.split():
        parts = re.split("[-_]", word)
        is_compound = legend.meaning(word) is None and None not in map(legend.meaning, parts)
        found += parts if is_compound else [word]
    return found


def _parse(text: str) -> _Drawing:
    drawing = _Drawing()
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not re.match(r"-?\d", line):
            if fill := _FILL.match(line[:_LONGEST_LINE]):
                drawing.colors[fill[1]] = int(fill[2], 16)
            elif option := re.match(r"option\s+(horizontal|swap-even-odd)\b", line):
                drawing.options.add(option[1])
            elif line and not line.startswith(("#", "```")):
                is_include = line.startswith("include")
                drawing.left_out["included files" if is_include else "drawing instructions"] += 1
            continue
        first, *others = line.split(maxsplit=1)
        rest, points = "".join(others), _points(first)
        if not points or len(rest) > _LONGEST_LINE:
            warn_once = not drawing.left_out["lines that make no sense"]
            drawing.left_out["lines that make no sense"] += 1
            if warn_once:
                warn(f"line {number} is neither a hex nor a line, and was left out: {brief(line)}")
            continue
        if any(level for _, level in points):
            drawing.left_out["hexes and lines of other levels"] += 1
            continue
        places = [place for place, _ in points]
        labels = (label for tag, label in _QUOTED.findall(rest) if tag in ("", "name"))
        names = [label.rpartition("|")[2] for label in labels]  # a link may come first
        words = _QUOTED.sub(" ", rest).partition("#")[0].split()
        if len(places) > 1:
            drawing.lines.append(("".join(words[:1]).lower(), places, "".join(names[:1])))
        else:
            drawing.words.setdefault(places[0], []).extend(words)
            drawing.names += [(name, places[0]) for name in names]
    return drawing


def _points(word: str) -> list[tuple[Place, bool]]:
    """Each point, and whether it is on another level. None at all, if any cannot be read."""
    points, start = [], 0
    while start < len(word):
        if not (found := _NEXT_POINT.match(word, start)):
            return []
        x, y, level = found.groups()[:3] if found[1] else found.groups()[3:]
        points.append(((int(x), int(y)), bool(level and level.strip("0"))))
        start = found.end()
    return points


def _draw_lines(hex_map: HexMap, drawing: _Drawing) -> list[tuple[str, Cells, str]]:
    """Returns their names."""
    steps: dict[str, list[Cells]] = {"road": [], "river": []}
    names, total = [], 0
    for kind, places, name in drawing.lines:
        word = kind.removeprefix("apoc-")
        layer = "road" if word.startswith(_ROADS) else "river" if word.startswith(_RIVERS) else ""
        if not layer:
            drawing.left_out[f"lines of {brief(kind)}"] += 1
            continue
        points = drawing.cells(places)
        total += int(hexes.distance(points[:-1], points[1:]).sum())
        if total > MAX_LINE_STEPS:
            raise HexTerrainError(
                f"its lines are longer than the limit of {MAX_LINE_STEPS:,} hexes"
            )
        path = drawing.cells(_walk(places, drawing.layout))
        shown = path[hex_map.contains(path)]
        if not len(shown):
            drawing.left_out["lines that cross no hex"] += 1
            continue
        first, last = hex_map.get(shown[[0, -1]], "elevation")
        path = path[::-1] if first < last else path  # a river may be drawn from its mouth
        steps[layer].append(np.stack([path[:-1], path[1:]], axis=1))
        names.append((name, shown[len(shown) // 2], "river" if layer == "river" else "place"))
    if steps["road"]:
        pairs = np.concatenate(steps["road"])
        _set_directions(hex_map, "road", np.concatenate([pairs, pairs[:, ::-1]]))
    if steps["river"]:
        pairs = np.concatenate(steps["river"])
        _set_directions(hex_map, "river", pairs)
        cells = hexes.unique(pairs.reshape(-1, 2))  # it cuts through hills, so as never to climb
        hex_map.set(cells, elevation=hex_map.get(cells, "elevation").clip(max=LAND))
    return names


def _walk(points: list[Place], layout: str) -> list[Place]:
    """Text Mapper draws no straight line: each step is to the neighbour whose column and row are
    nearest to the next point's. Of two that are as near, the first clockwise from north-west wins.
    """
    by_rows = layout.endswith("r")  # which then do what columns otherwise do
    targets = [(y, x) for x, y in points] if by_rows else points
    path = targets[:1]
    for target in targets:
        while path[-1] != target:
            x, y = path[-1]
            upper = y - (x % 2 != layout.startswith("odd"))  # the row to its north-west
            around = [(x - 1, upper), (x, y - 1), (x + 1, upper)]
            around += [(x + 1, upper + 1), (x, y + 1), (x - 1, upper + 1)]
            path.append(min(around, key=partial(math.dist, target)))
    return [(y, x) for x, y in path] if by_rows else path


def _set_directions(hex_map: HexMap, layer: str, pairs: Cells) -> None:
    """From (N, 2, 2) steps, each from a cell to its neighbour."""
    for way, step in enumerate(hexes.DIRECTIONS):
        cells = pairs[(pairs[:, 1] - pairs[:, 0] == step).all(axis=1), 0]
        hex_map.set(cells, **{layer: hex_map.get(cells, layer) | 1 << way})
