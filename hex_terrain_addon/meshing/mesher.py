"""A window of cells in, a chunk's arrays out."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..model.settings import Settings
from .chunks import ChunkKey
from .ground import plan_ground
from .parts import ChunkMesh, Part
from .plan import Plan, Site
from .props import plan_props
from .rivers import plan_rivers
from .roads import plan_roads
from .shader_data import without_unused_weights
from .skirt import plan_skirt
from .tiles import plan_tiles
from .walls import plan_walls
from .water import plan_water
from .window import Window

_BATCH_CELLS = 1200  # beyond this, the arrays no longer fit a processor's cache

_PLANNERS: dict[str, Callable[[Site], Plan | None]] = {
    "ground": plan_ground,
    "skirt": plan_skirt,
    "water": plan_water,
    "river": plan_rivers,
    "road": plan_roads,
    "wall": plan_walls,
    "props": plan_props,
}
_TILED_PLANNERS = {"wall": plan_walls, "props": plan_props, "tiles": plan_tiles}


def mesh_chunk(window: Window) -> ChunkMesh:
    site = Site(window)
    parts = {name: plan.build() for name, plan in _plans(site).items()}
    return ChunkMesh(site.anchors.origin, parts)


def mesh_chunks(windows: Sequence[Window]) -> list[ChunkMesh]:
    """What ``mesh_chunk`` gives for a batch of one map's windows, in about half the time."""
    meshes: dict[Window, ChunkMesh] = {}
    for strip in dict.fromkeys(window.strip for window in windows):
        alike = [window for window in windows if window.strip is strip]
        meshes |= zip(alike, _mesh_together(alike), strict=True)
    return [meshes[window] for window in windows]


def in_batches(settings: Settings, keys: Sequence[ChunkKey]) -> list[Sequence[ChunkKey]]:
    size = max(_BATCH_CELLS // settings.chunk_size**2, 1)
    return [keys[start : start + size] for start in range(0, len(keys), size)]


def color_chunk(window: Window) -> dict[str, Plan]:
    """The colours and attributes of the parts that painting changes. They come first."""
    return _plans(Site(window), only=("ground", "skirt"))


def _plans(site: Site, only: Container[str] | None = None) -> dict[str, Plan]:
    planners = _TILED_PLANNERS if site.window.kit.enabled else _PLANNERS
    wanted = (name for name in planners if only is None or name in only)
    return {name: plan for name in wanted if (plan := planners[name](site))}


def _mesh_together(windows: list[Window]) -> list[ChunkMesh]:
    if len(windows) == 1:
        return [mesh_chunk(windows[0])]
    site = Site(windows[0].followed_by(windows[1:]))
    meshes = [ChunkMesh(site.anchors.origin_of(chunk), {}) for chunk in range(len(windows))]
    for name, plan in _plans(site).items():
        for chunk, part in _by_chunk(plan.build(), plan.chunks):
            if plan.attributes:
                part = replace(part, attributes=without_unused_weights(part.attributes))
            meshes[chunk].parts[name] = part
    return meshes


def _by_chunk(part: Part, chunks: NDArray[np.intp]) -> Iterator[tuple[int, Part]]:
    if (chunks[1:] < chunks[:-1]).any():
        order = chunks.argsort(kind="stable")
        triangles = part.triangles[chunks[part.triangles[:, 0]].argsort(kind="stable")]
        part, chunks = (
            part.subset(order, order.argsort().astype(np.int32)[triangles]),
            chunks[order],
        )
    starts = chunks.searchsorted(np.arange(chunks[-1] + 2)).tolist()
    corners = part.triangles.ravel()
    first_triangles = (corners.searchsorted(np.array(starts, np.int32)) // 3).tolist()
    for chunk, (start, end) in enumerate(pairwise(starts)):
        if start < end:
            triangles = part.triangles[first_triangles[chunk] : first_triangles[chunk + 1]]
            yield chunk, part.subset(slice(start, end), triangles - np.int32(start))
