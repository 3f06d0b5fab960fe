"""What happens where: spawn points, triggers, doors, monsters and landmarks, as data."""

from dataclasses import dataclass

Vector = tuple[float, float, float]


@dataclass(frozen=True, kw_only=True)
class Entity:
    id: int = 0
    type: str
    name: str = ""
    table_id: int = 0
    position: Vector = (0.0, 0.0, 0.0)  # in map space
    rotation: Vector = (0.0, 0.0, 0.0)  # XYZ, in degrees
    scale: Vector = (1.0, 1.0, 1.0)
    size: Vector = (1.0, 1.0, 1.0)  # its box's full extents
    function_name: str = ""
