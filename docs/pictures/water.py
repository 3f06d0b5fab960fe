"""Makes water.jpg. Run it from the project's root: python -m docs.pictures.water"""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import hex_terrain_addon as ht

# . land   3 upland   h hills   M mountain   ~ sea   = deep sea   s swamp   l lava   i ice
PLAN = """
3 3 M M 3 3 h . . . . M M . . . . .
3 3 3 3 3 3 h . . . . l l M . . . .
3 3 3 3 3 3 . . . s . . l . . h h .
3 3 3 3 3 . . . s s s . . . . . . .
. . . . . . . . s s . . . i i . . i
~ . . . . ~ ~ . . . . . ~ i i i i i
~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ i i i i
= ~ ~ ~ = = ~ . ~ = = = ~ ~ ~ ~ i ~
= = = = = = ~ ~ ~ = = = = = = = = =
"""
RIVER = [(4, 0), (3, 1), (3, 2), (2, 3), (3, 4), (3, 5), (3, 6)]
BEDS = {"s": ("Swamp", "murky"), "l": ("Magma", "lava"), "i": ("Sea Ice", "ice")}


def coast(style: str) -> ht.HexMap:
    signs = np.array([row.split() for row in PLAN.strip().splitlines()])
    settings = ht.styled(ht.Settings(living_water="on"), style)
    cells = settings.layout.from_offset(np.indices(signs.shape)[::-1].reshape(2, -1).T)
    hex_map, signs = ht.HexMap(cells, settings), signs.ravel()
    hex_map.set(cells, elevation=1, water=1)
    hex_map.set(cells[np.isin(signs, ["~", *BEDS])], elevation=0, terrain="Sand")
    hex_map.set(cells[signs == "="], elevation=-2, terrain="Sand")
    hex_map.set(cells[np.isin(signs, ["3", "M"])], elevation=4, plants=25)
    hex_map.set(cells[signs == "M"], landform=2, plants=0)
    hex_map.set(cells[signs == "h"], landform=1)
    for sign, (name, water) in BEDS.items():
        hex_map.palette = hex_map.palette.added(name, "#666666").edited(name, water=water)
        hex_map.set(cells[signs == sign], terrain=name)
    course = settings.layout.from_offset(RIVER)
    hex_map.set(course[:2], elevation=5)
    for cell, step in zip(course, np.diff(course, axis=0).tolist(), strict=False):
        hex_map.set([cell], river=1 << ht.hexes.DIRECTIONS.tolist().index(step))
    return hex_map


def main() -> None:
    sheet = Image.new("RGB", (1600, 900))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "shot.png")
        for row, style in enumerate(("landscape", "terraced")):
            for column, focus in enumerate(("1,4", "10,3")):
                ht.build(
                    coast(style),
                    path,
                    view="close_up",
                    focus=focus,
                    width=800,
                    turn=0,
                    side="south",
                    samples=3,
                )
                sheet.paste(Image.open(path), (800 * column, 450 * row))
    sheet.save(Path(__file__).with_suffix(".jpg"), quality=86)


if __name__ == "__main__":
    main()
