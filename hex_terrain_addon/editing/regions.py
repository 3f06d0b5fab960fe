"""Copying part of a map, and stamping it turned or mirrored on any map."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.cells.layers import BUILT_IN_LAYERS, NO_WATER, OPTIONAL_LAYERS, Layer
from ..model.cells.palette import Palette, Terrain
from ..model.errors import HexTerrainError
from ..model.fields import setting
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import Change, HexMap
from ..model.limits import MAX_ELEVATION
from ..model.props.rules import rule_for, with_rule
from ..model.surroundings import Surroundings
from .brush.settings import Symmetry
from .brush.stroke import checked_points
from .flood import among
from .links import Links, cut_links
from .symmetry import MIRROR_AXES, Motion


@dataclass(frozen=True, kw_only=True)
class Placement(Symmetry):
    """How a copied region is put down."""

    turns: int = setting(0, "Turns of 60 degrees, counter-clockwise", (-6, 6), (0, 5))
    flip: bool = setting(False, "Mirror the region left to right, before it is turned")
    lift: int = setting(
        0, "Steps to raise the region by", (-MAX_ELEVATION, MAX_ELEVATION), (-10, 10)
    )
    extend: bool = setting(False, "Add cells where the region reaches beyond the map")

    def motion(self, hex_map: HexMap, cell: Cells) -> Motion:
        """What takes a region's cells to their places, with its middle at ``cell``."""
        axis = MIRROR_AXES[hex_map.settings.orientation]["x"] if self.flip else None
        return Motion(self.turns, axis, (int(cell[0]), int(cell[1])))


def combined(selected: Cells, cells: Cells, action: str) -> Cells:
    """A selection after ``cells`` are "set" as it, or given to "add" or "subtract"."""
    if action == "subtract":
        return selected[~among(selected, cells)]
    return hexes.unique(np.concatenate([selected, cells]) if action == "add" else cells)


def present_cells(hex_map: HexMap, cells: ArrayLike, verb: str) -> Cells:
    """Those on the map, each once, named so that a seam does not part them."""
    chosen = hexes.unique(hex_map.layout.wrapped(cells))
    chosen = hex_map.layout.gathered(chosen[hex_map.contains(chosen)])
    if not len(chosen):
        raise HexTerrainError(f"there are no cells to {verb}")
    return chosen


def middle_cell(cells: Cells) -> Cells:
    return hexes.round_cells(cells.mean(axis=0))


def copy_region(hex_map: HexMap, cells: ArrayLike) -> HexMap:
    """Some cells with all their values, as a map of their own whose middle is (0, 0)."""
    chosen = present_cells(hex_map, cells, "copy")
    values = hex_map.read(chosen, hex_map.layers)
    values["road"] = hexes.pack_directions(Surroundings.of(hex_map, chosen).drawn_roads)
    if hex_map.uses("edge_river"):
        values["edge_river"] |= _named_from_outside(hex_map, chosen)
    region = hex_map.blank_copy()
    region.add(chosen - middle_cell(chosen), **values)
    return region


def stamp_region(hex_map: HexMap, region: HexMap, cell: ArrayLike, **settings: Any) -> Change:
    """Put a region down with its (0, 0) at ``cell``. ``settings`` are fields of ``Placement``.

    Terrains and choices are matched by name. The map gains those, and the layers and prop rules,
    that it lacks.
    """
    placement = Placement.from_dict(settings)
    placed = placement.motion(hex_map, checked_points(cell)[0])
    before = hex_map.copy()
    # A trial on a copy comes first, so that a refusal changes nothing.
    for target in (hex_map.copy(), hex_map):
        values = _values_for(target, region, placement.lift)
        cells = placed.cells(region.cells())
        for image in reversed(placement.motions(before)):
            if (placed.axis is None) != (image.axis is None) and region.uses("edge_river"):
                values["edge_river"] = _named_from_other_bank(region)
            elif region.uses("edge_river"):
                values["edge_river"] = region.get(region.cells(), "edge_river")
            turned = {
                name: image.masks(placed.masks(column))
                for name, column in values.items()
                if target.known_layers[name].kind == "directions"
            }
            turned |= {
                name: image.sides(placed.sides(column))
                for name, column in values.items()
                if target.known_layers[name].on_edges
            }
            covered = image.cells(cells)
            _check_fits(target, covered)
            (target.add if placement.extend else target.set)(covered, **values | turned)
            for layer in ("road", "edge_river") if target.uses("edge_river") else ("road",):
                cut_links(target, covered[target.contains(covered)], layer)
    return hex_map.changes_since(before)


def _named_from_outside(hex_map: HexMap, cells: Cells) -> NDArray[np.uint8]:
    """(N,): masks of the edge rivers on the outline of these cells."""
    wrapped = hex_map.layout.wrapped
    outside = ~among(wrapped(hexes.neighbours(cells)), wrapped(cells))
    return hexes.pack_directions(Surroundings.of(hex_map, cells).drawn_edge_rivers & outside)


def _named_from_other_bank(region: HexMap) -> NDArray[np.uint8]:
    """(N,): edge rivers that keep their way on level ground when they are mirrored."""
    edges = Links.out_of(region.cells())
    by_other = edges.reversed().stored_in(region, "edge_river")
    named = np.where(region.contains(edges.ends), by_other, edges.stored_in(region, "edge_river"))
    return hexes.pack_directions(named.reshape(-1, 6))


def _check_fits(hex_map: HexMap, cells: Cells) -> None:
    columns = hex_map.settings.wrap_columns
    if columns and len(hexes.unique(hex_map.layout.wrapped(cells))) < len(cells):
        raise HexTerrainError(
            f"the region would overlap itself, as the map wraps after {columns:,} columns"
        )


def _values_for(hex_map: HexMap, region: HexMap, lift: int) -> dict[str, Any]:
    """The region's columns in the terms of ``hex_map``, which gains what it lacks for them."""
    values: dict[str, Any] = region.read(region.cells(), region.layers)
    for name, layer in region.layers.items():
        if name not in hex_map.layers:
            hex_map.add_layer(layer)
        elif _sort_of(hex_map.layers[name]) != _sort_of(layer):
            raise HexTerrainError(f"the layer {name!r} is of another kind in this map")
        elif layer.kind == "choice":
            values[name] = _choices_for(hex_map, layer, values[name])
        if layer.kind == "density" and values[name].any():
            _take_prop_rule(hex_map, region, name)
    for layer in OPTIONAL_LAYERS:
        if hex_map.uses(layer.name) and layer.name not in values:
            values[layer.name] = np.zeros(len(region), layer.dtype)

    used, which = np.unique(values["terrain"], return_inverse=True)
    terrains = [region.palette.find(number) for number in used.tolist()]
    for terrain in terrains:
        if terrain.name not in hex_map.palette:
            _take_terrain(hex_map, region, terrain)
    values["terrain"] = np.array([hex_map.palette.find(t.name).id for t in terrains], int)[which]

    values["elevation"] = values["elevation"].astype(int) + lift
    water = values["water"].astype(int)
    values["water"] = np.where(water == NO_WATER, NO_WATER, water + lift)
    return values


def _sort_of(layer: Layer) -> tuple:
    """What two layers of one name must share, for one to be stamped on the other."""
    return layer.kind, layer.on, layer in BUILT_IN_LAYERS


def _take_terrain(hex_map: HexMap, region: HexMap, terrain: Terrain) -> None:
    palette = hex_map.palette
    hex_map.palette = Palette((*palette, terrain.replace(id=palette.next_id)))
    cost = region.movement.cost_of(terrain.id)
    hex_map.movement = hex_map.movement.with_cost(palette.next_id, cost)


def _take_prop_rule(hex_map: HexMap, region: HexMap, layer: str) -> None:
    """Unless that would change the props that the map has, or a rule of its own."""
    rule, usual = rule_for(region.props, layer), rule_for((), layer)
    if rule == usual or rule_for(hex_map.props, layer) != usual:
        return
    if not hex_map.is_endless and not hex_map.get(hex_map.cells(), layer).any():
        hex_map.props = with_rule(hex_map.props, rule)


def _choices_for(hex_map: HexMap, layer: Layer, ids: NDArray) -> NDArray:
    """The ids of another map's choice layer, as the layer of that name in ``hex_map`` has them."""
    used = [layer.choice(number) for number in np.unique(ids[ids != layer.blank]).tolist()]
    ours = hex_map.layers[layer.name].with_choices(*(choice.name for choice in used))
    hex_map.replace_layer(layer.name, ours)
    table = np.zeros(int(ids.max(initial=0)) + 1, int)
    table[[choice.id for choice in used]] = [ours.choice(choice.name).id for choice in used]
    return table[ids]
