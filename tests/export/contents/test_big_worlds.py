"""Builds of maps that are endless, that wrap, or that are too big to be shown whole."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.export.build import TARGETS, BuildOptions, build
from hex_terrain_addon.export.contents.region import Region, cropped
from hex_terrain_addon.export.pictures import picture
from hex_terrain_addon.generate.endless import endless_map, freeze
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.scene.live import create_map
from tests.export.chunked.folders import build_folder, manifest_of, names_listed
from tests.export.gltf_files import Gltf


@pytest.fixture
def endless():
    hex_map = endless_map(settings=Settings(chunk_size=3))
    hex_map.set((10, 10), elevation=30)
    add_entity(hex_map, "spawn", (10, 10), name="In")
    add_entity(hex_map, "spawn", (20, 20), name="Out")
    return hex_map


def chunks_in(folder):
    return {tuple(chunk["chunk"]): chunk for chunk in manifest_of(folder)["chunks"]}


@pytest.mark.parametrize("suffix", TARGETS)
@pytest.mark.parametrize("per_chunk", [False, True])
def test_an_endless_map_needs_a_region(tmp_path, endless, suffix, per_chunk):
    with pytest.raises(HexTerrainError, match="is endless, so name a region"):
        build(endless, tmp_path / f"map{suffix}", BuildOptions(per_chunk=per_chunk))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["map.glb", "map.png"])
@pytest.mark.parametrize(
    ("region", "cause"),
    [("0,0:999999999,999999999", "more than the limit"), ("999999999,0", "has no cells")],
)
def test_an_impossible_region_is_refused(bpy, tmp_path, endless, name, region, cause):
    with pytest.raises(HexTerrainError, match=cause):
        build(endless, tmp_path / name, BuildOptions(region=region))


def test_a_region_of_an_endless_map_is_built_as_the_middle_of_a_frozen_one(bpy, tmp_path, endless):
    options = BuildOptions(region="5,3", preset="web", collider=True, navmesh=True)
    frozen = freeze(endless, Region((3, 1), (7, 5)).cells(endless.settings))
    for name, hex_map in (("endless", endless), ("frozen", frozen)):
        build(hex_map, tmp_path / f"{name}.glb", options)
    for suffix in (".glb", ".data.json"):
        assert len({(tmp_path / (n + suffix)).read_bytes() for n in ("endless", "frozen")}) == 1
    part = cropped(endless, "5,3")
    assert (len(part), part.get((10, 10), "elevation")) == (9, 30)
    assert [entity.name for entity in part.entities] == ["In"]


def test_regions_of_an_endless_map_add_up_in_one_folder(bpy, tmp_path, endless):
    folder = tmp_path / "world"
    endless.remove(Region((6, 3), (6, 3)).cells(endless.settings))
    build_folder(endless, folder, region="5,3:6,3")
    build_folder(endless, folder, region="4,3")
    chunks, manifest = chunks_in(folder), manifest_of(folder)
    assert list(chunks) == [(4, 3), (5, 3)] and not manifest["complete"]
    assert [len(chunk["neighbors"]) for chunk in chunks.values()] == [8, 7]
    assert [e["name"] for c in (manifest, *chunks.values()) for e in c["entities"]] == ["In"]
    assert names_listed(folder) == {path.name for path in folder.iterdir()}

    endless.endless = endless.endless.replace(seed=99)
    build_folder(endless, folder, region="4,3")
    assert list(chunks_in(folder)) == [(4, 3)]  # the other is of another world


def test_tiles_that_an_endless_map_lacks_are_reported(bpy, tmp_path):
    from hex_terrain_addon.model.kits.kit import Kit, Tile

    bpy.ops.mesh.primitive_cube_add()
    bpy.data.collections.new("Kit").objects.link(bpy.context.object)
    hex_map = endless_map(settings=Settings(chunk_size=3))
    hex_map.kit = Kit("Kit", enabled=True, tiles=(Tile("Cube"),))
    with collecting() as notices:
        build(hex_map, tmp_path / "map.glb", BuildOptions(region="0,0"))
    assert any("the kit has no tile for" in notice.message for notice in notices)


def test_chunks_of_a_wrapping_map_see_and_name_each_other_across_the_seam(bpy, tmp_path):
    hex_map = HexMap(shapes.rectangle(134, 2), Settings(chunk_size=50, wrap_columns=134))
    hex_map.set((133, 0), elevation=4)
    add_entity(hex_map, "spawn", (1, 0))
    hex_map.entities = (replace(hex_map.entities[0], position=(-(3**0.5), 0, 0)),)
    build_folder(hex_map, tmp_path / "world")
    build(hex_map, tmp_path / "whole.glb", BuildOptions(data=True))
    chunks, whole = chunks_in(tmp_path / "world"), Gltf(tmp_path / "whole.glb")
    assert chunks[0, 0]["neighbors"] == [[2, 0], [1, 0]]
    assert chunks[2, 0]["neighbors"] == [[1, 0], [0, 0]]
    assert [entity["cell"] for entity in chunks[2, 0]["entities"]] == [[133, 0]]
    assert manifest_of(tmp_path / "world")["grid"]["wrap_step"] == [134, 0]
    columns = []
    for (i, j), chunk in chunks.items():
        name, own = f"ground_{i}_{j}", Gltf(tmp_path / "world" / chunk["file"])
        assert np.array_equal(own.triangles(name), whole.triangles(name))
        columns += json.loads((tmp_path / "world" / chunk["data"]).read_text())["cells"]["q"]
    assert sorted(columns) == sorted([*range(134)] * 2)


def test_an_export_of_a_streamed_map_has_the_chunks_that_are_not_loaded(bpy, tmp_path):
    hex_map = HexMap(shapes.rectangle(24, 2), Settings(chunk_size=2))
    live = create_map(bpy.context, hex_map)
    streaming = live.root.hex_terrain_streaming
    streaming.rule, streaming.overview, streaming.mode = "GRID_3", False, "ON"
    assert sum(bool(child.data.polygons) for child in live.root.children) < 6
    bpy.ops.hex_terrain.export_scene(filepath=str(tmp_path / "streamed.glb"))
    build(hex_map, tmp_path / "plain.glb")
    assert (tmp_path / "streamed.glb").read_bytes() == (tmp_path / "plain.glb").read_bytes()


def test_too_many_cells_for_one_file_are_refused_before_any_is_meshed(bpy, tmp_path):
    with pytest.raises(HexTerrainError, match=r"302,500 cells .* per chunk, or a region"):
        build(HexMap(shapes.rectangle(550, 550)), tmp_path / "map.glb")


def test_a_picture_of_a_big_map_shows_all_of_it_from_afar(bpy, tmp_path):
    hex_map = HexMap(shapes.rectangle(400, picture.MAX_DETAILED_CELLS // 400 + 1))
    cells = hex_map.cells()
    east = hex_map.layout.to_offset(cells)[:, 0] >= 200
    hex_map.set(cells[east], color="#2020e0")
    hex_map.set(cells[~east], color="#e02020")
    with collecting() as notices:
        build(hex_map, tmp_path / "map.png", BuildOptions(width=64, tilt=0, turn=0, samples=2))
    seen = Image.open(tmp_path / "map.png").convert("RGB")
    corners = [seen.getpixel(at) for at in ((7, 7), (56, seen.height - 8))]
    assert np.allclose(corners, [(224, 32, 32), (32, 32, 224)], atol=30)
    assert "name a region" in notices[0].message
