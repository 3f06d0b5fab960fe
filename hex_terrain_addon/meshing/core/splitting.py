"""Cuts what was made for a batch apart again, chunk by chunk."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .parts import Part


def by_chunk(chunks: NDArray[np.intp]) -> Iterator[tuple[int, NDArray[np.intp] | slice]]:
    """Which items each chunk has, if any. Those that are in order need no copying."""
    order = chunks.argsort(kind="stable") if (chunks[1:] < chunks[:-1]).any() else None
    ordered = chunks if order is None else chunks.take(order)
    starts = ordered.searchsorted(np.arange(ordered[-1] + 2)).tolist()
    for chunk, (start, end) in enumerate(pairwise(starts)):
        if start < end:
            yield chunk, slice(start, end) if order is None else order[start:end]


def split_part(part: Part, chunks: NDArray[np.intp]) -> Iterator[tuple[int, Part]]:
    """``chunks`` (V,) is the chunk of each vertex. No triangle joins two chunks."""
    if (chunks[1:] < chunks[:-1]).any():
        part, chunks = _in_order(part, chunks)
    corners = part.triangles.ravel()
    starts = chunks.searchsorted(np.arange(chunks[-1] + 2))
    firsts = corners.searchsorted(starts.astype(np.int32)) // 3  # triangles are in that order too
    spans = zip(pairwise(starts.tolist()), pairwise(firsts.tolist()), strict=True)
    for chunk, ((start, end), (first, last)) in enumerate(spans):
        if start < end:
            triangles = part.triangles[first:last]
            yield chunk, part.subset(slice(start, end), triangles - start if start else triangles)


def _in_order(part: Part, chunks: NDArray[np.intp]) -> tuple[Part, NDArray[np.intp]]:
    """With vertices and triangles sorted by chunk, and otherwise in the order that they had."""
    order, numbers = chunks.argsort(kind="stable"), np.empty(len(chunks), np.int32)
    numbers[order] = np.arange(len(chunks), dtype=np.int32)
    faces = chunks.take(part.triangles[:, 0]).argsort(kind="stable")
    return part.subset(order, numbers.take(part.triangles.take(faces, axis=0))), chunks.take(order)
