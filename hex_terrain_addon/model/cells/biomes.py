"""The biomes that a terrain can belong to. Each has built-in props of its own."""

import re

from ..names import fold

BIOMES = (
    *("temperate", "autumn", "taiga", "snow", "tundra", "steppe"),
    *("desert", "jungle", "marsh", "shore", "rock"),
)

_BY_WORD = {biome: biome for biome in BIOMES} | {
    **{"sand": "shore", "beach": "shore", "stone": "rock", "mountain": "rock", "lava": "rock"},
    **{"mud": "marsh", "swamp": "marsh", "bog": "marsh", "ice": "snow", "glacier": "snow"},
    **{"savanna": "steppe", "oasis": "desert", "dunes": "desert", "rainforest": "jungle"},
}
_WORD = re.compile(rf"(?<![a-z])({'|'.join(_BY_WORD)})(?:s|y|lands?)?(?![a-z])")


def biome_named_by(terrain_name: str) -> str:
    """The biome of the last word that names one, as in "Red Desert". Else the temperate one."""
    words = _WORD.findall(fold(terrain_name))
    return _BY_WORD[words[-1]] if words else BIOMES[0]
