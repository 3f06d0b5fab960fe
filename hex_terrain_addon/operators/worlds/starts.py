"""What an empty scene offers. ``docs/pictures/starts.py`` renders the picture of each."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Start:
    label: str
    operator: str
    properties: dict[str, Any]  # all that Blender would otherwise take from the last map


_HEXAGON = {"shape": "HEXAGON", "orientation": "POINTY", "wrap": False}


def _world(label: str, style: str, preset: str, radius: int, seed: int) -> Start:
    chosen = {"style": style, "preset": preset, "radius": radius, "seed": seed}
    return Start(label, "generate", {**_HEXAGON, **chosen, "last_preset": ""})


STARTS = {
    "island": _world("Make an Island", "LANDSCAPE", "ISLAND", 18, 82),
    "archipelago": _world("Archipelago", "LANDSCAPE", "ARCHIPELAGO", 18, 0),
    "terraced": _world("Terraced", "TERRACED", "ISLAND", 12, 7),
    "board_game": _world("Board Game", "BOARD_GAME", "ISLAND", 8, 7),
    "flat": Start(
        "Flat Ground", "new_map", {**_HEXAGON, "style": "LANDSCAPE", "radius": 10, "grow": 0}
    ),
}
