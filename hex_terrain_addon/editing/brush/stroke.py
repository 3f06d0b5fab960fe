"""A stroke of the brush, from the press to the release."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...model.cells.pages import PAGE_CELLS, PageKey, split_by_page
from ...model.errors import HexTerrainError
from ...model.grid import hexes
from ...model.grid.hexes import Cells
from ...model.grid.layout import Layout
from ...model.hexmap import Change, HexMap
from ...model.limits import MAX_COORDINATE
from ...model.noise import uniform
from ...model.notices import warn
from .. import edge_rivers
from ..flood import among
from ..links import Links
from ..rivers import course_from
from ..symmetry import representatives
from . import footprints
from .dab import Dab
from .footprints import Weights
from .modes import EXTRAS, MODES
from .settings import Brush, Footprint


def apply_brush(
    hex_map: HexMap, points: ArrayLike, brush: Brush | None = None, **settings: Any
) -> Change:
    """Make one stroke on a map, as in ``apply_brush(hex_map, (0, 0), mode="raise", radius=3)``.

    ``points`` is one cell or several: those that a free stroke passes through, the ends of a line,
    the corners of a rectangle, or where fills start. ``settings`` are fields of ``Brush``.
    """
    if settings or not brush:
        brush = (brush or Brush()).replace(**settings)
    stroke = Stroke(hex_map, brush)
    stroke.draw(points)
    change, cells = hex_map.changes_since(stroke.before), checked_points(points)
    for name, switch in brush.ignored().items():
        warn(f"the mode {brush.mode} ignores {name}" + f", unless {switch} is on" * bool(switch))
    if not change and not hex_map.contains(cells).any():
        warn(f"cell {tuple(cells[0].tolist())} is not on the map, so the brush changed nothing")
    return change


def checked_points(points: ArrayLike) -> Cells:
    """(N, 2): at least one cell, all within the limits."""
    cells = hexes.as_cells(points).reshape(-1, 2)
    if not len(cells):
        raise HexTerrainError("at least one cell is needed")
    if ((cells < -MAX_COORDINATE) | (cells > MAX_COORDINATE)).any():
        raise HexTerrainError(f"a cell is beyond the limit of {MAX_COORDINATE:,}")
    return cells


def covered(hex_map: HexMap, points: Cells, footprint: Footprint) -> tuple[Cells, Weights]:
    """The cells that a stroke through ``points`` covers, each once, and how strongly."""
    cells, weights = _drawn(hex_map, points, footprint, "constant")
    cells = hex_map.layout.wrapped(cells)
    chosen = _strongest(cells, weights, weights)
    return cells[chosen], weights[chosen]


def _drawn(
    hex_map: HexMap, points: Cells, footprint: Footprint, falloff: str
) -> tuple[Cells, Weights]:
    """As it is drawn: it runs on beyond a seam, and may name a cell twice."""
    if footprint.shape == "rectangle":
        cells = footprints.rectangle(hex_map.layout, points)
    elif footprint.shape == "fill":
        cells = np.concatenate([footprints.alike(hex_map, at, footprint.match) for at in points])
    else:
        path = _path(hex_map.layout, points, footprint.shape)
        return footprints.band(path, footprint.radius, falloff)
    return cells, np.ones(len(cells), np.float32)


def in_effect(brush: Brush) -> Brush:
    """The brush without the settings that its mode has no use for."""
    mode = MODES[brush.mode]
    changes: dict[str, Any] = {"shape": mode.shape or brush.shape}
    if "falloff" not in mode.options:
        changes["falloff"] = "constant"
    if mode.covers != "area":
        changes |= {"radius": 0, "scatter": 100}
    is_same = all(getattr(brush, name) == value for name, value in changes.items())
    return brush if is_same else brush.replace(**changes)


class Stroke:
    """Edits a map in place. It keeps the map as it was, so each cell is changed only once.

    With a ``selection`` of (N, 2) cells, it reaches no others.
    """

    def __init__(self, hex_map: HexMap, brush: Brush, selection: Cells | None = None) -> None:
        brush.check_against(hex_map)
        self.brush = in_effect(brush)
        self.before = hex_map.copy()
        self.after = hex_map
        self._layout = hex_map.layout
        self._selection = selection
        self._mode = MODES[brush.mode]
        self._motions = brush.motions(hex_map)
        self._reached: dict[PageKey, Weights] = {}
        self._ends: Cells | None = None

    def draw(self, points: ArrayLike) -> None:
        """Make the whole stroke at once, in the brush's shape."""
        cells = checked_points(points)
        is_click = self.brush.shape in ("free", "line") and (cells == cells[0]).all()
        if is_click and self.brush.mode == "river" and not self.brush.invert:
            cells = course_from(self.before, cells[0], self.brush.carve)
            self._cover(cells, Footprint())
        else:
            self._cover(cells, self.brush)

    def drag_to(self, cell: ArrayLike, radius: int | None = None) -> None:
        """Go on with a free stroke, leaving no gap. The cost is that of the new stretch alone."""
        points = checked_points(cell)
        if self._ends is not None:
            points = np.concatenate([self._ends[1:], points])
        radius = self.brush.radius if radius is None else min(radius, self.brush.radius)
        self._cover(points, Footprint(radius=radius))

    def draw_along(self, corners: edge_rivers.Corners) -> None:
        """Make a whole stroke of a mode that covers edges, through (N, 2) corners."""
        edges = edge_rivers.edges_between(corners[:-1], corners[1:])
        links = self._edge_links(edge_rivers.downhill(self.before, edges))
        cells, weights = corners[:0], np.zeros(0, np.float32)
        ends = hexes.round_cells(corners[[0, -1]] / 3)
        self._act(ends, cells, weights, weights, links)

    def cover_area(self, cells: Cells) -> None:
        """Make a whole stroke over (N, 2) cells, at full strength."""
        self._cover(cells[[0, -1]], Footprint(shape="fill"), area=cells)

    def _cover(self, points: Cells, footprint: Footprint, area: Cells | None = None) -> None:
        began = points[0]
        if self._ends is not None and self.before.contains(self._ends[0]):
            began = self._ends[0]  # a drag from outside begins where it meets the map
        self._ends = np.stack([began, points[-1]])

        if area is not None or self._mode.covers == "cell":
            cells = points if area is None else area
            weights = np.ones(len(cells), np.float32)
        else:
            cells, weights = _drawn(self.before, points, footprint, self.brush.falloff)
        self.after.check_room_for(cells)
        links = self._links(points, cells, footprint.shape)
        along = _progress(cells, self._ends)

        copies = len(self._motions)
        cells = self._layout.wrapped(np.concatenate([m.cells(cells) for m in self._motions]))
        weights, along = np.concatenate([weights] * copies), np.concatenate([along] * copies)
        chosen = _strongest(cells, weights, along)
        chosen = chosen[self._allows(cells[chosen])]
        chosen = chosen[self._gains(cells[chosen], weights[chosen])]
        if not len(chosen) and not len(links):
            return

        self._act(self._ends, cells[chosen], weights[chosen], along[chosen], links)

    def _act(
        self, ends: Cells, cells: Cells, weights: Weights, along: Weights, links: Links
    ) -> None:
        maps, motions = (self.before, self.after), self._motions
        twins = representatives(self._layout, cells, motions)
        dab = Dab(
            self.brush, *maps, ends, cells, weights, along, twins, links, self._covers, motions
        )
        (self._mode.invert if self.brush.invert and self._mode.invert else self._mode.act)(dab)
        for switch, act in EXTRAS.items():
            if getattr(self.brush, switch):
                act(dab)

    def _links(self, points: Cells, area: Cells, shape: str) -> Links:
        if self._mode.covers == "edges":
            return self._edge_links(self._edges(points, area, shape))
        if self._mode.covers != "links":
            return Links(area[:0], area[:0, 0])
        if shape in ("rectangle", "fill"):
            links = Links.around(self._layout, area)
        else:
            links = Links.along(_path(self._layout, points, shape))
        links = links.images(self._motions).one_way(self._layout)
        return links[self._allows(links.starts) & self._allows(links.ends)]

    def _edges(self, points: Cells, area: Cells, shape: str) -> Links:
        """Those along the right of a path of cells, or round an area or a single cell."""
        if shape in ("free", "line") and len(path := _path(self._layout, points, shape)) > 1:
            return edge_rivers.downhill(self.before, edge_rivers.edges_beside(path))
        return edge_rivers.edges_round(self._layout, area)

    def _edge_links(self, edges: Links) -> Links:
        links = edge_rivers.edge_images(edges.one_way(self._layout), self._motions)
        if self.brush.invert:  # an eraser also reaches the edges whose other cell is gone
            return links[self._allows(links.starts) | self._allows(links.ends)]
        return links[self._allows(links.starts) & self._allows(links.ends)]

    def _allows(self, cells: Cells) -> NDArray[np.bool_]:
        """Which cells the masks and the scatter leave to the brush."""
        brush, before = self.brush, self.before
        present = before.contains(cells)
        allowed = np.ones(len(cells), bool)
        if brush.mask_terrain:
            allowed &= before.get(cells, "terrain") == before.palette.find(brush.mask_terrain).id
        if brush.mask_elevation:
            elevation = before.get(cells, "elevation")
            low, high = sorted((brush.mask_min, brush.mask_max))
            allowed &= (low <= elevation) & (elevation <= high)
        allowed = allowed | ~present if self._mode.adds_cells else allowed & present
        if self._selection is not None:
            allowed &= among(self._layout.wrapped(cells), self._selection)
        if brush.scatter < 100:
            twins = representatives(self._layout, cells, self._motions)
            allowed &= uniform(twins, brush.seed, "scatter") * 100 < brush.scatter
        return allowed

    def _covers(self, cells: Cells) -> NDArray[np.bool_]:
        """Which of (..., 2) cells the stroke has reached."""
        flat = self._layout.wrapped(cells.reshape(-1, 2))
        covers = np.zeros(len(flat), bool)
        for key, chosen, places in split_by_page(flat):
            if key in self._reached:
                covers[chosen] = self._reached[key][places] > 0
        return covers.reshape(cells.shape[:-1])

    def _gains(self, cells: Cells, weights: Weights) -> NDArray[np.bool_]:
        """Which cells are now reached more strongly than they were, which is then noted."""
        gains = np.zeros(len(cells), bool)
        for key, chosen, places in split_by_page(cells):
            reached = self._reached.setdefault(key, np.zeros(PAGE_CELLS, np.float32))
            gains[chosen] = weights[chosen] > reached[places]
            reached[places] = np.maximum(reached[places], weights[chosen])
        return gains


def _path(layout: Layout, points: Cells, shape: str) -> Cells:
    """A line lies as it is given. A free stroke takes the shorter way round a wrapping map."""
    return footprints.path_through(points[[0, -1]] if shape == "line" else layout.unwound(points))


def _progress(cells: Cells, ends: Cells) -> Weights:
    """How far along the line between ``ends`` each cell lies, from 0 to 1."""
    if (ends[0] == ends[1]).all():
        return np.zeros(len(cells), np.float32)
    offsets, span = Layout().to_world(cells - ends[0]), Layout().to_world(ends[1] - ends[0])
    return np.clip(offsets @ span / (span @ span), 0, 1).astype(np.float32)


def _strongest(cells: Cells, weights: Weights, along: Weights) -> NDArray[np.intp]:
    """The index of each distinct cell where it weighs most. Ties break alike in every image."""
    keys = hexes.sort_keys(cells)
    order = np.lexsort((along, -weights, keys))
    keys, is_first = keys[order], np.ones(len(keys), bool)
    is_first[1:] = keys[1:] != keys[:-1]
    return order[is_first]
