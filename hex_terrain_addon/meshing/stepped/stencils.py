"""Draws each case of a piece once, in plain Python, then stamps it over many cells with numpy.

A vertex is a cell and a slot. Its cell is that of its first anchor, and its slot is its recipe
as seen from there, so pieces that touch share their vertices without having to agree on names.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core.batch import Batch
from ..core.strip import Strip
from ..core.unique_by_hash import distinct
from .case_table import MAX_ANCHORS, CaseTable
from .points import Face, Frame

Draw = Callable[..., list[Face]]  # called with the frame, then a case's small integers

# Work goes in blocks whose arrays fit a processor's cache.
_BLOCK_PIECES, _BLOCK_VERTICES = 400, 8000


class Pieces:
    """Where one kind of piece goes, and which case each is.

    ``where`` is (W,) or (W, k) for k pieces a cell; each of ``case`` broadcasts to it, holds
    integers from -128 to 127, and becomes an argument of ``draw``. There can be seven.
    """

    def __init__(self, draw: Draw, where: NDArray[np.bool_], *case: ArrayLike) -> None:
        self.draw, self.where, self.case = draw, where, case


def _stamped(rows: NDArray, lengths: NDArray, cases: NDArray, shifts: NDArray) -> NDArray[np.int64]:
    """The rows of some pieces' cases, end to end, each with its piece's shift added."""
    joined = np.frombuffer(bytearray().join(rows.take(cases)), np.int64)
    joined += shifts.repeat(lengths.take(cases))
    return joined


class Stamped:
    """The faces of some pieces over a batch, and the means to work out their V vertices.

    Both are in the order of the batch's chunks. ``chunks`` (V,) is the chunk of each vertex.
    """

    def __init__(self, table: CaseTable, strip: Strip, cells: NDArray, cases: NDArray) -> None:
        self._table = table
        self._anchors, self._shades, self._nearest = table.steps_along(strip)
        if len(strip.cells) > strip.length:
            order = (cells // strip.length).astype(np.uint16).argsort(kind="stable")
            cells, cases = cells.take(order), cases.take(order)
        self._cases, bits = cases, len(strip.cells).bit_length()
        points = _stamped(table.points_along(strip.strides, bits), table.point_counts, cases, cells)
        chosen, self._numbers = distinct(points, below=len(table.counts) << bits)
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
            for k in range(2, self._table.most_anchors):
                some = (self._table.counts.take(slots) > k).nonzero()[0]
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
        for k in range(1, MAX_ANCHORS):
            weights = self._table.weights[k][:, 2].take(slots)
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
        self._codes = np.array([np.iinfo(np.int64).max])  # sorted, and ending above any code
        self._numbers = np.array([-1], np.intp)  # the place of each in the table
        self.table = CaseTable()

    def numbers(self, codes: NDArray[np.int64], pieces: Sequence[Pieces]) -> NDArray[np.intp]:
        """The place of each code's case in ``table``."""
        places = self._codes.searchsorted(codes)
        if (unknown := self._codes.take(places) != codes).any():
            new, first = np.unique(codes[unknown]), len(self.table)
            self.table.add([self._draw(code, pieces) for code in new.tolist()])
            before = self._codes.searchsorted(new)
            self._numbers = np.insert(self._numbers, before, first + np.arange(len(new)))
            self._codes = np.insert(self._codes, before, new)
            places = self._codes.searchsorted(codes)
        return self._numbers.take(places)

    def _draw(self, code: int, pieces: Sequence[Pieces]) -> list[Face]:
        kind, *case = np.array([code], np.int64).view(np.int8).tolist()
        return self._draws[kind](self._frame, *case[: len(pieces[kind].case)])


_stencils = lru_cache(maxsize=64)(_Stencils)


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
