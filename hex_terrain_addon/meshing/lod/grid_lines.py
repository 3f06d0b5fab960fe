"""Grid lines as thin ribbons on the ground, along the same borders as the material draws."""

import numpy as np
from numpy.typing import NDArray

from ..core.attribute_names import NEARNESS
from ..core.parts import Part
from .quadrics import gaps_from_segments
from .welding import equal_rows

_SAME_PLACE = 2.0**-10  # in cell sizes
_PASSES = 8


def cell_borders(ground: Part, cell_size: float) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """(P, 7) places with colours, and (E, 2) segments, where the nearest two cells are as near."""
    nearness = ground.attributes[NEARNESS]
    ends = np.concatenate([_crossings(ground, np.roll(nearness, k, axis=1)) for k in range(3)])
    points = ends.reshape(-1, 7)
    if not len(points):
        return points, np.zeros((0, 2), np.intp)
    chosen, numbers = equal_rows(np.rint(points[:, :3] / (_SAME_PLACE * cell_size)))
    segments = np.sort(numbers.reshape(-1, 2), axis=1)
    return points[chosen], np.unique(segments[segments[:, 0] != segments[:, 1]], axis=0)


def _crossings(ground: Part, nearness: NDArray) -> NDArray[np.float64]:
    """(N, 2, 7): where the first two of the (V, 3) are equal, and no less than the third."""
    lead = (nearness[:, 0] - nearness[:, 1]).astype(np.float64)
    values = np.column_stack([ground.positions, ground.colors, nearness[:, 0] - nearness[:, 2]])
    starts, ends = ground.triangles, np.roll(ground.triangles, 1, axis=1)
    is_cut = (lead > 0).take(starts) != (lead > 0).take(ends)  # no side of a face, or two
    a, b = starts[is_cut], ends[is_cut]
    cuts = values[a] + (values[b] - values[a]) * (lead[a] / (lead[a] - lead[b]))[:, None]
    cuts = cuts.reshape(-1, 2, 8)
    cuts = cuts[cuts[..., -1].max(axis=1) > 0]
    behind = np.maximum(-cuts[..., -1:], 0)  # an end past the corner of the cell comes back to it
    shares = behind / np.maximum(behind + cuts[:, ::-1, -1:], 1e-30)
    return (cuts + (cuts[:, ::-1] - cuts) * shares)[..., :-1]


def straightened(points: NDArray, segments: NDArray, tolerance: float) -> NDArray[np.intp]:
    """The segments, joined wherever the point between two is within ``tolerance`` of the join."""
    drifts, count = np.zeros(len(points)), len(points)
    for number in range(_PASSES):
        flat = segments.ravel()
        ends = np.flatnonzero(np.bincount(flat, minlength=count).take(flat) == 2)
        first, second = ends[flat[ends].argsort(kind="stable")].reshape(-1, 2).T
        middle, before, after = flat[first], flat[first ^ 1], flat[second ^ 1]
        gaps = gaps_from_segments(*(points[p].T for p in (middle, before, after))) + drifts[middle]
        ranks = np.zeros(count, np.int64)
        can_go = (gaps < tolerance) & (before != after)
        ranks[middle[can_go]] = (middle[can_go].astype(np.int64) + number) * 2654435761 % 2**32 + 1
        goes = ranks[middle] > np.maximum(ranks[before], ranks[after])
        for neighbours in (before, after):
            np.maximum.at(drifts, neighbours[goes], gaps[goes] / 2)
        left = np.delete(segments, np.append(first[goes], second[goes]) // 2, axis=0)
        segments = np.vstack([left, np.column_stack([before[goes], after[goes]])])
    return segments


def ribbons(
    points: NDArray, normals: NDArray, colors: NDArray, segments: NDArray, width: float
) -> Part:
    """A quad along each segment, which lies square to the (P, 3) ``normals`` at its ends."""
    ends = points[segments]
    across = np.cross(normals[segments], (ends[:, 1] - ends[:, 0])[:, None])
    across *= width / 2 / np.maximum(np.linalg.norm(across, axis=2, keepdims=True), 1e-30)
    positions = np.hstack([ends - across, ends + across]).reshape(-1, 3).astype(np.float32)
    triangles = 4 * np.arange(len(segments))[:, None, None] + np.array([(0, 1, 3), (0, 3, 2)])
    colors = colors[np.tile(segments, 2).ravel()].astype(np.float32)
    return Part(positions, triangles.reshape(-1, 3).astype(np.int32), colors)
