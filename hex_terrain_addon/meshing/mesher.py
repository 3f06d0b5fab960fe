"""A window of cells in, a chunk's arrays out."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..model.settings import Settings
from .chunks import ChunkKey
from .ground import plan_ground
from .parts import ChunkMesh, Paint, Part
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

Made = TypeVar("Made")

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

# By its windows' shapes. Most dabs of paint fall on the same chunks as the dab before.
_last_site: dict[tuple, Site] = {}


def mesh_chunk(window: Window) -> ChunkMesh:
    return _mesh_alone(Site(window))


def mesh_chunks(windows: Sequence[Window]) -> list[ChunkMesh]:
    """What ``mesh_chunk`` gives for a batch of one map's windows, in about half the time."""
    return _by_strip(_mesh_together, windows)


def in_batches(settings: Settings, keys: Sequence[ChunkKey]) -> list[Sequence[ChunkKey]]:
    """Of nearly equal sizes, as a small last one would cost almost as much as a full one."""
    size = max(_BATCH_CELLS // settings.chunk_size**2, 1)
    count = max(round(len(keys) / size), 1) if keys else 0
    return [keys[k * len(keys) // count : (k + 1) * len(keys) // count] for k in range(count)]


def color_chunks(windows: Sequence[Window]) -> list[dict[str, Paint]]:
    """For each of a batch of windows, the parts that painting changes. They come first."""
    return _by_strip(_color_together, windows)


def _by_strip(work: Callable[[list[Window]], list[Made]], windows: Sequence[Window]) -> list[Made]:
    """Only windows that are laid out alike can be joined."""
    made: dict[Window, Made] = {}
    for strip in dict.fromkeys(window.strip for window in windows):
        alike = [window for window in windows if window.strip is strip]
        made |= zip(alike, work(alike), strict=True)
    return [made[window] for window in windows]


def _plans(site: Site, only: Container[str] | None = None) -> dict[str, Plan]:
    planners = _TILED_PLANNERS if site.window.kit.enabled else _PLANNERS
    wanted = (name for name in planners if only is None or name in only)
    return {name: plan for name in wanted if (plan := planners[name](site))}


def _mesh_alone(site: Site) -> ChunkMesh:
    parts = {name: plan.build() for name, plan in _plans(site).items()}
    return ChunkMesh(site.anchors.origin, parts)


def _mesh_together(windows: list[Window]) -> list[ChunkMesh]:
    site = Site(windows[0].followed_by(windows[1:]))
    _keep(windows, site)
    if len(windows) == 1:
        return [_mesh_alone(site)]
    meshes = [ChunkMesh(site.anchors.origin_of(chunk), {}) for chunk in range(len(windows))]
    for name, plan in _plans(site).items():
        for chunk, part in _split(plan.build(), plan.chunks):
            if plan.attributes:
                part = replace(part, attributes=without_unused_weights(part.attributes))
            meshes[chunk].parts[name] = part
    return meshes


def _color_together(windows: list[Window]) -> list[dict[str, Paint]]:
    joined = windows[0].followed_by(windows[1:])
    earlier = _last_site.get(_shapes(windows))
    site = earlier.repainted(joined) if earlier else Site(joined)
    _keep(windows, site)
    paints: list[dict[str, Paint]] = [{} for _ in windows]
    for name, plan in _plans(site, only=("ground", "skirt")).items():
        for chunk, vertices in _by_chunk(plan.chunks):
            attributes = {key: values[vertices] for key, values in plan.attributes.items()}
            paints[chunk][name] = Paint(plan.colors[vertices], without_unused_weights(attributes))
    return paints


def _keep(windows: list[Window], site: Site) -> None:
    _last_site.clear()
    _last_site[_shapes(windows)] = site


def _shapes(windows: list[Window]) -> tuple:
    """An export of a region meshes fewer of a window's cells, which its stamp does not show."""
    return tuple((window.shape_stamp, window.own.tobytes()) for window in windows)


def _by_chunk(chunks: NDArray[np.intp]) -> Iterator[tuple[int, NDArray[np.intp] | slice]]:
    """Which items each chunk has, if any. Those that are in order need no copying."""
    order = chunks.argsort(kind="stable") if (chunks[1:] < chunks[:-1]).any() else None
    ordered = chunks if order is None else chunks.take(order)
    starts = ordered.searchsorted(np.arange(ordered[-1] + 2)).tolist()
    for chunk, (start, end) in enumerate(pairwise(starts)):
        if start < end:
            yield chunk, slice(start, end) if order is None else order[start:end]


def _split(part: Part, chunks: NDArray[np.intp]) -> Iterator[tuple[int, Part]]:
    corners, numbers = part.triangles.ravel(), np.empty(len(chunks), np.int32)
    for chunk, vertices in _by_chunk(chunks):
        if isinstance(vertices, slice):  # then the triangles are in order of their chunks too
            first, last = corners.searchsorted(np.array([vertices.start, vertices.stop], np.int32))
            triangles = part.triangles[first // 3 : last // 3] - np.int32(vertices.start)
        else:
            numbers[vertices] = np.arange(len(vertices))
            own = chunks.take(part.triangles[:, 0]) == chunk
            triangles = numbers.take(part.triangles.compress(own, axis=0))
        yield chunk, part.subset(vertices, triangles)
