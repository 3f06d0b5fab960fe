"""What each biome holds: the weight of each model, by name."""

from collections.abc import Mapping
from dataclasses import dataclass

Weights = Mapping[str, float]


@dataclass(frozen=True)
class Biome:
    plants: Weights
    scatter: Weights
    farms: Weights
    buildings: Weights
    thickness: float = 1  # of its plants away from water, as a share of the painted density
    strewn: float = 1  # multiplies the amount of scatter


_FIELDS = {"Wheat": 5, "Barley": 2, "Greens": 2, "Ploughland": 1.5, "Vines": 1, "Lavender": 0.4}
_COLD_FIELDS = {"Barley": 3, "Ploughland": 2, "Greens": 1}
_DRY_FIELDS = {"Wheat": 3, "Barley": 2, "Vines": 2, "Greens": 1}
_WET_FIELDS = {"Rice": 5, "Greens": 1}
_TOWN = {"Cottage": 5, "Townhouse": 4, "Guildhall": 1.5, "Farmhouse": 1.5, "Chapel": 0.35}
_NORTHERN_TOWN = {"Cabin": 5, "Turf House": 3, "Chapel": 0.2}
_DESERT_TOWN = {"Adobe House": 5, "Tower House": 2, "Domed House": 1.5}
_MEADOW = {"Tuft": 6, "Shrub": 1.5, "Stones": 0.8, "Boulder": 0.5, "Reeds": 0.05}

# fmt: off
BIOME_PROPS = {
    "temperate": Biome(
        {"Oak": 5, "Beech": 5, "Birch": 2, "Bush": 1.5, "Fir": 1, "Pine": 0.7, "Spruce": 0.3,
         "Poplar": 0.3, "Maple": 0.15},
        {**_MEADOW, "Daisies": 1.2, "Buttercups": 1.2, "Poppies": 0.5}, _FIELDS, _TOWN,
    ),
    "autumn": Biome(
        {"Maple": 5, "Aspen": 4, "Rowan": 2.5, "Larch": 1, "Fir": 0.8, "Oak": 0.5, "Heather": 0.5},
        {"Dry Grass": 5, "Moss": 2, "Boulder": 0.7, "Reeds": 0.05},
        {"Pumpkins": 2, "Ploughland": 3, "Wheat": 3}, _TOWN,
    ),
    "taiga": Biome(
        {"Spruce": 5, "Fir": 4, "Pine": 2, "Larch": 0.4, "Juniper": 1.5, "Birch": 0.8},
        {"Tuft": 3, "Boulder": 1.5, "Stones": 1, "Moss": 1, "Reeds": 0.01},
        _COLD_FIELDS, _NORTHERN_TOWN,
    ),
    "snow": Biome(
        {"Frosted Fir": 5, "Snowy Spruce": 3, "Dead Tree": 0.5},
        {"Ice": 2, "Boulder": 1, "Stones": 1, "Ice Floe": 1}, {"Ploughland": 1}, {"Lodge": 1},
        thickness=0.85, strewn=0.5,
    ),
    "tundra": Biome(
        {"Heather": 5, "Juniper": 4, "Pine": 0.5, "Larch": 0.3, "Dead Tree": 0.4},
        {"Moss": 4, "Stones": 1.5, "Boulder": 1, "Dry Grass": 2, "Daisies": 1},
        _COLD_FIELDS, _NORTHERN_TOWN, thickness=0.7,
    ),
    "steppe": Biome(
        {"Acacia": 3, "Sagebrush": 4, "Poplar": 0.3},
        {"Dry Grass": 8, "Stones": 0.7, "Boulder": 0.4, "Poppies": 0.7, "Reeds": 0.04},
        _DRY_FIELDS, {"Yurt": 4, "Round Hut": 2, "Farmhouse": 1}, thickness=0.6,
    ),
    "desert": Biome(
        {"Cactus": 5, "Sagebrush": 2, "Dead Tree": 0.3, "Date Palm": 0.1, "Coconut Palm": 0.02},
        {"Sandstone": 3, "Dry Grass": 2, "Reeds": 0.05}, _DRY_FIELDS, _DESERT_TOWN,
        thickness=0.4, strewn=0.4,
    ),
    "jungle": Biome(
        {"Mahogany": 6, "Kapok": 2.5, "Coconut Palm": 1.2, "Fern": 2},
        {"Shrub": 4, "Tuft": 3, "Poppies": 0.7, "Reeds": 0.04, "Lily Pads": 1},
        _WET_FIELDS, {"Stilt House": 3, "Round Hut": 3},
    ),
    "marsh": Biome(
        {"Cypress": 4, "Willow": 0.4, "Dead Tree": 2.5, "Juniper": 1.5},
        {"Reeds": 5, "Tuft": 3, "Lily Pads": 1}, _WET_FIELDS, {"Stilt House": 1},
        thickness=0.75, strewn=1.8,
    ),
    "shore": Biome(
        {"Coconut Palm": 2, "Date Palm": 0.1, "Sagebrush": 2},
        {"Stones": 2, "Dry Grass": 3}, _DRY_FIELDS, {"Stilt House": 2, "Farmhouse": 3},
        thickness=0.6, strewn=0.3,
    ),
    "rock": Biome(
        {"Pine": 2, "Fir": 2, "Spruce": 1, "Juniper": 4, "Dead Tree": 0.5},
        {"Boulder": 3, "Stones": 3}, _COLD_FIELDS, _NORTHERN_TOWN, thickness=0.7, strewn=0.6,
    ),
}
# fmt: on
