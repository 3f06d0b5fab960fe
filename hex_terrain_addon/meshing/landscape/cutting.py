r"""Cuts triangles along the borders between labels, so that colours meet in a crisp line.

  a              Each side of a cut has its own copy of the new vertices, in the same place.
  /\             The pieces lie in their triangle's plane, so the shape is as it was. Being
 /==\            geometry, the line is as sharp in any engine and in Solid view as in a render.
b----b
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ...model.grid.indexing import gather, kept_where
from ...model.landscape.blending import Floats
from ...model.landscape.patch import Indices
from ..core.unique_by_hash import distinct

_MARGIN = 0.1  # a cut keeps this share of an edge from its ends, so that no piece is a sliver
_TURNS = np.array([(0, 1, 2), (1, 2, 0), (2, 0, 1)])  # the corners, starting from each


@dataclass(frozen=True)
class Cloth:
    """V vertices, not all of which need be in use."""

    values: Floats  # (C, V), blended at a cut. The first three are a position, on the vertex grid
    triangles: Indices  # (3, T)
    rim: Indices  # (2, E) the edges at which the map ends, with the map on their left
    sources: Indices  # (V,) the sheet's vertex that each is, or is on the same side of a cut as
    homes: Indices | None = None  # (V,) after a cut: like ``sources``, but the same on both sides

    def cut(self, labels: NDArray, crossing: Callable[[Indices, Indices], Floats]) -> "Cloth":
        """The new vertices follow the old ones.

        ``crossing`` says how far the border is from ends with the higher label to the other ends.
        """
        at = gather(labels, self.triangles)
        ab, bc, ca = at[0] != at[1], at[1] != at[2], at[2] != at[0]
        is_mixed = ab | bc
        mixed = np.flatnonzero(is_mixed)
        if not len(mixed):
            return self
        ab, bc, ca = gather(ab, mixed), gather(bc, mixed), gather(ca, mixed)
        turned = gather(_TURNS * len(mixed), ~ca + 2 * ~ab) + np.arange(len(mixed))
        a, b, c = gather(gather(self.triangles, mixed).ravel(), turned)  # ``a`` is the odd one
        three = np.flatnonzero(ab & bc & ca)
        is_cut = gather(labels, self.rim[0]) != gather(labels, self.rim[1])
        start, end = self.rim[:, is_cut]
        halves = [(a, b), (a, c), (b, a), (c, a), (b[three], c[three]), (c[three], b[three])]
        halves += [(start, end), (end, start)]
        near, far = (np.concatenate(ends) for ends in zip(*halves, strict=True))
        count = len(labels)
        chosen, numbers = distinct(near.astype(np.int64) * count + far)
        sizes = np.cumsum([len(ends) for ends, _ in halves[:-1]])
        a_b, a_c, b_a, c_a, b_c, c_b, after_start, before_end = np.split(numbers + count, sizes)

        beside_b, beside_c = np.stack([b_a, b, c]), np.stack([b_a, c, c_a])
        beside_b[2, three], beside_c[0, three] = b_c, c_b
        middles = np.stack([b_a[three], b_c, c_a[three]])
        whole = kept_where(~is_mixed, self.triangles)
        near, far = gather(near, chosen), gather(far, chosen)
        is_higher = gather(labels, near) > gather(labels, far)
        high, low = np.where(is_higher, near, far), np.where(is_higher, far, near)
        from_high = gather(self.values, high)
        moves = gather(self.values, low) - from_high
        moves *= np.clip(crossing(high, low), _MARGIN, 1 - _MARGIN)
        np.rint(moves[:3], out=moves[:3])
        return Cloth(
            np.hstack([self.values, from_high + moves]),
            np.hstack([whole, np.stack([a, a_b, a_c]), beside_b, beside_c, middles]),
            np.hstack([self.rim[:, ~is_cut], [start, after_start], [before_end, end]]),
            np.append(self.sources, gather(self.sources, near)),
            np.append(self.sources, gather(self.sources, high)),
        )

    def where(self, is_kept: NDArray[np.bool_]) -> "Cloth":
        """The triangles and edges that have any of these vertices."""
        triangles = kept_where(gather(is_kept, self.triangles).any(axis=0), self.triangles)
        return replace(self, triangles=triangles, rim=self.rim[:, is_kept[self.rim].any(axis=0)])

    def compacted(self, chunks: NDArray) -> tuple["Cloth", Indices]:
        """Without unused vertices, and in the order of their (V,) chunks. Also, which are kept."""
        is_used = np.zeros(len(chunks), bool)
        is_used[self.triangles] = True
        kept = np.flatnonzero(is_used)
        kept = gather(kept, gather(chunks, kept).argsort(kind="stable"))
        numbers = np.empty(len(chunks), np.intp)
        numbers[kept] = np.arange(len(kept))
        triangles = self.triangles
        if len(kept) and chunks[kept[0]] != chunks[kept[-1]]:
            triangles = gather(triangles, gather(chunks, triangles[0]).argsort(kind="stable"))
        rim = self.rim[:, is_used[self.rim].all(axis=0)]
        values, sources = gather(self.values, kept), gather(self.sources, kept)
        return Cloth(values, gather(numbers, triangles), gather(numbers, rim), sources), kept


def zero_crossing(first: Floats, second: Floats) -> Floats:
    """How far from ``first`` to ``second`` a value of the other sign passes zero."""
    return np.abs(first) / np.maximum(np.abs(first) + np.abs(second), np.float32(1e-9))
