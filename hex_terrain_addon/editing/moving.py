"""Moving, cutting and deleting cells, together with the entities that stand on them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.entities.catalog import Catalog
from ..model.entities.entity import Entity, numbered
from ..model.errors import HexTerrainError
from ..model.fields import Checked, setting
from ..model.grid import hexes
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..model.limits import MAX_ELEVATION
from ..model.surface import surface_of
from .brush.stroke import checked_points
from .entities.queries import entity_cells
from .flood import among, rings
from .links import Links
from .regions import Placement, copy_region, middle_cell, present_cells, stamp_region
from .resizing import continued_values
from .symmetry import Motion

LEFT_BEHIND = ("ground", "hole")


@dataclass(frozen=True, kw_only=True)
class Move(Checked):
    """What happens to cells besides their shift. They turn and flip about their middle cell."""

    turns: int = setting(0, "Turns of 60 degrees, counter-clockwise", (-6, 6), (-3, 3))
    flip: bool = setting(False, "Mirror the cells left to right, before they are turned")
    lift: int = setting(
        0, "Steps to raise the cells by", (-MAX_ELEVATION, MAX_ELEVATION), (-10, 10)
    )
    leave: str = setting(
        "ground",
        "What takes the cells' place: the ground around them, or a hole",
        choices=LEFT_BEHIND,
    )


class PickedUpCells:
    """Some cells, and the map without them. A drag puts them down many times."""

    def __init__(self, hex_map: HexMap, cells: ArrayLike, leave: str = "ground") -> None:
        self.before = hex_map.copy()
        self.cells = present_cells(hex_map, cells, "move")
        self.middle = middle_cell(self.cells)
        self.rest = hex_map.copy()
        self._region = cut_region(self.rest, self.cells, leave)

    def put_down(self, by: ArrayLike, move: Move) -> tuple[HexMap, Cells]:
        """The map with the cells shifted, and where they now are. It grows to hold them."""
        shift = checked_points(by)[0]
        if not (shift.any() or move.turns % 6 or move.flip or move.lift):
            return self.before.copy(), self.before.layout.wrapped(self.cells)
        placement = Placement(turns=move.turns, flip=move.flip, lift=move.lift, extend=True)
        moved = self.rest.copy()
        return moved, paste_region(moved, self._region, self.middle + shift, placement)


def cut_region(hex_map: HexMap, cells: ArrayLike, leave: str = "ground") -> HexMap:
    """Take cells and their entities off a map, as a region whose middle is (0, 0)."""
    chosen = present_cells(hex_map, cells, "cut")
    region, middle = copy_region(hex_map, chosen), middle_cell(chosen)
    standing = _standing_on(hex_map, chosen)
    riders = [entity for entity, stands in zip(hex_map.entities, standing, strict=True) if stands]
    # Find each entity's cell among the chosen, which on a wrapping map may lie across the seam.
    homes = hex_map.layout.to_cell(np.reshape([e.position[:2] for e in riders], (-1, 2)))
    keys = hexes.sort_keys(hex_map.layout.wrapped(chosen))
    order = keys.argsort()
    places = order[keys[order].searchsorted(hexes.sort_keys(hex_map.layout.wrapped(homes)))]
    region.entities = tuple(_carried(riders, hex_map, homes, region, chosen[places] - middle))
    delete_cells(hex_map, chosen, leave)
    return region


def paste_region(hex_map: HexMap, region: HexMap, cell: ArrayLike, placement: Placement) -> Cells:
    """Stamp a region and its entities, and give the cells that it covers before any symmetry.

    An entity keeps its id if the map gave it out and no longer uses it, as after a cut.
    """
    placed = placement.motion(hex_map, checked_points(cell)[0])
    images = placement.motions(hex_map)
    settings = {name: getattr(placement, name) for name in Placement.specs()}
    stamp_region(hex_map, region, cell, **settings)
    if region.entities:
        hex_map.catalog = _with_types_of(hex_map.catalog, region)
        entities = numbered(hex_map.entities)
        homes, taken = entity_cells(region), {entity.id for entity in entities}
        listed = list(entities)
        for image in images:
            targets = image.cells(placed.cells(homes))
            carried = _carried(region.entities, region, homes, hex_map, targets, (placed, image))
            for entity in compress(carried, hex_map.contains(targets)):
                is_free = entity.id < entities.next_id and entity.id not in taken
                listed.append(entity if is_free else replace(entity, id=0))
                taken.add(entity.id)
        hex_map.entities = numbered(listed, entities.next_id)
    return hex_map.layout.wrapped(placed.cells(region.cells()))


def delete_cells(hex_map: HexMap, cells: ArrayLike, leave: str = "hole") -> None:
    """Remove cells, their entities, and the rivers and roads that lead to them."""
    chosen = hex_map.layout.wrapped(present_cells(hex_map, cells, "delete"))
    entities, standing = numbered(hex_map.entities), _standing_on(hex_map, chosen)
    if standing.any():
        staying = (entity for entity, goes in zip(entities, standing, strict=True) if not goes)
        hex_map.entities = numbered(staying, entities.next_id)
    inward = Links.out_of(chosen).reversed()
    inward = inward[~among(hex_map.layout.wrapped(inward.starts), chosen)]
    for layer in ("river", "road"):
        inward.store(hex_map, layer, drawn=False)
    if hex_map.uses("edge_river"):
        inward.store(hex_map, "edge_river", drawn=False)
    hex_map.remove(chosen)
    if Move(leave=leave).leave == "ground":
        _grow_ground_over(hex_map, chosen)


def _grow_ground_over(hex_map: HexMap, hole: Cells) -> None:
    """From the rim inwards, each cell is made like its neighbour of middling height."""
    shore = hole[hex_map.contains(hexes.neighbours(hole)).any(axis=1)]
    for ring in rings(hex_map.layout, shore, lambda cells: among(cells, hole)):
        around = hexes.neighbours(ring)
        present, rows = hex_map.contains(around), np.arange(len(ring))
        heights = np.where(present, hex_map.get(around, "elevation"), np.inf)
        middling = heights.argsort(axis=1, kind="stable")[rows, (present.sum(axis=1) - 1) // 2]
        hex_map.add(ring, **continued_values(hex_map, around[rows, middling]))


def _standing_on(hex_map: HexMap, cells: Cells) -> NDArray[np.bool_]:
    return among(entity_cells(hex_map), hex_map.layout.wrapped(cells))


def _carried(
    entities: Iterable[Entity],
    old: HexMap,
    homes: Cells,
    new: HexMap,
    targets: Cells,
    motions: tuple[Motion, ...] = (),
) -> list[Entity]:
    """Entities taken from their (N, 2) cells to others, as high above the ground as they were."""
    if not (listed := list(entities)):
        return []
    axial = np.eye(2, dtype=np.int64)
    for motion in motions:
        axial = motion.cells(axial) - motion.shift
    # Rows are what becomes of the x and y axes, also between maps of other sizes or orientations.
    linear = new.layout.to_world(old.layout.to_axial(np.eye(2)) @ axial)
    starts = old.layout.to_world(homes)
    ends = new.layout.to_world(new.layout.wrapped(targets))
    positions = np.array([entity.position for entity in listed])
    flat = (positions[:, :2] - starts) @ linear + ends
    rise = _ground(new, flat) - _ground(old, positions[:, :2])
    # The y axis leads, as a model faces along it: a mirrored one still faces the mirrored way.
    turn = float(np.degrees(np.arctan2(-linear[1, 0], linear[1, 1])).round(6))
    hand = int(np.sign(np.linalg.det(linear)))  # -1 if mirrored
    carried = []
    for entity, start, end, place, up in zip(listed, starts, ends, flat, rise, strict=True):
        x, y, z = entity.rotation
        changes: dict[str, Any] = {"position": (*place, entity.position[2] + up)}
        if turn or hand < 0:
            changes["rotation"] = x, hand * y, 180 - (180 - hand * z - turn) % 360
        if entity.polygon:
            changes["polygon"] = ((entity.polygon - start) @ linear + end)[::hand].tolist()
        carried.append(replace(entity, **changes))
    return carried


def _ground(hex_map: HexMap, points: NDArray) -> NDArray[np.float64]:
    return surface_of(hex_map).ground_heights(points).astype(np.float64).round(4)


def _with_types_of(catalog: Catalog, region: HexMap) -> Catalog:
    """The catalog with the types and components that a region's entities need and it lacks."""
    used = dict.fromkeys(region.catalog.find(entity.type) for entity in region.entities)
    types = [kind for kind in used if kind and not catalog.find(kind.name)]
    owners: list[Any] = [*types, *region.entities]
    needed = {name for owner in owners for name, _ in owner.components}
    needed -= {part.name for part in catalog.components}
    parts = [part for part in region.catalog.components if part.name in needed]
    try:
        return Catalog((*catalog.types, *types), (*catalog.components, *parts))
    except HexTerrainError as error:
        raise HexTerrainError(f"the entities do not fit this map's catalog: {error}") from None
