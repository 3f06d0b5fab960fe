"""Puts a flat map together: the map, its frame and its legend."""

import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ...model.cells.borders import can_have_borders
from ...model.cells.layers import BUILT_IN_LAYERS, Layer
from ...model.errors import HexTerrainError
from ...model.grid.layout import SQRT3
from ...model.hexmap import HexMap
from ...model.names import fold
from ..options import BuildOptions
from . import ground, lines, texts
from .legend import Entry, legend, line, swatch
from .lettering import width_of
from .marks import INK, PAPER, Clipped, Mark, Points, Shape, Stamp, Text, box, mixed
from .scenery import peaks_of, scenery
from .survey import Survey

MAX_PRINTED_CELLS = 70_000
MAX_PRINTED_SPAN = 1_000  # columns or rows
_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": 25.4}
_HEX_SIZES = (2, 200)  # in millimetres
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")
_LEAST_WIDTH = 30  # of the legend, in its own units


@dataclass(frozen=True)
class Sheet:
    marks: list[Mark]  # of the map, from the bottom up
    numbers: list[Mark]  # of hexes
    lettering: list[Mark]  # over the numbers
    surround: list[Mark]  # the frame, the title and the legend
    map_bounds: Points  # (2, 2)
    bounds: Points
    millimetres: float  # in a cell size


def sheet_of(hex_map: HexMap, options: BuildOptions) -> Sheet:
    millimetres = hex_millimetres(options.hex_size) / SQRT3
    _check_size(hex_map)
    hidden = _hidden(hex_map, options.hide)
    survey, layer = Survey(hex_map, hidden), _border_layer(hex_map)
    peaks = peaks_of(survey)
    low, high = scenery(survey, peaks)
    starts, start_numbers = texts.starts(survey)
    drawn = {
        "Cliff": lines.cliffs(survey, peaks),
        "River": lines.rivers(survey),
        "Road": lines.roads(survey),
        "Wall": lines.walls(survey),
    }
    areas = [
        *ground.terrain(survey),
        ground.relief(survey),
        *(ground.realms(survey, layer, hex_map.borders.tint) if layer else ()),
        *drawn["Cliff"],
        *drawn["River"],
        *ground.water(survey),
    ]
    frontiers = ground.frontiers(survey, layer) if layer else []
    ways = Clipped(survey.rim, [*frontiers, *drawn["Road"], *drawn["Wall"]])
    marks: list[Mark] = [Clipped(survey.rim, areas), *lines.grid(survey), *low, ways, *high]
    sights = [stamp for stamp in [*high, *starts] if stamp.symbol != "houses"]
    labels = texts.names(survey, layer, sights) if options.labels else []

    sections = _sections(survey, layer, [*low, *high, *starts], [n for n in drawn if drawn[n]])
    if hidden.any():
        sections["Terrain"].append(swatch("Unexplored", PAPER))
    surround, bounds = _surround(survey.bounds, sections, options.title)
    numbers = texts.hex_numbers(survey, [*low, *high]) if options.hex_numbers else []
    lettering: list[Mark] = [*starts, *start_numbers, *labels]
    return Sheet(marks, numbers, lettering, surround, survey.bounds, bounds, millimetres)


def hex_millimetres(size: str) -> float:
    """Of a length such as "12mm" or "0.5in"."""
    found = re.fullmatch(r"(\d*[.,]?\d+) *(mm|cm|in)", size.strip().lower())
    if not found:
        raise HexTerrainError(
            f"the hex size must be a length such as 12mm or 1in, not {size!r:.40}"
        )
    millimetres, (least, most) = (
        float(found[1].replace(",", ".")) * _MILLIMETRES[found[2]],
        _HEX_SIZES,
    )
    if not least <= millimetres <= most:
        raise HexTerrainError(f"the hex size must be from {least}mm to {most}mm, not {size:.40}")
    return millimetres


def _check_size(hex_map: HexMap) -> None:
    if len(hex_map) > MAX_PRINTED_CELLS:
        raise HexTerrainError(
            f"{len(hex_map):,} cells is more than the limit of {MAX_PRINTED_CELLS:,} for a "
            "printed map: name a region"
        )
    if np.ptp(hex_map.layout.to_offset(hex_map.cells()), axis=0).max() >= MAX_PRINTED_SPAN:
        raise HexTerrainError(
            f"a printed map spans at most {MAX_PRINTED_SPAN:,} columns or rows: name a region"
        )


def _hidden(hex_map: HexMap, name: str) -> NDArray[np.bool_]:
    cells = hex_map.cells()
    if not name:
        return np.zeros(len(cells), bool)
    own = [
        each
        for each in hex_map.layers.values()
        if each not in BUILT_IN_LAYERS and not each.on_edges
    ]
    layer = next((each for each in own if fold(each.name) == fold(name)), None)
    if layer is None:
        names = ", ".join(each.name for each in own) or "none"
        raise HexTerrainError(
            f"cells are hidden by one of your own layers on cells, and {name!r} is not one; "
            f"the map has {names}"
        )
    hidden = hex_map.get(cells, layer.name) != layer.blank
    if hidden.all():
        raise HexTerrainError(f"the layer {layer.name} hides every cell")
    return hidden


def _border_layer(hex_map: HexMap) -> Layer | None:
    """The map's own choice, or else its realms."""
    realm = hex_map.layers.get("realm")
    return hex_map.borders.shown(hex_map.layers) or (
        realm if realm and can_have_borders(realm) else None
    )


def _sections(
    survey: Survey, layer: Layer | None, stamps: list[Stamp], drawn: list[str]
) -> dict[str, list[Entry]]:
    used = set(survey.layers["terrain"][~survey.wet].tolist())
    terrains = [
        swatch(t.name, ground.printed(t.color)) for t in survey.hex_map.palette if t.id in used
    ]
    if survey.wet.any():
        terrains.append(swatch("Water", ground.SEA_COLORS[1], ground.SHORE))
    strokes = {
        "Cliff": lines.cliff_strokes,
        "River": lines.river_strokes,
        "Road": lines.road_strokes,
        "Wall": lines.wall_strokes,
    }
    symbols = sorted({stamp.symbol.removesuffix(" 2") for stamp in stamps})
    features = [line(name, strokes[name]) for name in drawn]  # type: ignore[arg-type]
    sections = {
        "Terrain": terrains,
        "Features": features + [Entry(s.capitalize(), s) for s in symbols],
    }
    if layer:
        owners = set(survey.own(layer).tolist())
        sections.setdefault(layer.name[0].upper() + layer.name[1:], []).extend(
            swatch(choice.name, mixed(choice.color, PAPER, 0.7), choice.color, 0.14)
            for choice in layer.choices
            if choice.id in owners
        )
    return sections


def _surround(
    map_bounds: Points, sections: dict[str, list[Entry]], title: str
) -> tuple[list[Mark], Points]:
    """The marks round the map, and the bounds of the whole sheet."""
    (left, top), (right, bottom) = map_bounds.tolist()
    unit = max(max(right - left, 0.8 * (bottom - top)) / 78, 0.4)
    spare = max(_LEAST_WIDTH * unit - (right - left), 0) / 2
    left, right = left - spare, right + spare
    marks, bottom = legend(sections, left, bottom + 1.2 * unit, right - left, unit)
    if title := " ".join(_UNPRINTABLE.sub(" ", title).split()):
        text = Text(
            title,
            (left + right) / 2,
            top - 1.4 * unit,
            2.6 * unit,
            "bold",
            spacing=0.08,
        )
        marks.append(replace(text, size=text.size * min((right - left) / width_of(text), 1)))
        top -= 3.8 * unit
    for gap, width in ((1.0, 0.04), (1.35, 0.16)):
        gap *= unit
        marks.append(
            Shape([box(left - gap, top - gap, right + gap, bottom + gap)], "", INK, width * unit)
        )
    return marks, np.array([(left, top), (right, bottom)]) + 2.2 * unit * np.array([[-1], [1]])
