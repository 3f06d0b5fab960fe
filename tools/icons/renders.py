"""The thumbnails of the styles and the landforms: a small map of each, rendered."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hex_terrain_addon import HexMap, Settings, apply_brush, build, hexes, shapes, styled
from hex_terrain_addon.model.cells.landforms import LANDFORM_NAMES
from hex_terrain_addon.model.styles import STYLES

_PIXELS = 128
_GROUND = {"dunes": "Sand", "mesa": "Sand"}


def subjects() -> Iterator[tuple[str, HexMap, float]]:
    """The name of each picture, its map, and the share of the render's width that it keeps."""
    for style in STYLES:
        hex_map = HexMap(shapes.hexagon(4), styled(Settings(prop_set="biomes"), style))
        hex_map.set(hex_map.cells(), elevation=0, water=1, terrain="Sand")
        hex_map.set(hexes.within((0, 0), 2), elevation=1, terrain="Grass")
        hex_map.set(hexes.within((0, 0), 1), elevation=2)
        hex_map.set([(0, 0), (0, 1)], elevation=3, terrain="Stone")
        hex_map.set([(-2, 1), (2, 0), (1, 1)], plants=70)
        if style == "landscape":
            apply_brush(hex_map, [(0, 0), (0, 1)], mode="landform")
        yield f"styles/{style}", hex_map, 0.27
    for landform in LANDFORM_NAMES[1:]:
        hex_map = HexMap(shapes.hexagon(4), styled(Settings(), "landscape"))
        hex_map.set(hex_map.cells(), terrain=_GROUND.get(landform, "Grass"))
        radius = {"mesa": 0, "volcano": 0, "mountain": 1}.get(landform, 3)
        apply_brush(hex_map, (0, 0), mode="landform", landform=landform, radius=radius)
        yield f"landforms/{landform}", hex_map, 0.14 if radius == 0 else 0.27


def thumbnail(hex_map: HexMap, share: float) -> Any:
    from PIL import Image

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "map.png")
        build(hex_map, path, width=round(1.2 * _PIXELS / share), tilt=58, turn=0, samples=4)
        picture = Image.open(path).convert("RGB")
    x, y, half = picture.width / 2, picture.height * 0.375, picture.width * share / 2
    middle = (x - half, max(y - half, 0), x + half, max(y - half, 0) + 2 * half)
    return picture.resize((_PIXELS, _PIXELS), Image.Resampling.LANCZOS, middle)
