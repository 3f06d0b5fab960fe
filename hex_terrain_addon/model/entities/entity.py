"""What happens where: spawn points, triggers, doors, monsters and landmarks, as data."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product
from math import fmod, isfinite
from numbers import Integral, Real
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import HexTerrainError
from ..limits import MAX_ENTITIES, MAX_NAME_LENGTH
from ..names import check_name

MAX_POLYGON_POINTS = 1_024
MAX_TEXT_LENGTH = 10_000
MAX_WHOLE = 2**31 - 1  # of ids and whole-number fields, which Blender and engines hold in 32 bits
MAX_LENGTH = 1e12

Vector = tuple[float, float, float]
Value = bool | int | float | str
Values = tuple[tuple[str, tuple[tuple[str, Value], ...]], ...]  # by component, then by field

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_NOT_A_LINE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")
_BOX = np.array(list(product((-0.5, 0.5), repeat=3)))


@dataclass(frozen=True, kw_only=True)
class Entity:
    """Lengths are rounded to 0.0001 and angles to 0.001, so that Blender holds them exactly."""

    id: int = 0  # 0: none has been given out yet
    type: str
    name: str = ""
    table_id: int = 0
    position: Vector = (0.0, 0.0, 0.0)  # in map space
    rotation: Vector = (0.0, 0.0, 0.0)  # XYZ, in degrees
    scale: Vector = (1.0, 1.0, 1.0)
    size: Vector = (1.0, 1.0, 1.0)  # its box's full extents, around its position
    function_name: str = ""
    # What it has beyond its type's defaults. May be given as {"door": {"locked": True}}.
    components: Values = ()
    polygon: tuple[tuple[float, float], ...] = ()  # in map space; its footprint, in the box's place

    def __post_init__(self) -> None:
        check_name(clean_line(self.type, "type"), "an entity's type")
        vars(self).update(
            id=clean_whole(self.id, "id", 0),
            name=clean_line(self.name, "name"),
            table_id=clean_whole(self.table_id, "table_id"),
            position=_lengths(self.position, "position"),
            rotation=tuple(map(_angle, _numbers(self.rotation, "rotation", 3))),
            scale=_lengths(self.scale, "scale"),
            size=clean_size(self.size),
            function_name=clean_line(self.function_name, "function_name"),
            components=clean_values(self.components),
            polygon=_clean_polygon(self.polygon),
        )


class Entities(tuple[Entity, ...]):
    """A map's entities in order of id, and the lowest id that the map has never used."""

    next_id = 1

    @cached_property
    def positions(self) -> NDArray[np.float64]:
        """(N, 3)"""
        return np.reshape([entity.position for entity in self], (-1, 3))

    def index_of(self, entity_id: int) -> int | None:
        index = bisect_left(self, entity_id, key=attrgetter("id"))
        return index if index < len(self) and self[index].id == entity_id else None

    def spliced(self, start: int, stop: int, *new: Entity) -> "Entities":
        """With ``new`` in place of a slice. Their ids must keep the order."""
        listed = list(self)
        listed[start:stop] = new
        check_entity_count(len(listed))
        result = Entities(listed)
        result.next_id = max([self.next_id, *(entity.id + 1 for entity in new)])
        return result


def numbered(entities: Iterable[Entity], next_id: int = 1) -> Entities:
    """These entities, with ids given in order to those that have none."""
    if isinstance(entities, Entities) and entities.next_id >= next_id:
        return entities
    next_id = max(next_id, getattr(entities, "next_id", 1))
    listed = list(entities)
    check_entity_count(len(listed))
    fresh = count(max(next_id, max((entity.id for entity in listed), default=0) + 1))
    by_id: dict[int, Entity] = {}
    for entity in listed:
        if entity.id in by_id:
            raise HexTerrainError(
                f"two entities have the id {entity.id}; leave it out of one to give it a new id"
            )
        with_id = entity if entity.id else replace(entity, id=next(fresh))
        by_id[with_id.id] = with_id
    ordered = Entities(by_id[key] for key in sorted(by_id))
    ordered.next_id = next(fresh)
    return ordered


def check_entity_count(number: int) -> None:
    if number > MAX_ENTITIES:
        raise HexTerrainError(f"{number:,} entities is more than the limit of {MAX_ENTITIES:,}")


def moved_to(entity: Entity, position: Vector) -> Entity:
    """The entity somewhere else, with its polygon."""
    dx, dy = position[0] - entity.position[0], position[1] - entity.position[1]
    moved = copy(entity)  # ``replace`` would check every other field again
    vars(moved)["position"] = _lengths(position, "position")
    if dx or dy:
        vars(moved)["polygon"] = _clean_polygon([(x + dx, y + dy) for x, y in entity.polygon])
    return moved


def describe(entity: Entity) -> str:
    """How messages name an entity."""
    return f"{entity.type} {entity.id}" + (f" ({entity.name})" if entity.name else "")


def axes(entity: Entity) -> NDArray[np.float64]:
    """(3, 3): the entity's own x, y and z in map space, as columns, with its scale."""
    angles = np.radians(entity.rotation)
    (cx, cy, cz), (sx, sy, sz) = np.cos(angles), np.sin(angles)
    turn = [
        (cy * cz, sx * sy * cz - cx * sz, cx * sy * cz + sx * sz),
        (cy * sz, sx * sy * sz + cx * cz, cx * sy * sz - sx * cz),
        (-sy, sx * cy, cx * cy),
    ]
    return np.array(turn) * entity.scale


def footprint(entity: Entity) -> NDArray[np.float64]:
    """(K, 2) in map space: the entity's polygon, or else its box as seen from above."""
    if entity.polygon:
        return np.array(entity.polygon)
    return convex_hull(((_BOX * entity.size) @ axes(entity).T + entity.position)[:, :2])


def convex_hull(points: ArrayLike) -> NDArray[np.float64]:
    """(K, 2), counter-clockwise. K is under 3 if the (N, 2) points lie on a line."""
    ordered = sorted(set(map(tuple, np.asarray(points).round(9).tolist())))
    hull: list[tuple[float, float]] = []
    for sweep in (ordered, ordered[::-1]):
        side: list[Any] = []
        for x, y in sweep:
            while len(side) > 1:
                (ax, ay), (bx, by) = side[-2:]
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 1e-12:
                    break
                side.pop()
            side.append((x, y))
        hull += side[:-1]
    return np.array(hull or ordered).reshape(-1, 2)


def clean_whole(value: Any, name: str, lowest: int = -MAX_WHOLE) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | Integral):
        raise HexTerrainError(f"{name} must be a whole number, not {value!r:.40}")
    if not lowest <= int(value) <= MAX_WHOLE:
        raise HexTerrainError(f"{name} must be from {lowest:,} to {MAX_WHOLE:,}")
    return int(value)


def clean_line(value: Any, name: str) -> str:
    if not isinstance(value, str):
        raise HexTerrainError(f"{name} must be text, not {value!r:.40}")
    if len(value) > MAX_NAME_LENGTH or _NOT_A_LINE.search(value):
        raise HexTerrainError(f"{name} must be one line of at most {MAX_NAME_LENGTH} characters")
    return value


def clean_size(size: Any) -> Vector:
    lengths = _lengths(size, "size")
    if min(lengths) < 0:
        raise HexTerrainError(f"size cannot be negative, as in {list(lengths)}")
    return lengths


def clean_value(value: Any, name: str) -> Value:
    """The value of a field of any kind."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, Integral):
        return clean_whole(value, name)
    if isinstance(value, Real) and isfinite(value):
        return float(value) + 0.0
    if not isinstance(value, str):
        raise HexTerrainError(f"{name} must be text, a number, true or false, not {value!r:.40}")
    if len(value) > MAX_TEXT_LENGTH or _NOT_TEXT.search(value):
        raise HexTerrainError(f"{name} must be text of at most {MAX_TEXT_LENGTH:,} characters")
    return value


def clean_values(components: Any) -> Values:
    return tuple(
        (name, tuple((f, clean_value(v, f"{name}.{f}")) for f, v in _by_name(fields, name)))
        for name, fields in _by_name(components, "components")
    )


def as_dicts(components: Values) -> dict[str, dict[str, Value]]:
    return {name: dict(fields) for name, fields in components}


def _by_name(members: Any, owner: str) -> list[tuple[str, Any]]:
    if not isinstance(members, tuple | Mapping):
        raise HexTerrainError(f"{owner} must be an object of named values, not {members!r:.40}")
    by_name = dict(members)
    for name in by_name:
        check_name(clean_line(name, f"a name in {owner}"), f"a member of {owner}")
    return sorted(by_name.items())


def _clean_polygon(points: Any) -> tuple:
    if not isinstance(points, tuple | list | np.ndarray) or len(points) in (1, 2):
        raise HexTerrainError("polygon must be a list of at least 3 points")
    if len(points) > MAX_POLYGON_POINTS:
        raise HexTerrainError(f"polygon can have at most {MAX_POLYGON_POINTS:,} points")
    return tuple(_lengths(point, "a point of polygon", 2) for point in points)


def _numbers(values: Any, name: str, length: int) -> list[float]:
    numbers = list(values) if hasattr(values, "__len__") and not isinstance(values, dict) else []
    if len(numbers) != length or any(
        type(n) is not float and (isinstance(n, bool) or not isinstance(n, Real)) for n in numbers
    ):
        raise HexTerrainError(f"{name} must be a list of {length} numbers, not {values!r:.40}")
    if not all(abs(number) <= MAX_LENGTH for number in numbers):
        raise HexTerrainError(f"{name} must be within {MAX_LENGTH:,.0f} of zero")
    return [float(number) for number in numbers]


def _lengths(values: Any, name: str, length: int = 3) -> Any:
    rounded = [round(number, 4) + 0.0 for number in _numbers(values, name, length)]
    # From 1,024 on, 32-bit floats lie more than 0.0001 apart.
    return tuple(n if abs(n) < 1024 else float(str(np.float32(n))) for n in rounded)


def _angle(degrees: float) -> float:
    return round(degrees if abs(degrees) < 3600.0005 else fmod(degrees, 360), 3) + 0.0
