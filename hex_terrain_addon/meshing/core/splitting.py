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
    for chunk, vertices in by_chunk(chunks):
        assert isinstance(vertices, slice)  # and the triangles are in order of their chunks too
        first, last = corners.searchsorted(np.array([vertices.start, vertices.stop], np.int32))
        triangles = part.triangles[first // 3 : last // 3] - np.int32(vertices.start)
        yield chunk, part.subset(vertices, triangles)


def _in_order(part: Part, chunks: NDArray[np.intp]) -> tuple[Part, NDArray[np.intp]]:
    """With vertices and triangles sorted by chunk, and otherwise in the order that they had."""
    order, numbers = chunks.argsort(kind="stable"), np.empty(len(chunks), np.int32)
    numbers[order] = np.arange(len(chunks), dtype=np.int32)
    faces = chunks.take(part.triangles[:, 0]).argsort(kind="stable")
    return part.subset(order, numbers.take(part.triangles.take(faces, axis=0))), chunks.take(order)
