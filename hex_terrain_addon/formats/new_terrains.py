"""Palette entries for terrains that a file names but gives no colour."""

import colorsys
import re
import zlib
from collections.abc import Iterable

from ..model.cells.palette import Palette, Terrain
from ..model.colors import format_color, from_srgb
from ..model.names import fold
from ..model.notices import inform

_COLORS_BY_WORD = {
    "ocean|sea|deep": "#2d6a9f",
    "water|lake|river|coast": "#4f9fc9",
    "desert|dune|beach|sand": "#e0c27e",
    "plain|meadow|field|farm|grass|grassland|steppe|savanna": "#a9b95a",
    "forest|wood|jungle|taiga": "#3c7040",
    "swamp|marsh|bog": "#5c6f4a",
    "hill|dirt|earth|clay": "#a38a5c",
    "mountain|rock|cliff": "#847d76",
    "ice|glacier|tundra|snow": "#d5e4ea",
    "lava|volcano|magma": "#c4502a",
}


def with_terrains(palette: Palette, names: Iterable[str]) -> Palette:
    """``palette`` with an entry for each name that it lacks. Empty names are skipped."""
    new: dict[str, Terrain] = {}
    for name in names:
        if name and name not in palette and fold(name) not in new:
            new[fold(name)] = Terrain(palette.next_id + len(new), name, _color_for(fold(name)))
    grown = Palette((*palette, *new.values()), palette.next_id)
    if new:
        listed = ", ".join(terrain.name for terrain in grown.terrains[len(palette) :][:10])
        inform(f"new terrains joined the palette: {listed}{', ...' if len(new) > 10 else ''}")
    return grown


def _color_for(name: str) -> str:
    for words, color in _COLORS_BY_WORD.items():
        if re.fullmatch(rf"({words})s?", name):
            return color
    bits = zlib.crc32(name.encode(errors="replace"))
    rgb = colorsys.hsv_to_rgb(bits % 360 / 360, 0.45, 0.6 + (bits >> 16) % 25 / 100)
    return format_color(int(from_srgb(rgb)))
