"""Finding a river's way downhill, and lowering the ground to let one through."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..model.cells.layers import NO_WATER
from ..model.cells.pages import PRESENT
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..model.noise import uniform
from .flood import among, on_rim, rings
from .links import Links
from .symmetry import Motion

_SEARCH_STEPS = 128  # how far a river looks across a plain for lower ground
_CARVING_DEPTHS = (0, 1, 2, 3, 4, 6, 8, 12, 16)


def course_from(hex_map: HexMap, spring: Cells, carve: bool = False) -> Cells:
    """(N, 2): the path from a spring to still water, another river, the rim or a hollow.

    With ``carve`` it leaves a hollow by a low pass, which ``carve_along`` can then cut through.
    """
    course = hex_map.layout.wrapped(spring).reshape(1, 2)
    while hex_map.contains(spring):
        stretches = (_stretch(hex_map, course, depth) for depth in _CARVING_DEPTHS)
        stretch = next(filter(len, islice(stretches, None if carve else 1)), None)
        if stretch is None:
            break
        descends = _levels(hex_map, stretch[-1]) < _levels(hex_map, course[-1])
        course = np.concatenate([course, stretch])
        if not descends or _is_mouth(hex_map, course[-1]):
            break
    return course


def carve_along(hex_map: HexMap, links: Links, motions: list[Motion]) -> None:
    """Lower dry ground until these river links, and those downstream, run level or downhill.

    A river that meets its own image under ``motions`` runs only one way there. The image is carved
    all the same, so that the ground stays symmetric.
    """
    while len(links):
        images = links.images(motions)
        links = images[
            images.stored_in(hex_map, "river") | images.reversed().stored_in(hex_map, "river")
        ]
        levels = _levels(hex_map, links.starts)
        ends = hex_map.read(links.ends, (PRESENT, "elevation", "water"))
        in_the_way = ends[PRESENT] & (ends["elevation"] > levels)
        in_the_way &= ends["water"] <= ends["elevation"]
        # Where two rivers reach one cell, the lower is written last and wins.
        chosen = np.flatnonzero(in_the_way)
        chosen = chosen[np.argsort(-levels[chosen])]
        cells, levels, water = links.ends[chosen], levels[chosen], ends["water"][chosen]
        hex_map.set(cells, elevation=levels, water=np.where(water > levels, NO_WATER, water))
        cells = hexes.unique(hex_map.layout.wrapped(cells))
        links = Links.out_of(cells, hex_map.get(cells, "river"))


def _levels(hex_map: HexMap, cells: Cells) -> NDArray[np.int16]:
    return np.maximum(*hex_map.read(cells, ("elevation", "water")).values())


def _is_mouth(hex_map: HexMap, cells: Cells) -> NDArray[np.bool_]:
    found = hex_map.read(cells, ("elevation", "water", "river"))
    return (found["water"] > found["elevation"]) | (found["river"] != 0)


def _stretch(hex_map: HexMap, course: Cells, depth: int) -> Cells:
    """The way on from a course's end to the nearest outlet, over ground ``depth`` higher."""
    level = int(_levels(hex_map, course[-1]))

    def passable(cells: Cells) -> NDArray[np.bool_]:
        allowed = level + depth * ~_is_mouth(hex_map, cells)
        low = _levels(hex_map, cells) <= allowed
        return hex_map.contains(cells) & low & ~among(cells, course)

    searched: list[Cells] = []
    to_rim = None
    for ring in islice(rings(hex_map.layout, course[-1], passable), 1, _SEARCH_STEPS):
        levels = _levels(hex_map, ring)
        outlets = (levels < level) | _is_mouth(hex_map, ring)
        if outlets.any():
            lowest = ring[outlets & (levels == levels[outlets].min())]
            return _way_back(hex_map, [*searched, lowest])
        if to_rim is None and (rim := on_rim(hex_map, ring)).any():
            to_rim = [*searched, ring[rim]]
        searched.append(ring)
    has_left = len(course) > 1 and on_rim(hex_map, course[-1])
    return _way_back(hex_map, to_rim) if to_rim and not has_left else course[:0]


def _way_back(hex_map: HexMap, searched: list[Cells]) -> Cells:
    """One cell of each ring, joined up: the lowest, with chance to make it meander."""
    way: list[Cells] = []
    for ring in reversed(searched):
        choices = ring[hex_map.layout.distance(ring, way[-1]) == 1] if way else ring
        chance = uniform(choices, hex_map.settings.seed, "river course")
        way.append(choices[(_levels(hex_map, choices) + chance).argmin()])
    return np.array(way[::-1])
