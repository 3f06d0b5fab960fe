"""Saves of Catlike Coding's Hex Map, versions 0 to 5.

The file has no magic number, and forks change its layout but keep the version. So its length, its
values, and the agreement of neighbours on rivers and roads are all checked before it is believed.
"""

import struct
from dataclasses import dataclass, replace
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import NO_WATER, Layer
from ...model.cells.palette import DEFAULT_PALETTE, Palette
from ...model.entities.catalog import EntityType, Row
from ...model.entities.entity import Entity, check_entity_count
from ...model.errors import HexTerrainError
from ...model.grid import hexes
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.limits import check_cell_count
from ...model.notices import inform
from ...model.settings import Settings
from ..messages import counted
from ..new_entities import on_the_ground

NEWEST_VERSION = 5

_TERRAINS = ("Sand", "Grass", "Mud", "Stone", "Snow")
_SPECIALS = (Row(1, "Castle"), Row(2, "Ziggurat"), Row(3, "Megaflora"))
_TYPES = (EntityType("special", (("landmark", ()),), rows=_SPECIALS), EntityType("unit"))
_DENSITIES = np.array([0, 33, 67, 100])
_RIVER = (0, *range(128, 134))  # none, or 128 plus a direction
# The bytes of a cell, and the values that each may have.
_FIELDS = {
    "terrain": range(len(_TERRAINS)),
    "elevation": range(256),
    "water": range(256),
    **dict.fromkeys(("urban", "farm", "plant", "special"), range(4)),
    "walled": range(2),
    "river in": _RIVER,
    "river out": _RIVER,
    "roads": range(64),
    "explored": range(2),  # from version 3
}
_UNIT = np.dtype([("x", "<i4"), ("z", "<i4"), ("yaw", "<f4")])
_THEIR_DIRECTIONS = np.array([1, 0, 5, 4, 3, 2])  # for each of ours; theirs run clockwise from NE


@dataclass(frozen=True)
class _Save:
    version: int
    width: int
    height: int
    wraps: bool
    records: NDArray  # a cell each, in rows from the south
    units: NDArray

    def cells_at(self, x: NDArray, z: NDArray) -> Cells:
        """From Catlike's axial coordinates. The north-west cell becomes (0, 0)."""
        return np.stack([x + z - self.height // 2, self.height - 1 - z], axis=-1)


def read_catlike(data: bytes) -> HexMap:
    save = _parse(data)
    records = save.records
    row, column = np.divmod(np.arange(len(records)), save.width)
    cells = save.cells_at(column - row // 2, row)
    rivers, roads = _links(save, column, row)
    elevation = records["elevation"].astype(np.int16) - (127 if save.version >= 4 else 0)
    water = records["water"].astype(np.int16)

    terrains = (DEFAULT_PALETTE.find(name).replace(id=n) for n, name in enumerate(_TERRAINS))
    settings = Settings(wrap_columns=save.width if save.wraps else 0)
    hex_map = HexMap((), settings, Palette(tuple(terrains)))
    hex_map.add(
        cells,
        terrain=records["terrain"],
        elevation=elevation,
        water=np.where(water > elevation, water, NO_WATER),
        river=rivers,
        road=roads,
        wall=records["walled"],
        buildings=_DENSITIES[records["urban"]],
        farms=_DENSITIES[records["farm"]],
        plants=_DENSITIES[records["plant"]],
    )
    if save.version >= 3 and records["explored"].any():
        hex_map.add_layer(Layer("explored", "boolean", "Whether a unit has seen the cell"))
        hex_map.set(cells, explored=records["explored"])
    hex_map.catalog = replace(hex_map.catalog, types=(*hex_map.catalog.types, *_TYPES))
    hex_map.entities = on_the_ground(hex_map, _entities(save, hex_map, cells))
    inform("left out: the water level of dry cells")
    units = counted(len(save.units), "unit")
    inform(f"read version {save.version}: {save.width}x{save.height} cells and {units}")
    return hex_map


def _parse(data: bytes) -> _Save:
    padded = data[:13].ljust(13, b"\0")
    version, width, height, wraps = struct.unpack("<3iB", padded)
    if len(data) < 13 or not 0 <= version <= NEWEST_VERSION:
        raise HexTerrainError(
            f"it is not a save of Catlike Coding's Hex Map, versions 0 to {NEWEST_VERSION}; "
            "a fork with a changed layout cannot be read"
        )
    start = 13 if version >= 5 else 12 if version else 4
    width, height = (width, height) if version else (20, 15)
    wraps = wraps if version >= 5 else 0
    if width < 1 or height < 1 or wraps > 1:
        _refuse(version, f"its header says {width}x{height} cells, and wrapping {wraps}")
    check_cell_count(width * height)
    record = np.dtype([(name, "u1") for name in _FIELDS if version >= 3 or name != "explored"])
    end = start + width * height * record.itemsize
    unit_count = int.from_bytes(data[end : end + 4], "little") if version >= 2 else 0
    units_start = end + (4 if version >= 2 else 0)
    if len(data) != units_start + unit_count * _UNIT.itemsize:
        _refuse(version, f"{len(data):,} bytes do not fit its {width}x{height} cells")
    records = np.frombuffer(data, record, width * height, start)
    for name in record.names or ():
        for index in np.flatnonzero(~np.isin(records[name], _FIELDS[name]))[:1]:
            _refuse(version, f"cell {index} has the {name} {records[name][index]}")
    units = np.frombuffer(data[units_start:], _UNIT)
    return _Save(version, width, height, bool(wraps), records, units)


def _links(save: _Save, column: NDArray, row: NDArray) -> tuple[NDArray, NDArray]:
    """The masks of rivers and roads."""
    records, masks = save.records, np.zeros((2, len(row)), np.uint8)
    for ours, (dq, dr) in enumerate(hexes.DIRECTIONS.tolist()):
        theirs, back = int(_THEIR_DIRECTIONS[ours]), int(_THEIR_DIRECTIONS[hexes.OPPOSITE[ours]])
        next_row = row - dr
        next_column = column - row // 2 + dq + dr + next_row // 2
        is_across = (next_column < 0) | (next_column >= save.width)
        exists = (next_row >= 0) & (next_row < save.height) & (save.wraps | ~is_across)
        beside = records[next_row % save.height * save.width + next_column % save.width]
        river, road = records["river out"] == 128 + theirs, records["roads"] >> theirs & 1 == 1
        disagree = river != (exists & (beside["river in"] == 128 + back))
        disagree |= road != (exists & (beside["roads"] >> back & 1 == 1))
        disagree |= ~exists & (records["river in"] == 128 + theirs)
        for index in np.flatnonzero(disagree)[:1]:
            _refuse(save.version, f"cell {index} and its neighbour disagree on a river or a road")
        masks |= np.stack([river, road]).astype(np.uint8) << np.uint8(ours)
    return masks[0], masks[1]


def _entities(save: _Save, hex_map: HexMap, cells: Cells) -> list[Entity]:
    special = save.records["special"]
    check_entity_count(np.count_nonzero(special) + len(save.units))
    unit_cells = save.cells_at(save.units["x"].astype(np.int64), save.units["z"].astype(np.int64))
    if not (hex_map.contains(unit_cells).all() and np.isfinite(save.units["yaw"]).all()):
        _refuse(save.version, "a unit is off the map, or faces no direction")
    to_world, wrapped = hex_map.layout.to_world, hex_map.layout.wrapped
    cells, unit_cells = wrapped(cells), wrapped(unit_cells)
    specials = zip(to_world(cells[special > 0]), special[special > 0].tolist(), strict=True)
    units = zip(to_world(unit_cells), save.units["yaw"].tolist(), strict=True)
    return [
        *(
            Entity(type="special", name=_SPECIALS[n - 1].name, table_id=n, position=(x, y, 0))
            for (x, y), n in specials
        ),
        # Unity's yaw runs clockwise from north.
        *(
            Entity(type="unit", position=(x, y, 0), rotation=(0, 0, -(yaw % 360)))
            for (x, y), yaw in units
        ),
    ]


def _refuse(version: int, cause: str) -> NoReturn:
    raise HexTerrainError(
        f"it is not laid out as a Catlike Coding save of version {version}: {cause}. "
        "It is from a fork with a changed layout, or it is damaged"
    )
