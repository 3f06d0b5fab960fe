"""Renders the pictures of the starts that the sidebar offers in an empty scene.

Run it from the repository's root: ``python -m docs.pictures.starts [NAME ...]``.
"""

import sys
import tempfile
from pathlib import Path

import bpy
from PIL import Image, ImageOps

from hex_terrain_addon import HexMap, build, read_from_scene, register, shapes
from hex_terrain_addon.operators.worlds.starts import STARTS
from hex_terrain_addon.viewport.previews import ICONS

SIDE = 256  # the most that Blender keeps of a preview


def main() -> None:
    register()
    (ICONS / "starts").mkdir(parents=True, exist_ok=True)
    for name in sys.argv[1:] or STARTS:
        start = STARTS[name]
        bpy.ops.wm.read_homefile(use_empty=True)
        getattr(bpy.ops.hex_terrain, start.operator)(**start.properties)
        hex_map = read_from_scene()
        if start.operator == "new_map":  # few enough cells that each shows
            hex_map = HexMap(shapes.hexagon(3), hex_map.settings.replace(grid_opacity=0.8))
        with tempfile.TemporaryDirectory() as folder:
            build(hex_map, Path(folder, "map.png"), width=3 * SIDE, tilt=42, turn=0, samples=6)
            picture = Image.open(Path(folder, "map.png")).convert("RGB")
        middle = ImageOps.fit(picture, (SIDE, SIDE), Image.Resampling.LANCZOS, bleed=0.13)
        middle.save(ICONS / "starts" / f"{name}.jpg", quality=88)


if __name__ == "__main__":
    main()
