import numpy as np
import pytest

from hex_terrain_addon.files import load, save
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap

from ...formats.images.test_headers import RAMP, png
from ...formats.importers.tiled.maps import layer, tmx
from ...strategies import scribble


@pytest.fixture
def live(bpy):
    from hex_terrain_addon.scene import live

    return live


@pytest.fixture
def hex_map():
    hex_map = HexMap(shapes.hexagon(2))
    scribble(hex_map, hex_map.cells(), np.random.default_rng(0))
    return hex_map


def data_blocks(bpy):
    return sorted(map(repr, bpy.data.user_map()))


@pytest.mark.parametrize("name", ["Level.json", "Level.CSV"])
def test_an_imported_map_is_active_and_exports_the_same_bytes(bpy, live, hex_map, tmp_path, name):
    save(hex_map, tmp_path / name)
    assert bpy.ops.hex_terrain.import_map(filepath=str(tmp_path / name)) == {"FINISHED"}
    root = live.active_map(bpy.context).root
    assert root.name == "Level" and root.children
    assert bpy.ops.hex_terrain.export_map(filepath=str(tmp_path / f"out{name}")) == {"FINISHED"}
    assert (tmp_path / f"out{name}").read_bytes() == (tmp_path / name).read_bytes()


def test_a_heightmap_takes_the_same_options_as_a_script(bpy, live, tmp_path):
    path = tmp_path / "a.png"
    path.write_bytes(png((RAMP * 255).astype("u1")))
    bpy.ops.hex_terrain.import_map(filepath=str(path), size="4x5", levels=3, orientation="FLAT")
    expected = load(path, size="4x5", levels=3, orientation="flat")
    assert live.active_map(bpy.context).read() == expected
    assert not bpy.data.images


def test_an_import_is_one_undo_step(bpy, live, hex_map, tmp_path):
    save(hex_map, tmp_path / "a.json")
    bpy.ops.ed.undo_push()
    bpy.ops.hex_terrain.import_map("EXEC_DEFAULT", True, filepath=str(tmp_path / "a.json"))
    bpy.ops.ed.undo()
    assert not bpy.data.objects
    bpy.ops.ed.redo()
    assert live.active_map(bpy.context).read() == hex_map


@pytest.mark.parametrize("name", ["a.json", "a.csv", "a.png", "a.blend", "a.r16", "a.doc"])
def test_a_failed_import_leaves_the_scene_as_it_was(bpy, live, hex_map, tmp_path, name):
    first = live.create_map(bpy.context, hex_map)
    before = data_blocks(bpy)
    (tmp_path / name).write_text('{"version": 99}')
    with pytest.raises(RuntimeError, match=name) as caught:
        bpy.ops.hex_terrain.import_map(filepath=str(tmp_path / name))
    assert "Traceback" not in str(caught.value)
    assert data_blocks(bpy) == before and live.active_map(bpy.context) == first


def test_export_needs_a_map_and_a_writable_path(bpy, live, hex_map, tmp_path):
    assert not bpy.ops.hex_terrain.export_map.poll()
    live.create_map(bpy.context, hex_map)
    with pytest.raises(RuntimeError, match="no folder"):
        bpy.ops.hex_terrain.export_map(filepath=str(tmp_path / "none" / "a.json"))
    bpy.ops.hex_terrain.export_map(filepath=str(tmp_path / "bare"), file_format="CSV")
    assert [path.name for path in tmp_path.iterdir()] == ["bare.csv"]


def test_maps_are_read_from_a_blend_without_disturbing_the_open_one(bpy, live, hex_map, tmp_path):
    empty, path = tmp_path / "empty.blend", tmp_path / "two.blend"
    bpy.ops.wm.save_as_mainfile(filepath=str(empty))
    live.create_map(bpy.context, hex_map, "Old name").root.name = "North"
    live.create_map(bpy.context, HexMap([(0, 0)]), "South")
    bpy.data.objects.remove(live.create_map(bpy.context, hex_map, "Deleted").root)
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    (tmp_path / "cut.blend").write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    before = data_blocks(bpy)

    assert load(path, map="North") == hex_map
    for file, options, cause in [
        (path, {}, "several maps; give --map one of 'North', 'South'$"),
        (path, {"map": "East"}, "no map named 'East'"),
        (empty, {}, "no hex map"),
        (tmp_path / "cut.blend", {"map": "North"}, "cut.blend: it is not a .blend"),
    ]:
        with pytest.raises(HexTerrainError, match=cause):
            load(file, **options)
    assert data_blocks(bpy) == before

    bpy.ops.hex_terrain.import_map(filepath="//two.blend", map="South")
    assert len(live.active_map(bpy.context).read()) == 1


def test_an_image_fills_the_active_map_in_one_undo_step(bpy, live, hex_map, tmp_path):
    path = tmp_path / "a.png"
    path.write_bytes(png((RAMP * 255).astype("u1")))
    live.create_map(bpy.context, hex_map, "Level")
    bpy.ops.ed.undo_push(message="Before")
    fill = bpy.ops.hex_terrain.import_map
    fill("EXEC_DEFAULT", True, filepath=str(path), layer="plants", onto_active=True)
    [filled] = live.maps_in(bpy.context.scene)
    assert filled.read() == load(path, layer="plants", onto=hex_map) != hex_map
    bpy.ops.ed.undo()
    assert live.active_map(bpy.context).read() == hex_map


def test_a_tiled_map_arrives_with_its_objects(bpy, live, tmp_path):
    path = tmp_path / "a.tmx"
    path.write_text(
        tmx(layer([[1, 2]]) + '<objectgroup><object type="Orc" x="9" y="9"/></objectgroup>')
    )
    bpy.ops.hex_terrain.import_map(filepath=str(path))
    assert live.active_map(bpy.context).read() == load(path)


@pytest.mark.parametrize("name", ["a.json", "a.pb"])
def test_a_map_is_exported_for_release_as_a_script_saves_it(bpy, live, hex_map, tmp_path, name):
    live.create_map(bpy.context, hex_map, "Level")
    bpy.ops.hex_terrain.export_map(filepath=str(tmp_path / name), release=True)
    save(hex_map, tmp_path / f"saved{name}", release=True)
    assert (tmp_path / name).read_bytes() == (tmp_path / f"saved{name}").read_bytes()
    assert load(tmp_path / name) == hex_map
