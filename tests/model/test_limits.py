import re
import tracemalloc
from pathlib import Path

import pytest

from hex_terrain_addon import HexMap, HexTerrainError, apply_brush, load, resize, shapes
from hex_terrain_addon.model import limits
from hex_terrain_addon.model.entities.entity import Entity, numbered

ROOT = Path(__file__).parents[2]


def test_the_docs_list_every_limit_with_the_value_that_one_line_of_code_gives_it():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|$", page, re.MULTILINE)
    listed = {name: [int(value.replace(",", ""))] for value, name in rows}
    assert listed.keys() >= {name for name in vars(limits) if name.isupper()}
    found = {name: [] for name in listed}
    for path in set(ROOT.glob("hex_terrain_addon/**/*.py")) - set(
        ROOT.glob("*/formats/importers/tiled/*")
    ):
        for line in re.findall(r"^[A-Z_]+ = [\w *=]+", path.read_text("utf-8"), re.MULTILINE):
            *names, value = line.split(" = ")
            for name in found.keys() & names:
                found[name].append(eval(value))
    assert found == listed


def huge_file(folder, suffix):
    with (path := folder / f"map{suffix}").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    return path


def one_cell():
    return HexMap([(0, 0)])


TOO_MUCH = {
    "rectangle": (limits.MAX_CELLS, lambda _: shapes.rectangle(4_001, 4_000)),
    "hexagon": (limits.MAX_CELLS, lambda _: shapes.hexagon(10**9)),
    "resizing": (limits.MAX_CELLS, lambda _: resize(one_cell(), right=4_000, top=4_000)),
    "coordinate": (limits.MAX_COORDINATE, lambda _: HexMap([(0, -limits.MAX_COORDINATE - 1)])),
    "pages": (limits.MAX_PAGES, lambda _: HexMap(shapes.rectangle(129, 128) * 64)),
    "elevation": (
        limits.MAX_ELEVATION,
        lambda _: one_cell().set((0, 0), elevation=limits.MAX_ELEVATION + 1),
    ),
    "radius": (
        limits.MAX_BRUSH_RADIUS,
        lambda _: apply_brush(one_cell(), (0, 0), radius=limits.MAX_BRUSH_RADIUS + 1),
    ),
    "entities": (
        limits.MAX_ENTITIES,
        lambda _: numbered([Entity(type="door")] * (limits.MAX_ENTITIES + 1)),
    ),
    **{
        suffix: (
            limits.MAX_FILE_BYTES,
            lambda folder, suffix=suffix: load(huge_file(folder, suffix)),
        )
        for suffix in (".json", ".pb", ".csv")
    },
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_too_much_is_refused_with_its_limit_before_memory_is_spent_on_it(tmp_path, what):
    limit, attempt = TOO_MUCH[what]
    tracemalloc.start()
    try:
        with pytest.raises(HexTerrainError) as refusal:
            attempt(tmp_path)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert str(limit) in str(refusal.value).replace(",", "")
    assert peak < 8 * 1024**2
