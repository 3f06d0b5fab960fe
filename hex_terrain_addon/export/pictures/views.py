"""Views that fill the frame: what each looks at, and from where."""

from dataclasses import dataclass
from math import radians

import numpy as np
from mathutils import Euler
from numpy.typing import NDArray

from ...model.errors import HexTerrainError
from ...model.grid import shapes
from ...model.grid.hexes import Cells
from ...model.grid.layout import AXIAL_CORNERS
from ...model.hexmap import HexMap
from ...model.surface import surface_of
from ..options import BuildOptions
from .framing import Framing, camera_turn

SHAPE = 9 / 16  # the height of these pictures, in widths
HORIZON = 0.33  # above the middle of the picture, in its heights
_MOST_CELLS = 4000  # that are looked at, to choose a focus or to frame the land
# How much a cell that has a value in each layer draws the eye.
_INTEREST = {"landmark": 4, "buildings": 3, "river": 1.5, "edge_river": 1, "landform": 1, "road": 1}


@dataclass(frozen=True)
class View:
    tilt: float  # degrees from straight down
    zoom: float  # focal length, in sensor widths
    cells_across: float  # at the focus. 0: all the land
    blur: float  # of what is twice as far away as the focus, in picture widths
    has_sea: bool


VIEWS = {
    "hero": View(tilt=63, zoom=0.85, cells_across=0, blur=0, has_sea=True),
    "close_up": View(tilt=59, zoom=1.3, cells_across=6.5, blur=0.004, has_sea=True),
    "diorama": View(tilt=54, zoom=1.6, cells_across=17, blur=0.05, has_sea=False),
}


def frame_view(hex_map: HexMap, options: BuildOptions) -> Framing:
    """The camera of one of ``VIEWS``, in map space."""
    view = VIEWS[options.view]
    is_tilt_chosen = options.tilt != options.specs()["tilt"].default
    tilt = radians(options.tilt if is_tilt_chosen else view.tilt)
    if view.cells_across:
        focus = focus_of(hex_map, options.focus)
        near = shapes.hexagon(int(view.cells_across / 2)) + focus
        points = _tops(hex_map, near[hex_map.contains(near)])
    else:
        points = _tops(hex_map, _thinned(_land(hex_map)))
    rotation = np.array(Euler((tilt, 0, camera_turn(points, options))).to_matrix())
    if view.cells_across:
        pitch = np.sqrt(3) * hex_map.settings.cell_size
        across = min(view.cells_across * pitch, 1.15 * np.ptp(points @ rotation[:, 0]))
        target, distance = _tops(hex_map, focus[None]).mean(axis=0), across * view.zoom
        location = target + rotation[:, 2] * distance
    else:
        location = _filling(points, _tops(hex_map, _thinned(hex_map.cells())), rotation, view.zoom)
        distance = float((location - points.mean(axis=0)) @ rotation[:, 2])
    return Framing(location, rotation, view.zoom, np.zeros(2), SHAPE, distance)


def focus_of(hex_map: HexMap, text: str) -> NDArray:
    """(2,): the cell that ``text`` names as Q,R. If it is empty, the one with most to see."""
    if not text:
        return _liveliest_cell(hex_map)
    try:
        q, r = map(np.int32, text.split(","))
    except (ValueError, OverflowError):
        raise HexTerrainError(f"focus must be a cell's Q,R, such as 4,-2, not {text!r}") from None
    if not hex_map.contains([(q, r)])[0]:
        raise HexTerrainError(f"the focus {q},{r} is not a cell of the map")
    return np.array([q, r])


def _liveliest_cell(hex_map: HexMap) -> NDArray:
    """Variety counts for more than plenty: a town by a river beats the middle of a range."""
    cells = _thinned(_land(hex_map))
    around = cells[:, None] + shapes.hexagon(2)
    names = [name for name in _INTEREST if name in hex_map.layers]
    values = hex_map.read(around, ["elevation", "water", *names])
    is_present = hex_map.contains(around)
    is_wet = is_present & (values["water"] > values["elevation"])
    score = 2.0 * np.minimum(is_wet.mean(axis=1), 0.2) / 0.2 - 2 * is_wet.mean(axis=1)
    score += 12 * is_present.mean(axis=1)
    for name in names:
        score += _INTEREST[name] * np.minimum((values[name] != 0).sum(axis=1), 4) ** 0.5
        score += _INTEREST[name] * 0.5 * (hex_map.get(cells, name) != 0)
    from_middle = np.abs(cells - cells.mean(axis=0)).sum(axis=1)  # settles ties
    return cells[(score - 0.001 * from_middle).argmax()]


def _land(hex_map: HexMap) -> Cells:
    """The dry cells, or all of them if there are none."""
    cells = hex_map.cells()
    elevation, water = hex_map.read(cells, ["elevation", "water"]).values()
    return cells[water <= elevation] if (water <= elevation).any() else cells


def _thinned(cells: Cells) -> Cells:
    return cells[:: 1 + len(cells) // _MOST_CELLS]


def _tops(hex_map: HexMap, cells: Cells) -> NDArray[np.float64]:
    """(6 N, 3): the cells' corners, at the height of their ground or water."""
    surface, layout = surface_of(hex_map), hex_map.layout
    heights = np.maximum(surface.standing_heights(cells), surface.water_heights(cells))
    corners = layout.to_world(cells)[:, None] + layout.to_world(AXIAL_CORNERS)
    return np.column_stack([corners.reshape(-1, 2), heights.repeat(6)])


def _filling(land: NDArray, whole: NDArray, rotation: NDArray, zoom: float) -> NDArray[np.float64]:
    """Where a camera has all but a few outlying points of ``land`` in its picture.

    It backs off a little, if that brings the ``whole`` map under the horizon.
    """
    x, y, z = (land @ rotation).T
    wide, high = 0.5 / zoom, 0.42 * SHAPE / zoom
    left, right = np.quantile(x - wide * z, 0.01), np.quantile(x + wide * z, 0.99)
    bottom, top = np.quantile(y - high * z, 0.005), (y + high * z).max()
    back = max((right - left) / (2 * wide), (top - bottom) / (2 * high))
    _, y, z = (whole @ rotation).T
    under = 0.9 * HORIZON * SHAPE / zoom
    back = np.clip(((y + under * z).max() - bottom) / (high + under), back, 1.4 * back)
    return rotation @ np.array([(left + right) / 2, bottom + high * back, back])
