"""Renders the pictures of features.md into gallery/, from small maps laid out here.

Run it from the repository's root: ``python -m docs.pictures.gallery [NAME ...]``.
"""

import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.export.pictures import picture
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap

CAMERA = BuildOptions(width=640, tilt=50, turn=12, side="south", samples=12)


def meadow(radius: int = 2, elevation: int = 1) -> HexMap:
    hex_map = HexMap(shapes.hexagon(radius))
    hex_map.set(hex_map.cells(), elevation=elevation)
    return hex_map


def lay(hex_map: HexMap, layer: str, *cells: tuple[int, int]) -> None:
    """Draw a river or a road from each cell to the next."""
    for here, there in pairwise(cells):
        direction = hexes.DIRECTIONS.tolist().index(np.subtract(there, here).tolist())
        hex_map.set(here, **{layer: int(hex_map.get(here, layer)) | 1 << direction})


def rows(hex_map: HexMap, *wanted: int) -> np.ndarray:
    cells = hex_map.cells()
    return cells[np.isin(cells[:, 1], wanted)]


def confluence() -> HexMap:
    hex_map = meadow()
    hex_map.set(rows(hex_map, -2), elevation=2, plants=55)
    lay(hex_map, "river", (0, -2), (-1, -1), (-1, 0), (0, 0), (0, 1), (-1, 2))
    hex_map.set([(-1, 2), (0, 2)], elevation=0, water=1, terrain="Sand")
    lay(hex_map, "river", (2, -2), (1, -1), (0, 0))
    hex_map.set([(0, -1), (2, 0), (-2, 1), (1, 0)], plants=40)
    return hex_map


def fork() -> HexMap:
    hex_map = meadow()
    hex_map.set(rows(hex_map, -2), elevation=2)
    lay(hex_map, "river", (1, -2), (0, -1), (0, 0), (-1, 1), (-2, 2))
    lay(hex_map, "river", (0, 0), (1, 0), (1, 1))
    hex_map.set([(-2, 2), (1, 1)], elevation=0, water=1, terrain="Sand")
    hex_map.set([(0, 1), (-1, 2)], farms=90)
    hex_map.set([(-1, -1), (-2, 0), (2, -2), (2, -1)], plants=50)
    return hex_map


def waterfall() -> HexMap:
    hex_map = meadow()
    hex_map.set(rows(hex_map, -2, -1), elevation=5, terrain="Forest", plants=50)
    hex_map.set([(0, 0), (-1, 1), (0, 1)], elevation=0, water=1, terrain="Sand")
    lay(hex_map, "river", (1, -2), (0, -1), (0, 0))
    hex_map.set([(-2, 0), (2, 0)], plants=40)
    return hex_map


def estuary() -> HexMap:
    hex_map = meadow()
    hex_map.set(rows(hex_map, 0), terrain="Sand")
    hex_map.set(rows(hex_map, 1), elevation=0, water=1, terrain="Sand")
    hex_map.set(rows(hex_map, 2), elevation=-2, water=1, terrain="Sand")
    hex_map.set(rows(hex_map, -2), elevation=2, plants=45)
    lay(hex_map, "river", (1, -2), (1, -1), (0, 0), (0, 1))
    hex_map.set([(-1, -1), (-1, 0)], buildings=35)
    return hex_map


def lake() -> HexMap:
    hex_map = meadow(3)
    hex_map.set(rows(hex_map, -3, -2, -1, 0), elevation=4)
    hex_map.set(rows(hex_map, -3), elevation=5, terrain="Forest", plants=60)
    hex_map.set([(0, -1), (1, -1), (1, -2), (0, -2)], elevation=2, water=4, terrain="Sand")
    hex_map.set(rows(hex_map, 1), terrain="Sand")
    hex_map.set(rows(hex_map, 2, 3), elevation=-1, water=1, terrain="Sand")
    lay(hex_map, "river", (0, -1), (0, 0), (-1, 1), (-1, 2))
    return hex_map


def crossroads() -> HexMap:
    hex_map = meadow()
    hex_map.set(rows(hex_map, -2, -1), elevation=2)
    lay(hex_map, "road", (-2, 0), (-1, 0), (0, 0), (1, 0), (1, 1))
    lay(hex_map, "road", (1, -2), (1, -1), (0, 0), (-1, 1), (-1, 2))
    hex_map.set([(0, 0), (-1, 0), (1, 0)], buildings=55)
    hex_map.set([(0, 1), (0, 2), (-2, 1), (-2, 2), (0, -1)], farms=95)
    hex_map.set([(2, -2), (2, -1), (0, -2)], plants=50)
    return hex_map


def crossing() -> HexMap:
    hex_map = meadow()
    lay(hex_map, "river", (1, -2), (0, -1), (0, 0), (0, 1), (-1, 2))
    hex_map.set([(-1, 2), (0, 2)], elevation=0, water=1, terrain="Sand")
    lay(hex_map, "road", (-2, 1), (-1, 1), (0, 0), (1, -1), (2, -1))
    hex_map.set([(-1, -1), (0, -2), (1, 1), (2, 0)], plants=45)
    hex_map.set((1, -1), buildings=45)
    return hex_map


def town() -> HexMap:
    hex_map = meadow(3)
    hex_map.set(shapes.hexagon(1), wall=True, buildings=85)
    hex_map.set([(0, -1), (1, -1), (1, -2), (0, -2), (2, -2)], elevation=2)
    hex_map.set(rows(hex_map, -3), elevation=2, plants=70, terrain="Forest")
    lay(hex_map, "road", (-3, 0), (-2, 0), (-1, 0), (0, 0), (1, 0), (2, 0), (3, -1))
    lay(hex_map, "road", (0, 0), (-1, 1), (-1, 2), (-2, 3))
    lay(hex_map, "river", (3, -2), (2, -1), (2, 0), (1, 1), (1, 2), (0, 3))
    hex_map.set([(0, 3), (1, 2)], elevation=0, water=1, terrain="Sand")
    hex_map.set([(-2, 1), (-2, 2), (-3, 2), (0, 2), (-1, 3), (-3, 1)], farms=90)
    return hex_map


def forest() -> HexMap:
    hex_map = meadow(3)
    cells = hex_map.cells()
    hex_map.set(cells, elevation=np.clip(3 - cells[:, 1], 1, 6), terrain="Forest", plants=95)
    hex_map.set(rows(hex_map, 3), terrain="Grass", plants=35)
    hex_map.set(rows(hex_map, -3), terrain="Snow", plants=45)
    lay(hex_map, "road", (-1, 3), (-1, 2), (0, 1), (1, 1), (2, 0), (3, -1))
    return hex_map


SCENES = (confluence, fork, waterfall, estuary, lake, crossroads, crossing, town, forest)


def render(hex_map: HexMap, path: Path, camera: BuildOptions = CAMERA) -> None:
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.png")
        picture.write(hex_map, draft, camera)
        Image.open(draft).convert("RGB").save(path, quality=86)


def main(names: list[str]) -> None:
    folder = Path(__file__).with_suffix("")
    folder.mkdir(exist_ok=True)
    for scene in SCENES:
        if scene.__name__ in names or not names:
            render(scene(), folder / f"{scene.__name__}.jpg")


if __name__ == "__main__":
    main(sys.argv[1:])
