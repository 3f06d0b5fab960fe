"""What is written on a flat map: labels, the numbers of starts, and those of hexes."""

import numpy as np

from ...editing.entities.labels import Label, labels_of
from ...model.cells.layers import Layer
from ...model.grid import hexes
from .lettering import Wish, placed
from .marks import INK, PAPER, Mark, Points, Shape, Stamp, Text, mixed
from .survey import Survey

_ORDER = ("place", "region", "river")  # in which they choose: a place's name can move the least
_RIVER_REACH = 3.2  # in cell sizes: the stretch of river that its name lies along


def names(survey: Survey, borders: Layer | None, sights: list[Stamp]) -> list[Text]:
    """The labels, clear of each other and of the ``sights``."""
    labels = sorted(labels_of(survey.hex_map), key=lambda label: _ORDER.index(label.kind))
    points = _on_page(survey, [label.position for label in labels])
    # Larger maps are seen from further away.
    scale = float(np.clip(np.sqrt(np.ptp(survey.bounds, axis=0).max() / 75), 0.6, 2))
    wishes, taken = [], [np.add((s.x, s.y), [[-0.65], [0.65]]) for s in sights]
    for label, point, is_shown in zip(labels, points, survey.shows(points), strict=True):
        if is_shown:
            wishes.append(_wish(survey, borders, label, point, scale * label.scale))
            if label.kind == "place":
                taken.append(point + 0.7 * wishes[-1].clearance * np.array([[-1], [1]]))
    return placed(wishes, survey.bounds, taken)


def _wish(survey: Survey, borders: Layer | None, label: Label, point: Points, scale: float) -> Wish:
    hex_map, cell, (x, y) = survey.hex_map, survey.plane.cells_at(point), point.tolist()
    angle = _upright(label.angle)
    if label.kind == "place":
        near = hexes.within(cell, 2)
        walled = survey.plane.centres(near[hex_map.get(near, "wall")])
        town = np.abs(walled[survey.shows(walled)] - point).max(initial=0)
        text = Text(label.text, x, y, 1.1 * scale, "bold", angle=angle, halo=PAPER)
        return Wish(text, float(town) + 0.95)
    if label.kind == "region":
        owner = int(hex_map.get(cell, borders.name)) if borders else 0
        color = mixed(borders.choice(owner).color, "#1d1512", 0.55) if borders and owner else INK
        return Wish(Text(label.text, x, y, 2.0 * scale, "bold", color, 0.14, angle, PAPER))
    course = _river_near(survey, point)
    if len(course) > 2 and not angle:
        east, south = np.linalg.svd(course - course.mean(axis=0))[2][0]
        angle, (x, y) = _upright(np.degrees(np.arctan2(-south, east))), course.mean(axis=0).tolist()
    text = Text(label.text, x, y, 1.0 * scale, "italic", "#1f5580", 0.05, angle, PAPER)
    return Wish(text, 0.6 * (len(course) > 2))


def _river_near(survey: Survey, point: Points) -> Points:
    around = survey.around
    banks = survey.plane.centres(survey.cells[(around.rivers | around.edge_rivers).any(axis=1)])
    away = np.hypot(*(banks - point).T)
    return banks[(away < 1.4 * _RIVER_REACH) & (away.min(initial=9) < 1)]


def _upright(degrees: float) -> float:
    return round(float((degrees + 90) % 180 - 90), 1)


def starts(survey: Survey) -> tuple[list[Stamp], list[Text]]:
    """A numbered disc for each spawn."""
    hex_map = survey.hex_map
    points = _on_page(survey, [e.position for e in hex_map.entities if hex_map.catalog.is_spawn(e)])
    numbered = [(n, *points[n - 1].tolist()) for n in np.flatnonzero(survey.shows(points)) + 1]
    numbers = [Text(str(n), x, y + 0.29, 0.88, "bold", PAPER) for n, x, y in numbered]
    return [Stamp("start", x, y) for _, x, y in numbered], numbers


def hex_numbers(survey: Survey, stamps: list[Stamp]) -> list[Mark]:
    """Column and then row, from 0101 at the top left. Among symbols, they get a pale ground."""
    offsets = survey.plane.layout.to_offset(survey.every_cell)
    offsets += 1 - offsets.min(axis=0)
    digits = max(len(str(offsets.max())), 2)
    places = survey.plane.centres(survey.every_cell) - (0, 0.46)
    busy = survey.plane.cells_at(np.reshape([(stamp.x, stamp.y) for stamp in stamps], (-1, 2)))
    is_busy = np.isin(hexes.sort_keys(survey.every_cell), hexes.sort_keys(busy))
    reach = np.array([(-0.1, 0), (0.1, 0)]) * digits - (0, 0.09)
    backing = Shape(
        places[is_busy, None] + reach, stroke=PAPER, width=0.3, opacity=0.6, closed=False
    )
    numbers = [
        Text(f"{column:0{digits}}{row:0{digits}}", x, y, 0.28, color="#524a44")
        for (column, row), (x, y) in zip(offsets.tolist(), places.tolist(), strict=True)
    ]
    return [backing, *numbers]


def _on_page(survey: Survey, positions: list) -> Points:
    """What was moved past the seam of a wrapping map comes back in on the other side."""
    layout, points = survey.hex_map.layout, np.reshape(positions, (-1, 3))[:, :2]
    if layout.wrap_columns:
        points = points - layout.laps(layout.to_cell(points))[:, None] * layout.to_world(
            layout.period
        )
    return points * (1, -1) / survey.hex_map.settings.cell_size
