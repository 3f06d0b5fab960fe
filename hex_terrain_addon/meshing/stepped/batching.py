"""Windows that are laid end to end and worked on as one, and the results cut apart again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..core.parts import ChunkMesh, Part
from ..core.window import Window
from .plan import Plan, Site
from .shader_data import without_unused_weights

Made = TypeVar("Made")


def by_strip(work: Callable[[list[Window]], list[Made]], windows: Sequence[Window]) -> list[Made]:
    """Only windows that are laid out alike can be joined."""
    made: dict[Window, Made] = {}
    for strip in dict.fromkeys(window.strip for window in windows):
        alike = [window for window in windows if window.strip is strip]
        made |= zip(alike, work(alike), strict=True)
    return [made[window] for window in windows]


def built(site: Site, plans: Mapping[str, Plan]) -> list[ChunkMesh]:
    """One for each chunk of the site's window."""
    meshes = [ChunkMesh((x, y, 0.0), {}) for x, y in site.anchors.origins.tolist()]
    if len(meshes) == 1:
        return [replace(meshes[0], parts={name: plan.build() for name, plan in plans.items()})]
    for name, plan in plans.items():
        for chunk, part in _split(plan.build(), plan.chunks):
            if plan.attributes:
                part = replace(part, attributes=without_unused_weights(part.attributes))
            meshes[chunk].parts[name] = part
    return meshes


def by_chunk(chunks: NDArray[np.intp]) -> Iterator[tuple[int, NDArray[np.intp] | slice]]:
    """Which items each chunk has, if any. Those that are in order need no copying."""
    order = chunks.argsort(kind="stable") if (chunks[1:] < chunks[:-1]).any() else None
    ordered = chunks if order is None else chunks.take(order)
    starts = ordered.searchsorted(np.arange(ordered[-1] + 2)).tolist()
    for chunk, (start, end) in enumerate(pairwise(starts)):
        if start < end:
            yield chunk, slice(start, end) if order is None else order[start:end]


def _split(part: Part, chunks: NDArray[np.intp]) -> Iterator[tuple[int, Part]]:
    corners, numbers = part.triangles.ravel(), np.empty(len(chunks), np.int32)
    for chunk, vertices in by_chunk(chunks):
        if isinstance(vertices, slice):  # then the triangles are in order of their chunks too
            first, last = corners.searchsorted(np.array([vertices.start, vertices.stop], np.int32))
            triangles = part.triangles[first // 3 : last // 3] - np.int32(vertices.start)
        else:
            numbers[vertices] = np.arange(len(vertices))
            own = chunks.take(part.triangles[:, 0]) == chunk
            triangles = numbers.take(part.triangles.compress(own, axis=0))
        yield chunk, part.subset(vertices, triangles)
