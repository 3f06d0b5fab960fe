"""Renders worlds.jpg: a row for each preset, and a column for each of the first seeds.

Run it from the repository's root: ``python -m docs.pictures.worlds``.
"""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from hex_terrain_addon.export.build import build
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.generate.settings import PRESETS, WorldSettings
from hex_terrain_addon.generate.world import generate
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import styled

SEEDS = (1, 2, 3)
CAMERA = BuildOptions(width=520, tilt=35, turn=0)
LANDSCAPE = styled(Settings(), "landscape")


def tile(world: WorldSettings) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.png")
        build(generate(shapes.rectangle(64, 48), world, LANDSCAPE), path, CAMERA)
        picture = Image.open(path).convert("RGB")
    label = f"{world.preset}, seed {world.seed}"
    ImageDraw.Draw(picture).text((8, 2), label, "#303840", ImageFont.load_default(13))
    return picture


def main() -> None:
    tiles = [tile(WorldSettings(preset=preset, seed=seed)) for preset in PRESETS for seed in SEEDS]
    height = max(picture.height for picture in tiles)
    size = CAMERA.width * len(SEEDS), height * len(PRESETS)
    backdrop = tiles[0].crop((2, 20, 12, 60)).resize((1, 1)).getpixel((0, 0))
    sheet = Image.new("RGB", size, backdrop)
    for place, picture in enumerate(tiles):
        row, column = divmod(place, len(SEEDS))
        sheet.paste(picture, (column * CAMERA.width, row * height))
    sheet.save(Path(__file__).with_suffix(".jpg"), quality=80)


if __name__ == "__main__":
    main()
