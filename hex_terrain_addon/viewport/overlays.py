"""What is drawn over the active map. A new overlay is one entry in ``OVERLAYS``."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..gameplay.obstacles import moved_obstacles
from ..model.cells.cell_set import CellSet
from ..model.cells.pages import PAGE_SIDE
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..model.surroundings import Surroundings
from ..scene.live import active_map
from ..scene.streaming.stream import Stream
from ..session import Slot, keep
from . import data_figures, figures, pointer, selection
from .drawing import Drawing, through
from .figures import Figure
from .tool_settings import REGION_TOOL, active_tool, redraw_viewports
from .toolbox.jobs import BRUSH_TOOLS

_TILE_SIDE = 32  # an edit redraws only the tiles that it touches
_TILES_SHOWN = 100  # those nearest the middle of the view
_TILE = np.stack(np.divmod(np.arange(_TILE_SIDE**2), _TILE_SIDE), axis=-1)
_TILES_OF_PAGE = np.array(list(np.ndindex(PAGE_SIDE // _TILE_SIDE, PAGE_SIDE // _TILE_SIDE)))
_SPOTS_OF_CHUNK = np.array(list(np.ndindex(5, 5))) / 4
_REACH = 2
_MANY_CELLS = 10_000  # after a larger edit, all tiles are drawn anew
_LIFT = 0.05  # in cell sizes, so that lines clear the ground
_SELECTION_COLOR = (1.0, 0.55, 0.1, 0.25)


@dataclass(frozen=True)
class Overlay:
    label: str
    description: str
    # The figures of (N, 2) cells of a map. They may depend on all cells within ``_REACH`` of them.
    figures: Callable[[HexMap, Cells], list[Figure]]
    default: bool = False
    hidden_by_ground: bool = True


def _grid(hex_map: HexMap, cells: Cells) -> list[Figure]:
    # A shared edge is drawn by one of its two cells.
    drawn = ~hex_map.contains(hexes.neighbours(cells)) | (np.arange(6) < 3)
    return [Figure(figures.edges(hex_map, cells, drawn), (0, 0, 0, 0.5), 1.5)]


def _unbuilt(hex_map: HexMap, cells: Cells) -> list[Figure]:
    drawn = hex_map.read_built_in(cells, ["river", "road", "edge_river"])
    if not any(column.any() for column in drawn.values()):
        return []
    around = Surroundings.of(hex_map, cells)
    found = []
    for chosen, color, arrows in (
        (around.drawn_outflows & ~around.outflows, (1, 0.05, 0.1, 1), True),
        (around.drawn_roads & ~around.roads, (1, 0.55, 0, 1), False),
    ):
        if chosen.any():
            lines = figures.spokes(hex_map, cells, chosen, arrows)
            found += [Figure(lines, (0, 0, 0, 0.6), 5), Figure(lines, color, 3)]
    in_water = hexes.unpack_directions(drawn["edge_river"]) & around.joined & ~around.dry_edges
    if in_water.any():
        lines = figures.edges(hex_map, cells, in_water)
        found += [Figure(lines, (0, 0, 0, 0.6), 5), Figure(lines, (1, 0.05, 0.1, 1), 3)]
    return found


OVERLAYS = {
    "grid": Overlay("Grid", "Draw the borders of the cells", _grid),
    "walkability": Overlay(
        "Walkability",
        "Tint walkable cells blue and blocked ones red, and mark closed edges",
        data_figures.walking,
    ),
    "unbuilt": Overlay(
        "Unbuilt Rivers & Roads",
        "Mark the rivers (red) and roads (orange) that the ground does not allow",
        _unbuilt,
        default=True,
        hidden_by_ground=False,
    ),
}


def _layer_names(_settings: Any, context: Any, _typed: str) -> list[str]:
    live = active_map(context)
    return data_figures.own_layers(live.read_terrain()) if live and live.is_readable else []


class OverlaySettings(bpy.types.PropertyGroup):
    __annotations__ = {
        "show_values": bpy.props.BoolProperty(
            name="Cell Values",
            description="Show the coordinates and values of the cell under the pointer",
            default=True,
        )
    } | {
        f"show_{name}": bpy.props.BoolProperty(
            name=overlay.label,
            description=overlay.description,
            default=overlay.default,
            update=redraw_viewports,
        )
        for name, overlay in OVERLAYS.items()
    }
    __annotations__["layer"] = bpy.props.StringProperty(
        name="Layer",
        description="Show one of your own layers. Numbers run from purple, the least, to yellow",
        search=_layer_names,
        search_options=set(),
        update=redraw_viewports,
    )


class _Tiles:
    """The drawings of the map that was last shown, each made when it is first needed."""

    def __init__(self) -> None:
        self.hex_map = HexMap()
        self.drawings: dict[tuple[int, int], dict[str, Drawing]] = {}
        self._layer: tuple[str, tuple[float, float]] | None = None  # its name and its span
        self._span_is_known = False
        self._old_grids: set[tuple[int, int]] = set()  # to draw anew when the stroke ends
        self.selection: tuple[Cells | CellSet, bool, Drawing] | None = None

    def update(self, hex_map: HexMap, in_stroke: bool) -> None:
        if not in_stroke:
            while self._old_grids:
                self.drawings.get(self._old_grids.pop(), {}).pop("grid", None)
        if hex_map == self.hex_map:
            return
        # Entities are dragged about and ride the ground, which must not redraw every tile.
        with_new_entities = self.hex_map.copy()
        with_new_entities.entities = hex_map.entities
        is_alike = self.drawings and hex_map.same_header(with_new_entities)
        changed = hex_map.changes_since(self.hex_map).cells if is_alike else ()
        if is_alike and len(changed) <= _MANY_CELLS:
            self._forget_walkability(moved_obstacles(self.hex_map, hex_map))
            reached = hexes.within(changed, _REACH)
            for q, r in hexes.unique(hex_map.layout.wrapped(reached) // _TILE_SIDE).tolist():
                grid = self.drawings.pop((q, r), {}).get("grid")
                if grid and in_stroke and hex_map.settings.is_landscape:  # slower than the dab
                    self.drawings[q, r] = {"grid": grid}
                    self._old_grids.add((q, r))
        else:
            self.drawings.clear()
        self.hex_map, self.selection = hex_map.copy(), None
        self._span_is_known = False

    def _forget_walkability(self, outlines: list[Cells]) -> None:
        tiles = hexes.as_cells(list(self.drawings))
        period = np.array(self.hex_map.layout.period)
        laps = (-1, 0, 1) if period.any() else (0,)
        for corners in (outline + lap * period for outline in outlines for lap in laps):
            low, high = corners.min(axis=0) - _REACH, corners.max(axis=0) + _REACH
            reached = (tiles >= low // _TILE_SIDE) & (tiles <= high // _TILE_SIDE)
            for q, r in tiles[reached.all(axis=1)].tolist():
                self.drawings[q, r].pop("walkability", None)

    def nearest(self, point: Any, stream: Stream | None) -> list[tuple[int, int]]:
        """Of a streamed map, only those with live chunks. Tiles that are long gone are dropped."""
        if stream:
            side = self.hex_map.settings.chunk_size
            chunks = hexes.as_cells(list(stream.near.pool.held)).reshape(-1, 1, 2)
            spots = chunks * side + np.rint(_SPOTS_OF_CHUNK * (side - 1)).astype(int)
            tiles = hexes.unique(self.hex_map.layout.from_offset(spots) // _TILE_SIDE)
        else:
            pages = hexes.as_cells(list(self.hex_map.pages))
            tiles = (pages[:, None] * (PAGE_SIDE // _TILE_SIDE) + _TILES_OF_PAGE).reshape(-1, 2)
        gaps = self.hex_map.layout.to_world((tiles + 0.5) * _TILE_SIDE) - point[:2]
        found = [(q, r) for q, r in tiles[np.hypot(*gaps.T).argsort()[:_TILES_SHOWN]].tolist()]
        if len(self.drawings) > 2 * _TILES_SHOWN:
            self.drawings = {tile: self.drawings[tile] for tile in found if tile in self.drawings}
        return found

    def layer_overlay(self, name: str) -> Overlay:
        """The overlay of one layer. Every tile's colours change with the span of its values."""
        if self._layer is None or self._layer[0] != name or not self._span_is_known:
            layer = name, data_figures.span_of(self.hex_map, name)
            if layer != self._layer:
                for made in self.drawings.values():
                    made.pop("layer", None)
            self._layer, self._span_is_known = layer, True
        return Overlay(name, "", partial(data_figures.layer_values, name=name, span=self._layer[1]))

    def drawing(self, tile: tuple[int, int], name: str, overlay: Overlay) -> Drawing:
        made = self.drawings.setdefault(tile, {})
        if name not in made:
            cells = _TILE + np.multiply(tile, _TILE_SIDE)
            is_home = (self.hex_map.layout.wrapped(cells) == cells).all(axis=1)
            cells = cells[self.hex_map.contains(cells) & is_home]
            made[name] = Drawing(overlay.figures(self.hex_map, cells) if len(cells) else [])
        return made[name]

    def selection_drawing(self, cells: Cells | CellSet, is_tinted: bool) -> Drawing:
        if (
            self.selection is None
            or self.selection[0] is not cells
            or self.selection[1] != is_tinted
        ):
            chosen = cells if isinstance(cells, CellSet) else CellSet(cells)
            drawn = figures.selection(self.hex_map, chosen, _SELECTION_COLOR, is_tinted)
            self.selection = cells, is_tinted, Drawing(drawn)
        return self.selection[2]


_tiles: Slot[_Tiles | None] = keep(Slot(None))


def _draw() -> None:
    tiles = _tiles.value = _tiles.value or _Tiles()
    context: Any = bpy.context
    live = active_map(context) if context.space_data.overlay.show_overlays else None
    if live is None or not live.is_readable or not pointer.is_seen(context, live):
        return
    hold = pointer.hold.value
    tiles.update(hold.hex_map if hold else live.read(), in_stroke=hold is not None)
    view, to_world = context.region_data, live.root.matrix_world
    lift = Matrix.Translation((0, 0, _LIFT * tiles.hex_map.settings.cell_size))
    matrices = view.window_matrix, view.view_matrix @ to_world @ lift
    shown = tiles.nearest(to_world.inverted_safe() @ view.view_location, live.stream)
    settings = context.workspace.hex_terrain_overlays
    chosen = {name: o for name, o in OVERLAYS.items() if getattr(settings, f"show_{name}")}
    if settings.layer in data_figures.own_layers(tiles.hex_map):
        chosen = {"layer": tiles.layer_overlay(settings.layer), **chosen}
    for name, overlay in chosen.items():
        with through(*matrices, depth_test=overlay.hidden_by_ground):
            for tile in shown:
                tiles.drawing(tile, name, overlay).draw()
    tool, moving = active_tool(context), pointer.hold.value.selected if pointer.hold.value else None
    if tool in (*BRUSH_TOOLS, REGION_TOOL) or moving is not None:
        # A mask, or cells on the move, get an outline alone, which leaves their colours true.
        cells = selection.selected_set(live) if moving is None else moving
        with through(*matrices):
            tiles.selection_drawing(cells, tool == REGION_TOOL and moving is None).draw()


classes = (OverlaySettings,)
_WORKSPACE: Any = bpy.types.WorkSpace
drawers = {"POST_VIEW": _draw}


def register() -> None:
    _WORKSPACE.hex_terrain_overlays = bpy.props.PointerProperty(type=OverlaySettings)


def unregister() -> None:
    del _WORKSPACE.hex_terrain_overlays
