"""Draws each case of a piece once, in plain Python, then stamps it over many cells with numpy.

A vertex is a cell and a slot. Its cell is that of its first anchor, and its slot is its recipe
as seen from there, so pieces that touch share their vertices without having to agree on names.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core.batch import Batch
from ..core.strip import Strip
from ..core.unique_by_hash import distinct
from .points import Face, Frame, Point

Draw = Callable[..., list[Face]]  # called with the frame, then a case's small integers

# Work goes in blocks whose arrays fit a processor's cache.
_BLOCK_PIECES, _BLOCK_VERTICES = 400, 8000
_MAX_ANCHORS = 4
_MAX_SHADES = 2
# Big-endian, so that the bytes of a recipe sort it by its number of anchors.
_RECIPE = np.dtype(
    [
        ("count", "u1"),
        ("anchors", ">i2", (_MAX_ANCHORS, 3)),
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

        self.point_counts = np.array([len(case.recipes) for case in cases])
        self.corner_counts = np.array([case.faces.size for case in cases])
        self.corners = _rows([case.faces for case in cases])
        self.face_size = cases[0].faces.shape[1]
        self._point_slots = slots
        self._point_owners = np.concatenate([case.owners for case in cases])
        self.points_along = lru_cache(maxsize=8)(self._points_along)
        self.steps_along = lru_cache(maxsize=16)(self._steps_along)

    def _points_along(self, strides: tuple[int, int], bits: int) -> NDArray[np.object_]:
        """Each case's points, as ``slot << bits | cell``, for the cell at 0."""
        vertices = (self._point_slots << bits) + self._point_owners @ strides
        return _rows(np.split(vertices, self.point_counts.cumsum()[:-1]))

    def _steps_along(self, strip: Strip) -> tuple[NDArray, NDArray, NDArray]:
        """How far each slot's anchors, shades and nearest cell are from its own cell."""
        steps = np.array([*strip.strides, len(strip.cells)])
        anchors, shades = ((self.recipes[name] @ steps).T.copy() for name in ("anchors", "shades"))
        return anchors, shades, self._nearest @ steps[:2]


def _rows(arrays: Sequence[NDArray]) -> NDArray[np.object_]:
    """Joining bytes gathers rows of unequal length several times faster than indexing does."""
    return np.array([array.astype(np.int64).tobytes() for array in arrays], object)


def _stamped(rows: NDArray, lengths: NDArray, cases: NDArray, shifts: NDArray) -> NDArray[np.int64]:
    """The ``_rows`` of some pieces' cases, end to end, each with its piece's shift added."""
    joined = np.frombuffer(bytearray().join(rows.take(cases)), np.int64)
    joined += shifts.repeat(lengths.take(cases))
    return joined


class Stamped:
    """The faces of some pieces over a batch, and the means to work out their V vertices.

    Both are in the order of the batch's chunks. ``chunks`` (V,) is the chunk of each vertex.
    """

    def __init__(self, table: _Table, strip: Strip, cells: NDArray, cases: NDArray) -> None:
        self._table = table
        self._anchors, self._shades, self._nearest = table.steps_along(strip)
        if len(strip.cells) > strip.length:
            order = (cells // strip.length).astype(np.uint16).argsort(kind="stable")
            cells, cases = cells.take(order), cases.take(order)
        self._cases, bits = cases, len(strip.cells).bit_length()
        points = _stamped(table.points_along(strip.strides, bits), table.point_counts, cases, cells)
        chosen, self._numbers = distinct(points, below=len(table.recipes) << bits)
        self._vertices = points.take(chosen)
        self._slots, self._cells = self._vertices >> bits, self._vertices & (1 << bits) - 1
        self.chunks = self._cells // strip.length

    @cached_property
    def faces(self) -> NDArray[np.int32]:
        """(F, corners)"""
        table, cases = self._table, self._cases
        counts = table.point_counts.take(cases)
        starts = counts.cumsum() - counts
        faces, end = np.empty(table.corner_counts.take(cases).sum(), np.int32), 0
        for block in _blocks(len(cases), _BLOCK_PIECES):
            points = _stamped(table.corners, table.corner_counts, cases[block], starts[block])
            end += len(points)
            self._numbers.take(points, out=faces[end - len(points) : end], mode="wrap")
        return faces.reshape(-1, table.face_size)

    @property
    def uvs(self) -> NDArray[np.float32]:
        return self._table.uvs.take(self._slots, axis=0)

    @cached_property
    def nearest_cells(self) -> NDArray[np.intp]:
        """(V,): the place in the batch of the cell that each vertex lies in."""
        return self._nearest.take(self._slots) + self._cells

    def places_in(self, wider: "Stamped") -> NDArray[np.intp]:
        """(V,): which of the vertices of more of the same pieces these are."""
        assert wider._table is self._table
        # All of them occur last in ``wider``, so they get its numbers.
        _, numbers = distinct(np.concatenate([self._vertices, wider._vertices]))
        return numbers[: len(self._vertices)].astype(np.intp)

    def place(self, anchors: NDArray[np.float32], lift_unit: float = 0) -> NDArray[np.float32]:
        """(V, 4) whole grid steps, from (A, W, 4) anchors in grid steps."""
        positions = np.empty((len(self._slots), 4), np.float32)
        lifts = np.rint(self._table.lifts * np.float32(lift_unit)) if lift_unit else None
        for block in _blocks(len(positions), _BLOCK_VERTICES):
            slots, cells = self._slots[block], self._cells[block]
            starts = _gather(anchors, self._anchors[0], slots, cells, out=positions[block])
            # Only differences are rounded, which are the same from any chunk's origin.
            shift = self._pull(anchors, 1, slots, cells, starts)
            for k in range(2, _MAX_ANCHORS):
                some = (slots >= self._table.tiers[k - 1]).nonzero()[0]
                if not len(some):
                    break
                more = self._pull(anchors, k, slots[some], cells[some], starts.take(some, axis=0))
                more += shift.take(some, axis=0)
                shift.view(np.complex128)[some, 0] = more.view(np.complex128)[:, 0]  # whole rows
            starts += np.rint(shift, out=shift)
            if lifts is not None:
                starts[:, 2] += lifts.take(slots)
        return positions

    def blend_up(self, values: NDArray[np.float32]) -> NDArray[np.float32]:
        """(V, 4) from (A, W, 4) whole values at the anchors, all weighted as heights are."""
        slots, cells = self._slots, self._cells
        starts = _gather(values, self._anchors[0], slots, cells)
        shift = np.zeros_like(starts)
        for k in range(1, _MAX_ANCHORS):
            weights = self._table.weights[k, :, 2].take(slots)
            some = weights.nonzero()[0]
            others = _gather(values, self._anchors[k], slots[some], cells[some])
            shift[some] += (others - starts[some]) * weights[some, None]
        return starts + np.rint(shift)

    def paint(self, shades: NDArray[np.float32]) -> NDArray[np.float32]:
        """(V, 4) from (S, W, 4): each cell's value in each shade."""
        colors = np.empty((len(self._slots), 4), np.float32)
        for block in _blocks(len(colors), _BLOCK_VERTICES):
            slots, cells = self._slots[block], self._cells[block]
            first = _gather(shades, self._shades[0], slots, cells, out=colors[block])
            shift = _gather(shades, self._shades[1], slots, cells)
            shift -= first
            shift *= self._table.tints.take(slots, axis=0)
            first += shift
        return colors

    def _pull(
        self, anchors: NDArray, k: int, slots: NDArray, cells: NDArray, starts: NDArray
    ) -> NDArray[np.float32]:
        """How far their anchor number ``k`` draws some vertices from their first."""
        shift = _gather(anchors, self._anchors[k], slots, cells)
        shift -= starts
        shift *= self._table.weights[k].take(slots, axis=0)
        return shift


def _gather(
    values: NDArray, steps: NDArray, slots: NDArray, cells: NDArray, out: NDArray | None = None
) -> NDArray[np.float32]:
    places = steps.take(slots)
    places += cells
    return values.reshape(-1, 4).take(places, axis=0, out=out, mode="wrap")  # others copy ``out``


def _blocks(count: int, size: int) -> Iterator[slice]:
    return (slice(first, first + size) for first in range(0, count, size))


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


def stamp(batch: Batch, frame: Frame, *pieces: Pieces) -> Stamped | None:
    """The pieces that the batch's own cells have, as one mesh. Every case must draw a face."""
    cells, codes = [], []
    for kind, piece in enumerate(pieces):
        where = piece.where.reshape(len(batch.own), -1)
        chosen = np.flatnonzero(where & batch.own[:, None])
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
    return Stamped(stencils.table, batch.strip, np.concatenate(cells), cases)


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
