"""Makes kingdom.jpg: four close-ups of the level that examples/kingdom.py draws.

Run it from the repository's root: ``python -m docs.pictures.kingdom``.
"""

import runpy
import tempfile
from contextlib import chdir
from pathlib import Path

from PIL import Image

import hex_terrain_addon as ht

HERE = Path(__file__).resolve()
WIDTH, HEIGHT = 800, 450
# A column and a row of the example's plan: the harbour town, the oasis, the swamp and the pass.
PLACES = [(7, 12), (17, 7), (15, 12), (9, 5)]


def main() -> None:
    sheet = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT))
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        runpy.run_path(str(HERE.parents[2] / "examples/kingdom.py"))
        kingdom = ht.load("kingdom_landscape.json")
        for place, (q, r) in enumerate(kingdom.layout.from_offset(PLACES)):
            camera = {"view": "close_up", "focus": f"{q},{r}", "side": "south", "turn": 0}
            ht.build(kingdom, "shot.png", width=WIDTH, samples=3, **camera)
            sheet.paste(Image.open("shot.png"), (place % 2 * WIDTH, place // 2 * HEIGHT))
    sheet.save(HERE.with_suffix(".jpg"), quality=86)


if __name__ == "__main__":
    main()
