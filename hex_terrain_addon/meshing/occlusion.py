r"""How much of the sky the relief and the props hide from a point.

   \  sky  /      In each of some directions, the highest ground in reach gives a horizon.
 /\ \     /
/  \_\_o_/__      Props add a soft shade round their feet.

Both are read from rasters that are fixed to the map, so the result depends on the point alone,
and chunks agree along their seams.
"""

import numpy as np
from numpy.typing import NDArray

from ..model.grid.layout import SQRT3
from ..model.hexmap import HexMap
from ..model.surface import surface_of
from .core.chunks import ChunkKey, chunks_reached
from .core.window import Window

# Lengths are in cell sizes.
_STEPS = 2  # how many cells away the relief or a prop can be and still count
_DISTANCES = (0.22, 0.42, 0.7, 1.1, 1.6)
_HALF = SQRT3 / 2
_QUARTER = np.array([(1, 0), (_HALF, 0.5), (0.5, _HALF)])
_DIRECTIONS = np.vstack([_QUARTER, _QUARTER[:, ::-1] * (-1, 1)])
_DIRECTIONS = np.vstack([_DIRECTIONS, -_DIRECTIONS])
_BIAS = 0.02  # the raster is not the mesh, and level ground must not shade itself
_SPREAD = (0.36, 1.5)  # the least and greatest radius of a prop's shade
_WHOLE = 1024  # shades are summed as whole numbers, so that their order cannot matter
_FAINT = 0.1  # the shade of a tuft, which would only speckle open ground
_DARKEST = 0.75


def chunks_around(hex_map: HexMap, key: ChunkKey) -> list[ChunkKey]:
    """Those whose ground or props can shade a chunk, which is among them."""
    window = Window(hex_map, key)
    # One more step, since a chunk's vertices lie as far out as its neighbours' rims.
    return sorted(chunks_reached(hex_map.settings, window.cells[window.own], _STEPS + 1))


class Occlusion:
    """For the points between the (2,) corners ``low`` and ``high``, in map space.

    ``props`` are (N, 4): x, y, radius and height, in map units.
    """

    def __init__(self, hex_map: HexMap, low: NDArray, high: NDArray, props: NDArray) -> None:
        settings = hex_map.settings
        self._size = size = settings.cell_size
        # A whole number of samples to a column, so that the raster closes up round a globe.
        self._spacing = size * (SQRT3 / 7 if settings.orientation == "pointy" else 0.25)
        margin = _DISTANCES[-1] * size + 2 * self._spacing
        self._first = np.floor((low - margin) / self._spacing)
        shape = (np.ceil((high + margin) / self._spacing) - self._first + 1).astype(np.int64)
        places = (np.moveaxis(np.indices(tuple(shape)), 0, -1) + self._first) * self._spacing
        places += 1e-4 * size * np.array([1, 0.7])  # off the borders of cells, where ties are
        is_there = hex_map.contains(hex_map.layout.to_cell(places))
        self._heights = np.full(tuple(shape), -1e9 * size)
        self._heights[is_there] = surface_of(hex_map).ground_heights(places[is_there])
        self._shade = self._shade_of(props)

    def at(self, points: NDArray[np.float64]) -> NDArray[np.float32]:
        """(V,) from 0 in the open to under 1, at (V, 3) points."""
        x, y = points[:, :2].T / self._spacing
        eyes, hidden = points[:, 2] + _BIAS * self._size, np.zeros(len(points))
        for direction in _DIRECTIONS * self._size / self._spacing:
            slope = np.zeros(len(points))
            for distance in _DISTANCES:
                east, north = direction * distance
                rise = self._read(self._heights, x + east, y + north) - eyes
                np.maximum(slope, rise / (distance * self._size), out=slope)
            slope *= slope
            hidden += slope / (0.3 + slope)  # more than is true, so that low relief shows
        light = (1 - hidden / len(_DIRECTIONS)) / (1 + self._read(self._shade, x, y))
        return np.minimum(1 - light, _DARKEST).astype(np.float32)

    def _read(self, raster: NDArray, x: NDArray, y: NDArray) -> NDArray:
        column, row, stride = np.floor(x), np.floor(y), raster.shape[1]
        at = ((column - self._first[0]) * stride + row - self._first[1]).astype(np.intp)
        x, y = x - column, y - row
        west = raster.take(at) * (1 - y) + raster.take(at + 1) * y
        return (
            west * (1 - x)
            + (raster.take(at + stride) * (1 - y) + raster.take(at + stride + 1) * y) * x
        )

    def _shade_of(self, props: NDArray) -> NDArray[np.float64]:
        radii, heights = props[:, 2:].T / self._size
        spreads = np.clip(1.2 * radii + 0.5 * heights, *_SPREAD)
        # A flat field casts none, and a small prop's shade is thinned as it is spread.
        depths = np.minimum(4.5 * radii * np.minimum(heights, 2 * radii) / (spreads * spreads), 1.2)
        depths = np.maximum(depths - _FAINT, 0)
        spreads *= self._size / self._spacing
        steps = np.arange(-(reach := int(spreads.max(initial=0)) + 1), reach + 1)
        x, y = (props[:, axis, None, None] / self._spacing for axis in range(2))
        columns, rows = np.floor(x) + steps[:, None], np.floor(y) + steps
        fall = (
            1 - (np.square(columns - x) + np.square(rows - y)) / np.square(spreads)[:, None, None]
        )
        shades = np.rint(np.square(fall.clip(0)) * depths[:, None, None] * _WHOLE)
        columns, rows, (width, height) = (
            columns - self._first[0],
            rows - self._first[1],
            self._heights.shape,
        )
        kept = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        at = (columns * height + rows)[kept].astype(np.intp)
        return np.bincount(at, shades[kept], width * height).reshape(width, height) / _WHOLE
