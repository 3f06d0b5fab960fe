"""A small map with entities."""

from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings


def small_level():
    """A spawn on (0, 0), a locked door on (1, 0) and a monster on (-2, 1)."""
    hex_map = HexMap(shapes.hexagon(2), Settings(chunk_size=4))
    add_entity(hex_map, "spawn", (0, 0))
    add_entity(hex_map, "door", (1, 0), name="Gate", components={"door": {"locked": True}})
    add_entity(hex_map, "monster", (-2, 1), table_id=7, function_name="on_wake")
    return hex_map
