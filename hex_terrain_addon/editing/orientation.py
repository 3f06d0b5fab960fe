"""Changing a map between pointy and flat tops."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..model.entities.entity import numbered
from ..model.grid import hexes
from ..model.grid.hexes import DIRECTIONS, Cells
from ..model.hexmap import HexMap
from ..model.notices import warn
from ..model.surface import top_heights
from .edge_rivers import edges_between, nearest_corners
from .links import Links


def reorient(hex_map: HexMap, orientation: str) -> None:
    """Give a map an orientation. It turns by 30 degrees, unless it is a rectangle.

    A rectangle keeps its columns and rows, and so its picture. Some diagonal neighbours then part:
    a river or road between them goes round by a third cell.
    """
    hex_map.check_can_turn(orientation)
    settings = hex_map.settings.replace(orientation=orientation)
    if settings == hex_map.settings or not _is_rectangle(hex_map):
        hex_map.settings = settings
        return

    def moved(cells: Cells) -> Cells:
        return settings.layout.from_offset(hex_map.layout.to_offset(cells))

    cells, new = hex_map.cells(), hex_map.with_pages({})
    new.settings = settings
    layers = hex_map.layers.values()
    plain = [layer.name for layer in layers if not layer.on_edges and layer.kind != "directions"]
    new.add(moved(cells), **hex_map.read(cells, plain))
    for layer in layers:
        if layer.name == "edge_river" and hex_map.uses("edge_river"):
            _move_edge_rivers(Links.out_of(cells, hex_map.get(cells, layer.name)), new, moved)
        elif layer.kind == "directions":
            links = Links.out_of(cells, hex_map.get(cells, layer.name))
            _joined(new, moved(links.starts), moved(links.ends)).store(new, layer.name)
        elif layer.on_edges:
            values = hex_map.get(cells, layer.name)
            index, ways = np.nonzero(values != layer.blank)
            starts, ends = moved(cells[index]), moved(cells[index] + DIRECTIONS[ways])
            kept = hexes.distance(starts, ends) == 1
            sides = _between(starts[kept], ends[kept]).directions
            new.set_edges(starts[kept], sides, **{layer.name: values[index, ways][kept]})
            if not kept.all():
                warn(f"{layer.name} is gone from the edges whose cells no longer touch")
    if entities := numbered(hex_map.entities):
        old = hex_map.layout.to_cell(entities.positions[:, :2])
        places = _carried(entities.positions, hex_map, old, new, moved(old)).tolist()
        listed = [replace(e, position=tuple(at)) for e, at in zip(entities, places, strict=True)]
        new.entities = numbered(listed, entities.next_id)
    vars(hex_map).update(vars(new))  # only now, so that a refusal changes nothing


def _is_rectangle(hex_map: HexMap) -> bool:
    if hex_map.is_endless or not len(hex_map):
        return False
    extent = np.ptp(hex_map.layout.to_offset(hex_map.cells()), axis=0) + 1
    return bool(len(hex_map) == extent.prod())


def _move_edge_rivers(edges: Links, new: HexMap, moved: Callable[[Cells], Cells]) -> None:
    """Each corner goes to the one amid its three cells, so that the rivers stay unbroken."""
    banks = moved(edges.starts) + moved(edges.ends)
    starts, ends = (
        nearest_corners(
            (banks + moved(edges.starts + DIRECTIONS[(edges.directions + turn) % 6])) / 3
        )
        for turn in (-1, 1)
    )
    rerouted = edges_between(starts, ends)
    rerouted[new.contains(rerouted.ends)].store(new, "edge_river")


def _between(starts: Cells, ends: Cells) -> Links:
    """The links between (N, 2) pairs of neighbours."""
    return Links(starts, ((ends - starts)[:, None] == DIRECTIONS).all(axis=-1).argmax(axis=1))


def _joined(hex_map: HexMap, starts: Cells, ends: Cells) -> Links:
    """Links from each start to its end, if need be by the common neighbour of the best height."""
    apart = hexes.distance(starts, ends) > 1
    first, last = starts[apart], ends[apart]
    around = hexes.neighbours(first)
    wanted = (hex_map.get(first, "elevation") + hex_map.get(last, "elevation")) / 2
    misfit = np.abs(hex_map.get(around, "elevation") - wanted[:, None])
    misfit[~hex_map.contains(around)] = 1e6
    misfit[hexes.distance(around, last[:, None]) != 1] = np.inf
    via = around[np.arange(len(first)), misfit.argmin(axis=1)]
    return _between(
        np.concatenate([starts[~apart], first, via]), np.concatenate([ends[~apart], via, last])
    )


def _carried(points: NDArray, old: HexMap, was: Cells, new: HexMap, now: Cells) -> NDArray:
    """(N, 3) points, each as far within and above its new cell as it was with its old one."""
    flat = new.layout.to_world(old.layout.to_axial(points[:, :2]) - was + now)
    rise = (top_heights(new, now) - top_heights(old, was)) * old.contains(was)
    return np.column_stack([flat, points[:, 2] + rise])
