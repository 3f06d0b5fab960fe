"""Draws each case of a piece once, in plain Python, then stamps it over many cells with numpy.

A vertex is a cell and a slot. Its cell is that of its first anchor, and its slot is its recipe
as seen from there, so pieces that touch share their vertices without having to agree on names.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .points import Face, Frame, Point
from .window import Strip, Window

Draw = Callable[..., list[Face]]  # called with the frame, then a case's small integers

_MAX_ANCHORS = 4
_MAX_SHADES = 2
# Big-endian, so that the bytes of a recipe sort it by its number of anchors.
_RECIPE = np.dtype(
    [
        ("count", "u1"),
        ("anchors", "i1", (_MAX_ANCHORS, 3)),
        ("weights", ">f4", (_MAX_ANCHORS, 4)),
        ("shades", "i1", (_MAX_SHADES, 3)),
        ("tint", ">f4"),  # the weight of the second shade
        ("lift", ">f4"),
        ("uv", ">f4", 2),
    ]
)


class Pieces:
    """Where one kind of piece goes, and which case each is.

    ``where`` is (W,) or (W, k) for k pieces a cell; each of ``case`` broadcasts to it, holds
    integers from -128 to 127, and becomes an argument of ``draw``. There can be seven.
    """

    def __init__(self, draw: Draw, where: NDArray[np.bool_], *case: ArrayLike) -> None:
        self.draw, self.where, self.case = draw, where, case


@dataclass(frozen=True)
class _Case:
    recipes: NDArray  # (P,) of _RECIPE
    owners: NDArray[np.int64]  # (P, 2) each point's cell
    faces: NDArray[np.intp]  # (F, corners) into the points


class _Table:
    """Cases merged. Slots are sorted by recipe, so no result depends on which cases are known."""

    def __init__(self, cases: Sequence[_Case]) -> None:
        recipes = np.concatenate([case.recipes for case in cases], dtype=_RECIPE)
        as_bytes = recipes.view(f"S{_RECIPE.itemsize}")
        _, firsts, slots = np.unique(as_bytes, return_index=True, return_inverse=True)
        self.recipes = recipes[firsts]
        self.weights = self.recipes["weights"].astype(np.float32).transpose(1, 0, 2).copy()
        self.tints = self.recipes["tint"].astype(np.float32)[:, None].repeat(4, axis=1)
        self.lifts = self.recipes["lift"].astype(np.float32)
        self.uvs = self.recipes["uv"].astype(np.float32)
        heaviest = self.weights[..., 0].argmax(axis=0)
        self._nearest = self.recipes["anchors"][np.arange(len(firsts)), heaviest, :2]
        # The first slot that has more than 1, 2 and 3 anchors.
        self.tiers = self.recipes["count"].searchsorted(np.arange(1, _MAX_ANCHORS), "right")

        self.face_counts = np.array([len(case.faces) for case in cases])
        self.face_starts = self.face_counts.cumsum() - self.face_counts
        point_starts = np.cumsum([0, *(len(case.recipes) for case in cases[:-1])])
        faces = np.concatenate([c.faces + s for c, s in zip(cases, point_starts, strict=True)])
        self._face_slots = slots[faces]
        self._face_owners = np.concatenate([case.owners for case in cases])[faces]
        self.fitted = lru_cache(maxsize=4)(self._fitted)

    def _fitted(self, strip: Strip) -> tuple[NDArray, ...]:
        """Faces, anchors, shades and nearest cells along a strip. A vertex is slot * W + cell."""
        width = len(strip.cells)
        steps = np.array([*strip.strides, width])
        slot_starts = np.arange(len(self.recipes)) * width
        return (
            self._face_slots * width + self._face_owners @ steps[:2],
            (self.recipes["anchors"] @ steps).T - slot_starts,
            (self.recipes["shades"] @ steps).T - slot_starts,
            self._nearest @ steps[:2] - slot_starts,
        )


class Stamped:
    """The faces of some pieces over a window, and the means to work out their V vertices."""

    def __init__(self, table: _Table, strip: Strip, cells: NDArray, cases: NDArray) -> None:
        self._table, self._width = table, len(strip.cells)
        faces, self._anchors, self._shades, self._nearest = table.fitted(strip)
        counts = table.face_counts.take(cases)
        rows = np.repeat(table.face_starts.take(cases) - counts.cumsum() + counts, counts)
        rows += np.arange(len(rows))
        self._corners = faces.take(rows, axis=0)
        self._corners += cells.repeat(counts * faces.shape[1]).reshape(self._corners.shape)

        self._possible = len(table.recipes) * self._width
        if self._possible > 64 * self._corners.size:
            self._vertices = np.unique(self._corners)
        else:
            used = np.zeros(self._possible, bool)
            used[self._corners.ravel()] = True
            self._vertices = np.flatnonzero(used)
        self._slots = self._vertices // self._width

    @cached_property
    def faces(self) -> NDArray[np.int32]:
        """(F, corners)"""
        if self._possible > 64 * self._corners.size:
            return self._vertices.searchsorted(self._corners).astype(np.int32)
        numbers = np.empty(self._possible, np.int32)
        numbers[self._vertices] = np.arange(len(self._vertices), dtype=np.int32)
        return numbers.take(self._corners)

    @property
    def uvs(self) -> NDArray[np.float32]:
        return self._table.uvs.take(self._slots, axis=0)

    @cached_property
    def nearest_cells(self) -> NDArray[np.intp]:
        """(V,): the place in the window of the cell that each vertex lies in."""
        return self._nearest.take(self._slots) + self._vertices

    def places_in(self, wider: "Stamped") -> NDArray[np.intp]:
        """(V,): which of the vertices of more of the same pieces these are."""
        assert wider._table is self._table
        return wider._vertices.searchsorted(self._vertices)

    def place(self, anchors: NDArray[np.float32], lift_unit: float = 0) -> NDArray[np.float32]:
        """(V, 4) whole grid steps, from (A, W, 4) anchors in grid steps."""
        table = self._table
        positions = self._gather(anchors, self._anchors[0])
        # Only differences are rounded, which are the same from any chunk's origin.
        starts = self._slots.searchsorted(table.tiers).tolist()
        shifts = []
        for k, start in enumerate(starts, 1):
            if start < len(positions):
                shift = self._gather(anchors, self._anchors[k], start)
                shift -= positions[start:]
                shift *= table.weights[k].take(self._slots[start:], axis=0)
                shifts.append(shift)
        if shifts:
            for shift in shifts[1:]:
                shifts[0][-len(shift) :] += shift
            positions[starts[0] :] += np.rint(shifts[0], out=shifts[0])
        if lift_unit:
            positions[:, 2] += np.rint(table.lifts * np.float32(lift_unit)).take(self._slots)
        return positions

    def paint(self, shades: NDArray[np.float32]) -> NDArray[np.float32]:
        """(V, 4) from (S, W, 4): each cell's value in each shade."""
        colors = self._gather(shades, self._shades[0])
        start = int(self._slots.searchsorted(self._table.tiers[0]))  # one anchor has one shade
        shift = self._gather(shades, self._shades[1], start)
        shift -= colors[start:]
        shift *= self._table.tints.take(self._slots[start:], axis=0)
        colors[start:] += shift
        return colors

    def _gather(self, values: NDArray, offsets: NDArray, start: int = 0) -> NDArray[np.float32]:
        places = offsets.take(self._slots[start:])
        places += self._vertices[start:]
        return values.reshape(-1, 4).take(places, axis=0)


class _Stencils:
    """The cases of some kinds of piece, drawn as they are first met.

    A case's code is eight signed bytes: which kind of piece it is, then its arguments.
    """

    def __init__(self, frame: Frame, draws: tuple[Draw, ...]) -> None:
        self._frame, self._draws = frame, draws
        self._cases: dict[int, _Case] = {}
        self._codes = np.array([np.iinfo(np.int64).max])  # sorted, and ending above any code
        self.table: _Table

    def numbers(self, codes: NDArray[np.int64], pieces: Sequence[Pieces]) -> NDArray[np.intp]:
        """The place of each code's case in ``table``."""
        numbers = self._codes.searchsorted(codes)
        unknown = self._codes.take(numbers) != codes
        if not unknown.any():
            return numbers
        self._cases |= {code: self._draw(code, pieces) for code in set(codes[unknown].tolist())}
        known = sorted(self._cases)
        self.table = _Table([self._cases[code] for code in known])
        self._codes = np.array([*known, self._codes[-1]])
        return self._codes.searchsorted(codes)

    def _draw(self, code: int, pieces: Sequence[Pieces]) -> _Case:
        kind, *case = np.array([code], np.int64).view(np.int8).tolist()
        faces = self._draws[kind](self._frame, *case[: len(pieces[kind].case)])
        points: dict[Point, int] = {}
        numbered = [[points.setdefault(point, len(points)) for point in face] for face in faces]
        owners = np.array([point.place[0][0][:2] for point in points])
        return _Case(
            np.array([_recipe(point) for point in points], _RECIPE), owners, np.array(numbered)
        )


_stencils = lru_cache(maxsize=32)(_Stencils)


def stamp(window: Window, frame: Frame, *pieces: Pieces) -> Stamped | None:
    """The pieces that the window's own cells have, as one mesh. Every case must draw a face."""
    cells, codes = [], []
    for kind, piece in enumerate(pieces):
        where = piece.where.reshape(len(window.own), -1)
        chosen = np.flatnonzero(where & window.own[:, None])
        if len(chosen):
            code = np.zeros((*piece.where.shape, 8), np.int8)
            for byte, values in enumerate((kind, *piece.case)):
                code[..., byte] = values
            cells.append(chosen // where.shape[1])
            codes.append(code.view(np.int64).take(chosen))
    if not cells:
        return None
    stencils = _stencils(frame, tuple(piece.draw for piece in pieces))
    cases = stencils.numbers(np.concatenate(codes), pieces)
    return Stamped(stencils.table, window.strip, np.concatenate(cells), cases)


def _recipe(point: Point) -> tuple:
    """A row of ``_RECIPE``: the point as seen from its own cell."""
    (q, r, _), *_ = point.place[0]
    anchors = [(aq - q, ar - r, anchor) for (aq, ar, anchor), *_ in point.place]
    weights = [(round(xy, 6), round(xy, 6), round(z, 6), 0) for _, xy, z in point.place]
    shades = [(sq - q, sr - r, shade) for (sq, sr, shade), _ in point.paint]
    spare = _MAX_ANCHORS - len(anchors)
    return (
        max(len(anchors), len(shades)),
        anchors + anchors[:1] * spare,
        weights + [(0, 0, 0, 0)] * spare,
        shades + shades[:1] * (_MAX_SHADES - len(shades)),
        round(point.paint[1][1], 6) if len(shades) > 1 else 0,
        round(point.lift, 6) + 0.0,
        point.uv,
    )
