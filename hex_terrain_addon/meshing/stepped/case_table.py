"""The cases of some kinds of piece, as arrays that grow as cases are met.

A point's *recipe* is its anchors, shades and their weights, as seen from its own cell. Each
recipe has a slot. Slots and cases are numbered as they come, and no mesh depends on those numbers.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from ..core.strip import Strip
from .points import Face, Point

MAX_ANCHORS = 4
_MAX_SHADES = 2
_RECIPE = np.dtype(
    [
        ("count", "i2"),  # of anchors, or of shades if those are more
        ("sources", "i2", (MAX_ANCHORS + _MAX_SHADES, 3)),  # the anchors, then the shades
        ("weights", "f4", (MAX_ANCHORS, 4)),
        ("tint", "f4"),  # the weight of the second shade
        ("lift", "f4"),
        ("uv", "f4", 2),
    ]
)
_BLEND = Struct(f"={1 + 3 * (MAX_ANCHORS + _MAX_SHADES)}h{4 * MAX_ANCHORS + 1}f")
_LIFT_AND_UV = Struct("=3f")
_KEPT_STRIPS = 16


class CaseTable:
    """S slots and K cases."""

    def __init__(self) -> None:
        self.counts = np.empty(0, np.int16)  # (S,)
        self.weights = [np.empty((0, 4), np.float32)] * MAX_ANCHORS  # (S, 4) each
        self.tints = np.empty((0, 4), np.float32)  # (S, 4)
        self.lifts, self.uvs = np.empty(0, np.float32), np.empty((0, 2), np.float32)
        self.point_counts = self.corner_counts = np.empty(0, np.intp)  # (K,)
        self.corners = _rows([])  # (K,) each case's faces, counted among its own points
        self.face_size = self.most_anchors = 0
        self._slots: dict[bytes, int] = {}
        self._sources = np.empty((0, MAX_ANCHORS + _MAX_SHADES + 1, 3), np.int16)
        self._points: list[NDArray[np.int64]] = []  # for each case, (P, 3): q, r and slot
        self._points_by_strip: dict[Hashable, NDArray] = {}
        self._steps_by_strip: dict[Hashable, NDArray] = {}

    def __len__(self) -> int:
        return len(self._points)

    def add(self, cases: Sequence[list[Face]]) -> None:
        known, new, points, corners = self._slots, dict[bytes, int](), [], []
        for faces in cases:
            own: dict[Point, int] = {}
            corners.append(np.array([own.setdefault(p, len(own)) for face in faces for p in face]))
            slots = [
                known[recipe] if recipe in known else new.setdefault(recipe, len(known) + len(new))
                for recipe in map(_recipe, own)
            ]
            points.append(np.array([(*p.cell, slot) for p, slot in zip(own, slots, strict=True)]))
        if new:
            self._add_slots(np.frombuffer(b"".join(new), _RECIPE))
        self._slots |= new
        self.face_size = len(cases[0][0])
        self.point_counts = np.append(self.point_counts, [len(each) for each in points])
        self.corner_counts = np.append(self.corner_counts, [len(each) for each in corners])
        self.corners = np.append(self.corners, _rows(corners))
        self._points += points

    def points_along(self, strides: tuple[int, int], bits: int) -> NDArray[np.object_]:
        """(K,) rows: each case's points, as ``slot << bits | cell``, for the cell at 0."""
        steps = np.array([*strides, 1 << bits], np.int64)
        return _caught_up(
            self._points_by_strip,
            (strides, bits),
            len(self),
            lambda first: _rows([points @ steps for points in self._points[first:]]),
        )

    def steps_along(self, strip: Strip) -> tuple[NDArray, NDArray, NDArray]:
        """How far each slot's (4, S) anchors, (2, S) shades and (S,) nearest cell are from it."""
        strides = np.array([*strip.strides, len(strip.cells)], np.int64)
        steps = _caught_up(
            self._steps_by_strip,
            (strip.strides, len(strip.cells)),
            len(self.counts),
            lambda first: (self._sources[first:] @ strides).T.copy(),
        )
        return steps[:MAX_ANCHORS], steps[MAX_ANCHORS:-1], steps[-1]

    def _add_slots(self, recipes: NDArray) -> None:
        sources, weights = recipes["sources"], recipes["weights"]
        nearest = sources[np.arange(len(recipes)), weights[..., 0].argmax(axis=1), None]
        nearest[..., 2] = 0
        self._sources = np.vstack([self._sources, np.hstack([sources, nearest])])
        self.counts = np.append(self.counts, recipes["count"])
        self.most_anchors = int(self.counts.max())
        self.weights = [np.vstack([old, weights[:, k]]) for k, old in enumerate(self.weights)]
        self.tints = np.vstack([self.tints, recipes["tint"][:, None].repeat(4, axis=1)])
        self.lifts = np.append(self.lifts, recipes["lift"])
        self.uvs = np.vstack([self.uvs, recipes["uv"]])


def _caught_up(
    kept: dict[Hashable, NDArray], key: Hashable, count: int, work_out: Callable[[int], NDArray]
) -> NDArray:
    """A kept (..., count) array. ``work_out`` gives the columns from a number on."""
    array = kept.pop(key, None)
    if array is None:
        array = work_out(0)
    elif array.shape[-1] < count:
        array = np.concatenate([array, work_out(array.shape[-1])], axis=-1)
    kept[key] = array
    if len(kept) > _KEPT_STRIPS:
        del kept[next(iter(kept))]
    return array


def _rows(arrays: Sequence[NDArray]) -> NDArray[np.object_]:
    """Joining bytes gathers rows of unequal length several times faster than indexing does."""
    return np.array([array.astype(np.int64).tobytes() for array in arrays], object)


def _recipe(point: Point) -> bytes:
    """A row of ``_RECIPE``."""
    rest = _LIFT_AND_UV.pack(round(point.lift, 6) + 0.0, *point.uv)
    return _blend(point.place, point.paint) + rest


@lru_cache(maxsize=4096)
def _blend(place: tuple, paint: tuple) -> bytes:
    (q, r, _), *_ = place[0]
    anchors = [n for (aq, ar, anchor), _, _ in place for n in (aq - q, ar - r, anchor)]
    shades = [n for (sq, sr, shade), _ in paint for n in (sq - q, sr - r, shade)]
    weights = [round(n, 6) for _, xy, z in place for n in (xy, xy, z, 0)]
    spare = MAX_ANCHORS - len(place)
    return _BLEND.pack(
        max(len(place), len(paint)),
        *anchors + anchors[:3] * spare,
        *shades + shades[:3] * (_MAX_SHADES - len(paint)),
        *weights + [0] * 4 * spare,
        round(paint[1][1], 6) if len(paint) > 1 else 0,
    )
