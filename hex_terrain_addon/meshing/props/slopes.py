"""Props on landforms: each stands on the very triangle under its spot, unless that is too steep."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...model.cells.landforms import VOLCANO
from ...model.grid.hexes import pack_directions
from ..stepped.pieces.landform_tops import draw_core, draw_strip
from ..stepped.pieces.tops import draw_pass, top_cases
from ..stepped.plan import Site
from ..stepped.points import Face
from .spots import Pattern

_STEEPEST = {"farms": 0.2, "buildings": 0.45}  # rise over run; by layer
_STEEPEST_FOR_OTHERS = 1.1
_TREE_LINE = 0.5  # above a cell's top, in cell sizes at a relief of 1: higher up is rock
_SUNK = 0.3  # of what the ground falls within a footprint, so that nothing overhangs


def footing_on_landforms(
    site: Site, pattern: Pattern, cells: NDArray, spots: NDArray, layer: str, footprint: float
) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """For N props in cells with a landform: (N, 4) positions in grid steps, and which can stand."""
    settings, count = site.settings, len(site.batch.cells)
    cases = np.zeros((count, 4), np.intp)
    for column, values in enumerate(
        (*top_cases(site), pack_directions(site.batch.surroundings.roads))
    ):
        cases[:, column] = values
    distinct, which = np.unique(cases[cells] @ (1 << 18, 1 << 12, 1 << 6, 1), return_inverse=True)
    tables = [
        _under(pattern, *(c >> shift & 63 for shift in (18, 12, 6, 0))) for c in distinct.tolist()
    ]
    anchors, weights, shares = (
        np.stack(column)[which, spots] for column in zip(*tables, strict=True)
    )

    centres = site.sculpted[0, cells]
    terms = (site.sculpted[anchors, cells[:, None, None]] - centres[:, None, None]) * weights
    corners = terms[:, :, 0] + terms[:, :, 1] + terms[:, :, 2] + terms[:, :, 3]
    a, b, c = (corners[:, k].astype(np.float64) for k in range(3))
    offsets = a * shares[:, :1] + b * shares[:, 1:2] + c * shares[:, 2:]
    x, y, z = np.cross((b - a)[:, :3], (c - a)[:, :3]).T
    slopes = np.sqrt(x * x + y * y) / np.maximum(z, 1e-9)
    size = settings.cell_size / site.anchors.grid
    fits = slopes <= _STEEPEST.get(layer, _STEEPEST_FOR_OTHERS)
    fits &= (offsets[:, 2] < _TREE_LINE * settings.relief * size) | (slopes < 0.3)
    fits &= site.batch.surroundings.landforms[cells, 6] != VOLCANO
    offsets[:, 2] -= np.minimum(slopes, 2) * (_SUNK * footprint * settings.solid * size)
    return centres + np.rint(offsets).astype(np.float32), fits


@lru_cache(maxsize=1024)
def _under(
    pattern: Pattern, rivers: int, short: int, detailed: int, roads: int
) -> tuple[NDArray, NDArray, NDArray]:
    """For each spot's triangle: (P, 3, 4) anchors, (P, 3, 4, 4) weights, and (P, 3) its shares."""
    frame = pattern.frame
    faces: list[Face] = (
        draw_pass(frame, rivers, short, detailed, roads)
        if rivers or roads
        else [
            *draw_core(frame),
            *(f for e in range(6) for f in draw_strip(frame, e, detailed >> e & 1)),
        ]
    )
    corners = np.array([[frame.spot_of(point) for point in face] for face in faces])
    seen = corners - pattern.spots[:, None, None]
    shares = (seen[..., [1, 2, 0]].conj() * seen[..., [2, 0, 1]]).imag
    shares = np.round(shares / shares.sum(axis=2, keepdims=True), 5)
    best = shares.min(axis=2).argmax(axis=1)
    chosen, places = np.unique(best, return_inverse=True)
    anchors = np.zeros((len(chosen), 3, 4), np.intp)
    weights = np.zeros((len(chosen), 3, 4, 4), np.float32)
    for row, face in enumerate(chosen.tolist()):
        for corner, point in enumerate(faces[face]):
            for term, ((_, _, anchor), xy, z) in enumerate(point.place):
                anchors[row, corner, term], weights[row, corner, term] = anchor, (xy, xy, z, 0)
    return anchors[places], weights[places], shares[np.arange(len(best)), best]
