"""Gives every part of a chunk the ``hex_cell`` attribute, where its mesher has not.

It is for the chunks in the scene, where a node tree can move whole tiles by it. Exports do without.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..model.cells.pages import PRESENT
from ..model.settings import Settings
from ..model.surface.cell_shapes import centre_shifts
from .core.attribute_names import CELL
from .core.instances import Instances
from .core.parts import ChunkMesh, Part
from .core.window import Window
from .mesher import mesh_chunks

_MARGIN = 2  # cells round a window, so that the table has all the cells around any vertex


def mesh_for_scene(windows: Sequence[Window], is_coarse: bool = False) -> list[ChunkMesh]:
    return list(map(_with_cells, windows, mesh_chunks(windows, is_coarse, names_cells=True)))


def _with_cells(window: Window, chunk: ChunkMesh) -> ChunkMesh:
    if all(CELL in part.attributes for part in chunk.parts.values()):
        return chunk
    parts, ground, table = dict(chunk.parts), chunk.parts.get("ground"), None
    for name, part in chunk.parts.items():
        if CELL in part.attributes:
            continue
        if isinstance(part, Instances):
            values = window.settings.layout.wrapped(part.cells).astype(np.float32)
        else:
            table = table or _CellTable(window)
            x, y = (part.positions[:, k].astype(np.float64) + chunk.origin[k] for k in (0, 1))
            values = table.nearest(x, y)
        if name == "skirt" and ground:
            _follow_ground(values, part, ground)
        parts[name] = replace(part, attributes={**part.attributes, CELL: values})
    return replace(chunk, parts=parts)


class _CellTable:
    """The cells of an axial rectangle round a window. Those off the map are infinitely far."""

    def __init__(self, window: Window) -> None:
        q, r = window.cells.T
        self._low = int(q.min()) - _MARGIN, int(r.min()) - _MARGIN
        size = int(np.ptp(q)) + 2 * _MARGIN + 1, int(np.ptp(r)) + 2 * _MARGIN + 1
        self._stride, self._to_axial = size[1], window.settings.layout.to_axial(np.eye(2))
        self._cells, xs, self._ys = _rectangle(window.settings, self._low, size)
        present = self._places(q, r)[window.columns[PRESENT]]
        self._xs = np.full(len(xs), np.inf)
        self._xs[present] = xs[present]

    def nearest(self, x: NDArray, y: NDArray) -> NDArray[np.float32]:
        """(V, 2) for points in map space: the nearest of the four centres round each."""
        q, r = (np.floor(x * by_x + y * by_y).astype(np.int64) for by_x, by_y in self._to_axial.T)
        first = best = self._places(q, r)
        least = np.full(len(x), np.inf)
        for step in (0, 1, self._stride, self._stride + 1):
            places = first + step
            gaps = (self._xs.take(places) - x) ** 2 + (self._ys.take(places) - y) ** 2
            best, least = best + (places - best) * (gaps < least), np.minimum(gaps, least)
        return self._cells.take(best, axis=0)

    def _places(self, q: NDArray, r: NDArray) -> NDArray:
        return (q - self._low[0]) * self._stride + r - self._low[1]


@lru_cache(maxsize=32)
def _rectangle(
    settings: Settings, low: tuple[int, int], size: tuple[int, int]
) -> tuple[NDArray[np.float32], NDArray, NDArray]:
    """(N, 2) cells as a map stores them, and the x and y of their centres as noise leaves them."""
    cells = np.indices(size, np.int64).reshape(2, -1).T + low
    centres = settings.layout.to_world(cells)
    if not settings.is_landscape:
        centres += centre_shifts(settings, cells)
    xs, ys = centres.T.copy()
    return settings.layout.wrapped(cells).astype(np.float32), xs, ys


def _follow_ground(values: NDArray[np.float32], skirt: Part, ground: Part) -> None:
    """The skirt takes the cells of the ground's rim, or moving a tile would part the two."""
    wanted, which = np.unique(_plan_keys(skirt), return_inverse=True)
    offered = _plan_keys(ground)
    places = wanted.searchsorted(offered).clip(max=len(wanted) - 1)
    on_rim = np.flatnonzero(wanted.take(places) == offered)
    above = np.full(len(wanted), -1)
    above[places[on_rim]] = on_rim
    above = above.take(which)
    values[above >= 0] = ground.attributes[CELL][above[above >= 0]]


def _plan_keys(part: Part) -> NDArray[np.int64]:
    """(V,): equal for vertices that are straight above one another."""
    return np.ascontiguousarray(part.positions[:, :2]).view(np.int64).ravel()
