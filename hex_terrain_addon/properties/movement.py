"""The costs of moves as properties of ``root.hex_terrain``, and of each of its ``terrains``."""

from typing import Any

from ..model.fields import Spec
from ..model.hexmap import HexMap
from ..model.movement import Movement, TerrainCost
from ..translation.classes import in_our_context
from .maps import HexTerrainMapProperties, HexTerrainPaletteRow, stored_view


def _movement_view(name: str, spec: Spec) -> Any:
    def put(_group: Any, hex_map: HexMap, value: float) -> None:
        hex_map.movement = hex_map.movement.replace(**{name: value})

    return stored_view(name, spec, lambda _group, hex_map: getattr(hex_map.movement, name), put)


def _terrain_id(row: Any, hex_map: HexMap) -> int:
    return hex_map.palette.find(row.name).id


def _get_cost(row: Any, hex_map: HexMap) -> float:
    return hex_map.movement.cost_of(_terrain_id(row, hex_map))


def _put_cost(row: Any, hex_map: HexMap, cost: float) -> None:
    hex_map.movement = hex_map.movement.with_cost(_terrain_id(row, hex_map), cost)


_VIEWS: dict[tuple[type, str], Any] = {
    (HexTerrainPaletteRow, "cost"): stored_view(
        "cost", TerrainCost.specs()["cost"], _get_cost, _put_cost
    ),
    **{(HexTerrainMapProperties, n): _movement_view(n, s) for n, s in Movement.specs().items()},
}


def register() -> None:
    for (owner, name), view in _VIEWS.items():
        setattr(owner, name, in_our_context(view))


def unregister() -> None:
    for owner, name in _VIEWS:
        delattr(owner, name)
