"""Makes looks.jpg: one map in each style, with textures, and in a tile kit.

Run it from the repository's root: ``python -m docs.pictures.looks``.
"""

import tempfile
from pathlib import Path

import bpy
import numpy as np

from hex_terrain_addon import HexMap, build, styled
from hex_terrain_addon.model.colors import parse_color, to_srgb
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.model.styles import STYLES

from .tile_kit import in_tiles, village

WIDTH, HEIGHT, COLUMNS = 600, 420, 2
_PIXELS = 256


def island() -> HexMap:
    hex_map = village()
    hex_map.remove(hexes.ring((0, 0), 6))
    hex_map.add([(6, -3), (6, -4), (6, -2), (-2, 6), (-3, 6), (-4, 6)], water=1)
    hex_map.set([(3, -2), (4, -2), (4, -3), (3, -3), (3, -1), (4, -1), (-3, 1)], elevation=2)
    hex_map.set([(2, -3), (1, -3), (3, -4), (4, -3), (0, -4)], elevation=3)
    hex_map.set([(2, -4)], elevation=4)
    hex_map.set([(1, -4), (2, -4), (0, -4), (1, -3), (3, -4), (2, -3)], terrain="Stone")
    hex_map.set([(-3, 0), (-2, -1), (-1, -1), (-4, 1), (-1, -2)], terrain="Forest")
    hex_map.set([(-2, 5), (-3, 5), (0, 4), (1, 3), (2, 2), (-1, 4), (5, -3)], terrain="Sand")
    hex_map.set((1, -4), elevation=6, terrain="Snow")
    cells = hex_map.cells()
    hex_map.set(cells[hex_map.get(cells, "elevation") == 0], terrain="Sand")
    return hex_map


def in_style(style: str) -> HexMap:
    hex_map = island()
    hex_map.settings = styled(hex_map.settings, style)
    return hex_map


def with_biomes() -> HexMap:
    hex_map = in_style("terraced")
    hex_map.settings = hex_map.settings.replace(prop_set="biomes", living_water="on")
    return hex_map


def with_textures() -> HexMap:
    """Its images are made by code, and added to the open file."""
    hex_map = in_style("rolling")
    hex_map.settings = hex_map.settings.replace(grid_opacity=0.6)
    waves = np.sin((np.arange(_PIXELS) / _PIXELS * 14 + _clouds(1, 2.5) * 0.5) * 2 * np.pi)
    patterns = {
        "Grass": 0.09 * _clouds(2, 0.9),
        "Forest": 0.2 * _clouds(3, 1.0),
        "Sand": 0.05 * waves + 0.03 * _clouds(4, 0.5),
        "Stone": 0.12 * _clouds(5, 1.1) - 0.3 * (np.abs(_clouds(6, 1.8)) < 0.09),
    }
    for name, pattern in patterns.items():
        color = to_srgb(parse_color(hex_map.palette.find(name).color))
        pixels = np.dstack([color * (1 + pattern[..., None]), np.ones_like(pattern)])
        image = bpy.data.images.new(name, _PIXELS, _PIXELS)
        image.pixels.foreach_set(pixels.clip(0, 1).astype(np.float32).ravel())
        image.pack()
        hex_map.palette = hex_map.palette.edited(name, texture=image.name)
    return hex_map


def _clouds(seed: int, softness: float) -> np.ndarray:
    """Noise that repeats, with a spread of 1."""
    frequencies = np.hypot(*np.meshgrid(*[np.fft.fftfreq(_PIXELS, 1 / _PIXELS)] * 2))
    white = np.fft.fft2(np.random.default_rng(seed).normal(size=(_PIXELS, _PIXELS)))
    clouds = np.fft.ifft2(white * (frequencies > 2) / np.maximum(frequencies, 1) ** softness).real
    return clouds / clouds.std()


def main() -> None:
    from PIL import Image, ImageDraw, ImageOps

    styles = dict.fromkeys(["landscape", *STYLES])
    maps = {style.replace("_", " ").capitalize(): in_style(style) for style in styles}
    maps["Terraced, with biomes"] = with_biomes()
    maps |= {"Textures, grid lines": with_textures(), "A tile kit": in_tiles(island())}
    sheet = Image.new("RGB", (COLUMNS * WIDTH, len(maps) // COLUMNS * HEIGHT))
    for place, (label, hex_map) in enumerate(maps.items()):
        with tempfile.TemporaryDirectory() as folder:
            build(hex_map, Path(folder, "map.png"), width=WIDTH, turn=0, samples=4)
            picture = ImageOps.fit(Image.open(Path(folder, "map.png")), (WIDTH, HEIGHT))
        ImageDraw.Draw(picture).text((12, 10), label, "#30343a", font_size=18)
        sheet.paste(picture, (place % COLUMNS * WIDTH, place // COLUMNS * HEIGHT))
    sheet.save(Path(__file__).with_suffix(".jpg"), quality=85)


if __name__ == "__main__":
    main()
