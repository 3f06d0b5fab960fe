"""Puts landforms on the anchors: it lifts those of the rims, and adds those of the lattices."""

import numpy as np
from numpy.typing import NDArray

from ...model.surface.landform_lattice import RIM, corner_weights
from ...model.surface.landforms import Landforms
from .anchors import Anchors
from .points import Frame


def raise_landforms(
    sculpted: NDArray[np.float32], anchors: Anchors, frame: Frame, landforms: Landforms
) -> None:
    """``sculpted`` is (A, W, 4), and starts as the anchors of the flat tops."""
    which = landforms.which
    centres = anchors.ground[0, which, :2]
    corners = anchors.ground[1:7, which, :2] - centres
    weights = corner_weights(landforms.spots[:, RIM:]).T[..., None]  # (6, P, M, 1)
    offsets = sum(weights[turn] * corners[turn] for turn in range(6))
    inside = slice(frame.lattice_anchor(RIM), None)
    sculpted[inside, which, :2] = centres + np.rint(offsets)
    sculpted[inside, which, 2] = anchors.ground[0, which, 2]
    lifts = by_anchor(frame, landforms.heights)
    sculpted[:, which, 2] += anchors.snapped(lifts)


def by_anchor(frame: Frame, values: NDArray) -> NDArray[np.float32]:
    """(A, M) from (M, P) values at the lattice's points. The centre's anchor gets 0."""
    found = np.zeros((frame.anchor_count, len(values)), np.float32)
    corners, middles = values[:, 0:RIM:2].T, values[:, 1:RIM:2].T
    for stop in frame.stops:
        ends = corners if stop < 0.5 else np.roll(corners, -1, axis=0)
        found[frame.anchor(0, stop) :][:6] = middles + (ends - middles) * abs(2 * stop - 1)
    found[frame.lattice_anchor(RIM) :] = values[:, RIM:].T
    return found
