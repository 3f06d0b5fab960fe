"""What a world is asked to be. A new preset is one entry in ``PRESETS``."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from ..model.endless.recipe import RIVER_KINDS, SEA_LEVEL_LIMITS, WINDS
from ..model.errors import HexTerrainError
from ..model.fields import Checked, setting
from ..model.settings import SEED_LIMITS


@dataclass(frozen=True)
class Preset:
    """The lie of the land, and the defaults that suit it."""

    masses: float  # waves of land and sea across the map
    plates: int  # parts that straits keep apart
    centring: float  # how strongly land gathers in the middle
    margin: float  # how strongly the sea claims the map's border
    uplands: float  # height of the country between coast and mountains, in steps
    breadth: float  # on an endless map, the width of lands and seas, in cells
    defaults: Mapping[str, Any] = field(default_factory=dict)


PRESETS = {
    "island": Preset(masses=3.6, plates=1, centring=1.5, margin=1.5, uplands=4, breadth=36),
    "continents": Preset(
        masses=3.6,
        plates=3,
        centring=0.3,
        margin=1.5,
        uplands=4,
        breadth=70,
        defaults={"land": 42, "latitude": 0.9, "moisture": 0.45, "towns": 5},
    ),
    "archipelago": Preset(
        masses=7.5,
        plates=13,
        centring=0.2,
        margin=1.5,
        uplands=3,
        breadth=15,
        defaults={"land": 30, "mountains": 0.3, "moisture": 0.55, "temperature": 0.75},
    ),
    "highlands": Preset(
        masses=2,
        plates=1,
        centring=0.5,
        margin=0,
        uplands=6,
        breadth=44,
        defaults={"land": 88, "mountains": 0.75, "erosion": 0.7, "temperature": 0.48},
    ),
    "plains": Preset(
        masses=1.6,
        plates=1,
        centring=0.4,
        margin=0,
        uplands=2.5,
        breadth=50,
        defaults={"land": 88, "mountains": 0.0, "erosion": 0.3, "moisture": 0.4, "towns": 5},
    ),
}

# What can be made anew by itself, in the order in which it is made.
STAGES = {
    "relief": "The elevation of land and sea bed",
    "water": "The sea, and a lake in each hollow",
    "landforms": "Mountains, hills, dunes and mesas, and heights between the steps",
    "rivers": "Rivers that follow the drainage",
    "towns": "Walls, buildings, farms and roads",
    "biomes": "Terrain types, by climate",
    "forests": "Plants, by moisture",
    "realms": "The realm layer and the names, if Realms is above 0",
    "starts": "A spawn for each player, if Players is above 0",
    "landmarks": "Castles, harbours, mines and other landmarks, if there are towns",
}


def _factor(default: float, description: str, group: str) -> Any:
    return setting(default, description, (0, 1), subtype="factor", group=group)


@dataclass(frozen=True, init=False)
class WorldSettings(Checked):
    """Settings that are not given take the preset's values: ``WorldSettings(preset="plains")``."""

    preset: str = setting(
        "island", "The kind of world. It sets the other settings' defaults", choices=tuple(PRESETS)
    )
    seed: int = setting(82, "Chooses one world among all with these settings", SEED_LIMITS)

    land: int = setting(
        50,
        "Share of the cells that are dry land, in per cent",
        (0, 100),
        subtype="percentage",
        group="relief",
    )
    sea_level: int = setting(
        3,
        "Level of the sea, in steps. Its bed is up to 3 lower",
        SEA_LEVEL_LIMITS,
        (-10, 20),
        group="relief",
    )
    mountains: float = _factor(0.5, "How wide and high the mountains are", "relief")
    erosion: float = _factor(0.5, "How deeply water has cut valleys and worn slopes", "relief")

    moisture: float = _factor(0.5, "From desert to rain forest", "climate")
    temperature: float = _factor(0.5, "From polar to tropical", "climate")
    latitude: float = _factor(0.25, "How much colder the north is than the south", "climate")
    wind: str = setting(
        "west",
        "Where rain comes from. Land behind mountains is dry",
        choices=tuple(WINDS),
        group="climate",
    )

    rivers: float = _factor(0.5, "How many streams are large enough to be rivers", "features")
    river_kind: str = setting(
        "cells",
        "Whether rivers run through the cells, or along the edges between them",
        choices=RIVER_KINDS,
        group="features",
    )
    towns: int = setting(
        3, "Walled towns, with fields and roads between them", (0, 500), (0, 20), group="features"
    )

    realms: int = setting(
        0,
        "Realms that grow from their towns, with names for them, their towns and rivers",
        (0, 200),
        (0, 12),
        group="strategy",
    )
    players: int = setting(
        0, "Start positions, far apart and with equal land", (0, 32), (0, 8), group="strategy"
    )
    symmetric: bool = setting(
        False, "Make the world exactly the same for each of 2, 3, 4 or 6 players", group="strategy"
    )

    def __init__(self, **values: Any) -> None:
        specs = self.specs()
        if unknown := values.keys() - specs.keys():
            raise HexTerrainError(f"there is no setting named {min(unknown)!r}")
        preset = specs["preset"].clean("preset", values.get("preset", specs["preset"].default))
        for name, spec in specs.items():
            default = PRESETS[preset].defaults.get(name, spec.default)
            object.__setattr__(self, name, values.get(name, default))
        self.__post_init__()

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """Missing names take the preset's values."""
        return cls(**values)
