"""What a build says that it made, and budgets."""

import pytest

from hex_terrain_addon import HexTerrainError, build
from hex_terrain_addon.export.report import parse_budget
from tests.export.gltf_files import Gltf
from tests.export.lopsided import lopsided


@pytest.mark.parametrize(
    "options",
    [{"lods": 1, "collider": True}, {"preset": "mobile"}, {"preset": "godot", "lean": True}],
)
def test_the_report_agrees_with_the_file(bpy, tmp_path, options):
    report = build(lopsided(), path := tmp_path / "map.glb", **options)
    gltf, triangles, calls = Gltf(path), 0, 0
    for name, node in gltf.nodes.items():
        if "mesh" in node and "_LOD" not in name and not name.startswith(("coll", "deck", "barr")):
            copies = len(gltf.instances(name, "SCALE")) if "extensions" in node else 1
            triangles += copies * len(gltf.corners(name, "POSITION"))
            calls += len(gltf.primitives(name))
    assert (report["triangles"], report["draw_calls"]) == (triangles, calls)
    assert report["size"] == path.stat().st_size
    textured = ("ground_0_0", "water_1_0") if options.get("preset") == "godot" else ()
    pixels = sum(gltf.image(name).size for name in textured)
    assert report["texture_memory"] == pytest.approx(pixels * 4 / 3, abs=2)


def test_a_build_over_its_budget_names_the_largest_parts_and_leaves_the_old_file(bpy, tmp_path):
    count = build(lopsided(), path := tmp_path / "map.glb")["triangles"]
    build(lopsided(), path, budget=f"triangles={count}, size=1GB")
    before = path.stat().st_mtime_ns
    with pytest.raises(
        HexTerrainError, match=r"budget: triangles .*\(most: ground [\d,]+, .*; size"
    ):
        build(lopsided(), path, budget=f"triangles={count - 1},size=1kB", data=True)
    assert path.stat().st_mtime_ns == before and [*tmp_path.iterdir()] == [path]


def test_a_budget_holds_each_file_of_a_per_chunk_build(bpy, tmp_path, sand):
    build(sand, tmp_path / "map.glb", per_chunk=True, lean=True)
    with pytest.raises(HexTerrainError, match="over its budget"):
        build(sand, tmp_path / "map.glb", per_chunk=True, lean=True, budget="triangles=1")


def test_budgets_are_read_as_people_write_them():
    wanted = {"size": 2_500_000, "triangles": 300_000, "draw_calls": 150}
    assert parse_budget(" Size = 2.5 MB,triangles=300k, draw-calls=150,") == wanted
    for text in ("5MB", "tris=5", "size=-1", "size=5MiB", "size=1,size=2", "triangles=300,000"):
        with pytest.raises(HexTerrainError, match="budget must be like"):
            parse_budget(text)
