"""What it costs to move over a map."""

from dataclasses import dataclass

from .cells.palette import MAX_TERRAIN_ID
from .errors import HexTerrainError
from .fields import Checked, setting

_LIMITS, _SOFT_LIMITS = (0, 1000), (0, 10)


@dataclass(frozen=True, kw_only=True)
class TerrainCost(Checked):
    """Kept by id, so that renaming or reordering the palette changes no cost."""

    terrain: int = setting(0, "The terrain's id in the palette", (0, MAX_TERRAIN_ID))
    cost: float = setting(1.0, "Cost of a move onto this terrain", _LIMITS, _SOFT_LIMITS)


@dataclass(frozen=True, kw_only=True)
class Movement(Checked):
    """A move costs that of the terrain it enters, or of the road it follows, plus its slope.

    Off the road, hills and edge rivers add to that.
    """

    slope_cost: float = setting(1.0, "Added for each step up or down", _LIMITS, _SOFT_LIMITS)
    road_cost: float = setting(
        0.5, "Cost of a move along a road, whatever the terrain", _LIMITS, _SOFT_LIMITS
    )
    hills_cost: float = setting(
        1.0, "Added for a move onto hills or dunes, unless by road", _LIMITS, _SOFT_LIMITS, since=2
    )
    river_cost: float = setting(
        2.0, "Added for crossing an edge river with no bridge", _LIMITS, _SOFT_LIMITS, since=2
    )
    terrain_costs: tuple[TerrainCost, ...] = ()  # a terrain that is not listed costs 1

    def __post_init__(self) -> None:
        super().__post_init__()
        ordered = tuple(sorted(self.terrain_costs, key=lambda entry: entry.terrain))
        if len({entry.terrain for entry in ordered}) < len(ordered):
            raise HexTerrainError("a terrain has two costs")
        object.__setattr__(self, "terrain_costs", ordered)

    def cost_of(self, terrain: int) -> float:
        """The cost of a move onto the terrain with this id."""
        listed = (entry for entry in self.terrain_costs if entry.terrain == terrain)
        return next(listed, TerrainCost()).cost

    def with_cost(self, terrain: int, cost: float) -> "Movement":
        """These costs, with another for the terrain with this id."""
        new = TerrainCost(terrain=terrain, cost=cost)
        others = tuple(entry for entry in self.terrain_costs if entry.terrain != terrain)
        return self.replace(
            terrain_costs=others if new.cost == TerrainCost.cost else (*others, new)
        )
