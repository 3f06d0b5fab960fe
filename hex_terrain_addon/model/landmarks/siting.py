"""What the ground allows of the stored landmarks. Both surfaces and the checks ask this."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..cells.landforms import STEEP_LANDFORMS
from ..cells.landmarks import HARBOUR, LANDMARK_NAMES, LIGHTHOUSE, MINE, SHIP
from ..grid.hexes import Cells
from ..paged_cells import PagedCells
from ..surroundings import Flags, Surroundings

_SOUTHWARD = np.array([0.1, 0, 0, 0.1, 0.3, 0.3])  # by direction: cameras mostly look north


def standing_landmarks(around: Surroundings) -> NDArray[np.uint8]:
    """(N,): each cell's landmark, or none if it cannot stand."""
    stored = around.read("landmark")[:, 6]
    return stored * ~np.any(list(_hindrances(around).values()), axis=0)


def unbuilt_landmarks(hex_map: PagedCells, cells: Cells) -> Iterator[tuple[tuple[int, int], str]]:
    """Each of (N, 2) cells whose landmark cannot stand, with a message that says why."""
    around = Surroundings.of(hex_map, cells)
    stored = around.read("landmark")[:, 6]
    unexplained = stored != 0
    for reason, holds in _hindrances(around).items():
        for index in np.flatnonzero(unexplained & holds):
            q, r = cells[index].tolist()
            yield (q, r), f"the {LANDMARK_NAMES[stored[index]]} at {(q, r)} is not built: {reason}"
        unexplained &= ~holds


def facings(around: Surroundings, luck: NDArray) -> NDArray[np.intp]:
    """(N,): the direction of each landmark's front. ``luck`` (N, 6), below 1, settles ties."""
    kinds, water = around.read("landmark")[:, 6:], _water_beside(around)
    openness = water + 0.4 * (np.roll(water, 1, axis=1) * 1 + np.roll(water, -1, axis=1))
    merit = np.select(
        [kinds == HARBOUR, kinds == LIGHTHOUSE, kinds == SHIP],
        [4 * _moorings(around) + openness, openness, openness + np.roll(water, 3, axis=1)],
        4 * around.roads + around.dry_edges * ~around.cliffs * ~around.walls,
    )
    heights = (around.landforms[:, :6] != 0) | (around.rise > 0)
    merit += (kinds == MINE) * (np.roll(heights, 3, axis=1) * 0.6 - heights)  # its back to the hill
    return (merit + 0.1 * luck + 0.5 * _SOUTHWARD).argmax(axis=1)


def _water_beside(around: Surroundings) -> Flags:
    return around.joined & around.submerged[:, :6]


def _moorings(around: Surroundings) -> Flags:
    """(N, 6): the water next door is at the cell's level or one step lower."""
    drop = around.read("elevation")[:, 6:].astype(np.int32) - around.read("water")[:, :6]
    return _water_beside(around) & (drop >= 0) & (drop <= 1)


def _hindrances(around: Surroundings) -> dict[str, Flags]:
    kinds, is_wet = around.read("landmark")[:, 6], around.submerged[:, 6]
    return {
        "it is under water": is_wet & (kinds != SHIP),
        "it is on dry land": ~is_wet & (kinds == SHIP),
        "a river runs through its cell": ~is_wet & around.rivers.any(axis=1),
        "it is on a mountain, a mesa or a volcano": np.isin(
            around.landforms[:, 6], STEEP_LANDFORMS
        ),
        "it has no sea or lake beside it, at its own level or one step lower": (
            (kinds == HARBOUR) & ~_moorings(around).any(axis=1)
        ),
    }
