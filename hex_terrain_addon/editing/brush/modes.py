"""The table of brush modes. The operators, the header and the panel all follow from it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...model.cells.layers import NO_COLOR
from ...model.colors import from_srgb, parse_color, to_srgb
from ...model.grid import hexes
from ...model.landmarks.siting import unbuilt_landmarks
from ...model.noise import uniform
from ...model.notices import warn
from ..links import Links, cut_links
from ..rivers import carve_along
from ..water import basin_at, water_body_at
from . import own_layers
from .dab import Dab

Action = Callable[[Dab], None]


@dataclass(frozen=True)
class Mode:
    """One thing that the brush can do."""

    label: str
    description: str
    group: str  # the label of its tool
    icon: str
    act: Action
    invert: Action | None = None  # what it does with Ctrl held, if that differs
    options: tuple[str, ...] = ()  # the settings of the brush that only some modes use
    shape: str = ""  # the one shape of stroke that it has, if it has no choice
    covers: str = "area"  # or "links" from cell to cell, "edges" between cells, or one "cell"
    adds_cells: bool = False
    optional_layer: str = ""  # the one that it paints, whose name the map's own may have taken


def _raise(dab: Dab) -> None:
    dab.lift(dab.brush.strength)


def _lower(dab: Dab) -> None:
    dab.lift(-dab.brush.strength)


def _set(dab: Dab) -> None:
    dab.lift_to(dab.brush.elevation)


def _flatten(dab: Dab) -> None:
    if dab.before.contains(dab.ends[0]):
        dab.lift_to(dab.old_heights(dab.ends[:1]))


def _smooth(dab: Dab) -> None:
    near = hexes.within(dab.cells, 1)
    heights = np.sort(dab.old_heights(near))  # so that mirrored cells sum in the same order
    dab.lift_to(heights.sum(axis=1) / dab.before.contains(near).sum(axis=1))


def _roughen(dab: Dab) -> None:
    reach = dab.brush.strength
    chance = uniform(dab.twins, dab.brush.seed, "roughen")
    dab.lift(np.floor(chance * (2 * reach + 1)) - reach)


def _ramp(dab: Dab) -> None:
    if (dab.ends[0] != dab.ends[1]).any() and dab.before.contains(dab.ends).all():
        first, last = dab.old_heights(dab.ends).tolist()
        heights = first + (last - first) * dab.along
        dab.lift_to(heights if dab.has_fine_heights else np.floor(heights + 0.5))


def _fine_height(dab: Dab) -> None:
    _blend_fine_height(dab, dab.brush.fine_height)


def _blend_fine_height(dab: Dab, target: float) -> None:
    old = dab.old("fine_height").astype(np.float64)
    dab.set(fine_height=(old + (target - old) * dab.weights).round(3))


def _paint(dab: Dab) -> None:
    dab.set(terrain=dab.brush.terrain or None)


def _color(dab: Dab) -> None:
    painted, bare = dab.old("color"), dab.before.palette.colors_by_id[dab.old("terrain")]
    old = to_srgb(np.where(painted == NO_COLOR, bare, painted))
    new = to_srgb(parse_color(dab.brush.color))
    dab.set(color=from_srgb(old + (new - old) * dab.weights[:, None]))


def _add(dab: Dab) -> None:
    new = dab.cells[~dab.before.contains(dab.cells)]
    dab.after.add(new, elevation=dab.brush.elevation, terrain=dab.brush.terrain or None)


def _erase(dab: Dab) -> None:
    dab.after.remove(dab.cells)
    cut_links(dab.after, dab.cells[dab.before.contains(dab.cells)], "road")


def _fill_basin(dab: Dab) -> None:
    for cell in dab.cells:
        basin = basin_at(dab.before, cell)
        # A trench in the sea's bed is a basin too, but filling it would make a hole in the sea.
        if basin and basin[1] >= dab.before.get(cell, "water"):
            dab.after.set(basin[0], water=basin[1])
        else:
            warn(f"cell {tuple(cell.tolist())} is in no basin: water there runs off the map")


def _drain(dab: Dab) -> None:
    for cell in dab.cells:
        dab.after.set(water_body_at(dab.before, cell), water=None)


def _river(dab: Dab) -> None:
    # A hand that wavers back over its own stroke does not turn the river round.
    back = dab.links.reversed()
    links = dab.links[~back.stored_in(dab.after, "river") | back.stored_in(dab.before, "river")]
    links.store(dab.after, "river")
    links.reversed().store(dab.after, "river", drawn=False)
    if dab.brush.carve:
        carve_along(dab.after, links[links.stored_in(dab.after, "river")], dab.motions)


def _road(dab: Dab) -> None:
    dab.links.store(dab.after, "road")
    dab.links.reversed().store(dab.after, "road")


def _edge_river(dab: Dab) -> None:
    dab.links.reversed().store(dab.after, "edge_river", drawn=False)
    dab.links.store(dab.after, "edge_river")


def _erase_edge_river(dab: Dab) -> None:
    for links in (dab.links, dab.links.reversed()):
        links.store(dab.after, "edge_river", drawn=False)


def _landmark(dab: Dab) -> None:
    dab.set(landmark=dab.brush.landmark)
    for _, message in unbuilt_landmarks(dab.after, dab.cells):
        warn(message)


def _unlink(layer: str) -> Action:
    def act(dab: Dab) -> None:
        dab.set(**{layer: None})
        Links.out_of(dab.cells).reversed().store(dab.after, layer, drawn=False)

    return act


def _clear(layer: str) -> Action:
    return lambda dab: dab.set(**{layer: None})


# fmt: off
MODES = {
    "raise": Mode(
        "Raise", "Raise the ground. Ctrl lowers it",
        "Shape", "TRIA_UP", _raise, _lower, ("strength", "falloff"),
    ),
    "lower": Mode(
        "Lower", "Lower the ground. Ctrl raises it",
        "Shape", "TRIA_DOWN", _lower, _raise, ("strength", "falloff"),
    ),
    "set": Mode(
        "Set Height", "Bring the ground to one elevation",
        "Shape", "TRIA_UP_BAR", _set, None, ("elevation", "falloff"),
    ),
    "flatten": Mode(
        "Flatten", "Bring the ground to the elevation at which the stroke began",
        "Shape", "NOCURVE", _flatten, None, ("falloff",),
    ),
    "smooth": Mode(
        "Smooth", "Even out each cell with its neighbours",
        "Shape", "SMOOTHCURVE", _smooth, None, ("falloff",),
    ),
    "roughen": Mode(
        "Roughen", "Raise and lower cells at random. Ctrl smooths them",
        "Shape", "RNDCURVE", _roughen, _smooth, ("strength", "falloff"),
    ),
    "ramp": Mode(
        "Ramp", "Make an even slope between the two ends of a drag",
        "Shape", "IPO_LINEAR", _ramp, None, ("falloff",), shape="line",
    ),
    "landform": Mode(
        "Landform", "Paint hills, mountains, dunes, mesas or volcanoes. Ctrl removes them",
        "Shape", "SHARPCURVE", lambda dab: dab.set(landform=dab.brush.landform),
        _clear("landform"), ("landform",), optional_layer="landform",
    ),
    "fine_height": Mode(
        "Fine Height", "Set a height between the steps, which walking ignores. Ctrl removes it",
        "Shape", "IPO_SINE", _fine_height, lambda dab: _blend_fine_height(dab, 0),
        ("fine_height", "falloff"), optional_layer="fine_height",
    ),
    "paint": Mode(
        "Paint Terrain", "Paint a terrain of the palette",
        "Paint", "BRUSH_DATA", _paint, None, ("terrain",),
    ),
    "color": Mode(
        "Paint Color", "Paint any colour over the terrain's. Ctrl removes it",
        "Paint", "COLOR", _color, _clear("color"), ("color", "falloff"),
    ),
    "density": Mode(
        "Props", "Paint how thickly plants, farms or buildings stand. Ctrl clears them",
        "Paint", "OUTLINER_OB_POINTCLOUD",
        lambda dab: dab.blend(dab.brush.layer, dab.brush.density),
        lambda dab: dab.blend(dab.brush.layer, 0),
        ("layer", "density", "falloff"),
    ),
    "water": Mode(
        "Water", "Set the water level, which covers lower ground. Ctrl removes water",
        "Water", "MOD_OCEAN", lambda dab: dab.set(water=dab.brush.water), _clear("water"),
        ("water",),
    ),
    "basin": Mode(
        "Fill Basin", "Click in a hollow to fill it to the brim. Ctrl drains a lake",
        "Water", "MOD_FLUIDSIM", _fill_basin, _drain, shape="free", covers="cell",
    ),
    "river": Mode(
        "River", "Drag the way that it flows, or click a spring to trace it downhill. Ctrl erases",
        "Water", "FORCE_CURVE", _river, _unlink("river"), ("carve",), covers="links",
    ),
    "edge_river": Mode(
        "Edge River", "Drag along the edges between cells to draw a river. Ctrl erases",
        "Water", "MOD_NOISE", _edge_river, _erase_edge_river, covers="edges",
        optional_layer="edge_river",
    ),
    "road": Mode(
        "Road", "Drag to lay a road. Ctrl erases",
        "Build", "TRACKING", _road, _unlink("road"), covers="links",
    ),
    "wall": Mode(
        "Wall", "Paint the cells that a wall goes round. Ctrl erases",
        "Build", "MOD_BUILD", lambda dab: dab.set(wall=True), _clear("wall"),
    ),
    "landmark": Mode(
        "Landmark", "Click to place a castle, a harbour or another landmark. Ctrl removes it",
        "Build", "HOME", _landmark, _clear("landmark"), ("landmark",), shape="free", covers="cell",
        optional_layer="landmark",
    ),
    "add": Mode(
        "Add Cells", "Add cells beyond the rim and in holes. Ctrl erases cells",
        "Build", "ADD", _add, _erase, ("elevation", "terrain"), adds_cells=True,
    ),
    "erase": Mode(
        "Erase Cells", "Take cells off the map. Ctrl adds cells",
        "Build", "REMOVE", _erase, _add, adds_cells=True,
    ),
    "walkable": Mode(
        "Walkable", "Force cells open or blocked. Ctrl leaves it to the ground again",
        "Game", "CON_FOLLOWPATH", lambda dab: dab.set(walkable=dab.brush.force == "open"),
        _clear("walkable"), ("force",),
    ),
    "layer": Mode(
        "Paint Layer", "Paint a layer of your own; on edges, the outline of the area. Ctrl clears",
        "Game", "RENDERLAYERS", own_layers.paint_area, own_layers.clear_area, ("value",),
    ),
    "edge": Mode(
        "Cross Edges", "Drag across edges to paint a layer of your own on them. Ctrl clears",
        "Game", "EDGESEL", own_layers.paint_crossed, own_layers.clear_crossed, ("value",),
        shape="free", covers="links",
    ),
}
# fmt: on

# What a stroke can do as well as its mode: the switch that asks for it, and the action.
EXTRAS: dict[str, Action] = {"also_elevation": _set, "also_terrain": _paint, "also_color": _color}
