"""Built-in and saved styles."""

import pytest
from PIL import Image

from hex_terrain_addon.model.props.rules import PropRule
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import STYLES, styled
from hex_terrain_addon.properties.style_presets import saved_styles, style_of
from tests.scene.inspection import add_map, assert_shows


@pytest.fixture
def folder(bpy, tmp_path, monkeypatch):
    monkeypatch.setenv("BLENDER_USER_SCRIPTS", str(tmp_path))
    (tmp_path / "presets/hex_terrain/styles").mkdir(parents=True)
    return tmp_path / "presets/hex_terrain/styles"


def test_each_style_is_shown_and_named_and_leaves_nothing_behind(bpy, folder):
    live = add_map(radius=1)
    for style in reversed(STYLES):
        bpy.ops.hex_terrain.set_style(style=style)
        assert live.read().settings == styled(Settings(chunk_size=4), style)
        assert style_of(live.read().settings) == style.replace("_", " ").title()
        assert_shows(live)
    with pytest.raises(RuntimeError, match="no style 'baroque'; there are Terraced, Rolling"):
        bpy.ops.hex_terrain.set_style(style="baroque")


def test_a_saved_style_goes_to_another_map(bpy, folder):
    first, second = add_map(radius=1), add_map(radius=1)
    second.root.hex_terrain.noise, second.root.hex_terrain.cliff_color = 0.07, (0.2, 0.4, 0.9)
    assert style_of(second.read().settings) == ""
    bpy.ops.hex_terrain.save_style(name="Blue Crags")
    assert saved_styles() == {"Blue Crags": folder / "Blue_Crags.py"}
    bpy.context.view_layer.objects.active = first.root
    bpy.ops.hex_terrain.set_style(style="blue crags")
    assert first.read().settings == second.read().settings
    assert style_of(first.read().settings) == "Blue Crags"
    bpy.ops.hex_terrain.save_style(name="Blue Crags", remove_name=True)
    assert saved_styles() == {}
    with pytest.raises(RuntimeError, match="built-in"):
        bpy.ops.hex_terrain.save_style(name="low poly")
    with pytest.raises(RuntimeError, match="give the look a name"):
        bpy.ops.hex_terrain.save_style(name="?")


@pytest.mark.parametrize("name", ["Autumn v1.2", "Hills (dry)", "a/b", "森"])
def test_a_look_is_found_and_removed_by_the_name_that_it_was_saved_under(bpy, folder, name):
    live, ops = add_map(radius=0), bpy.ops.hex_terrain
    live.root.hex_terrain.noise = 0.07
    ops.save_style(name=name)
    ops.set_style(style="rolling")
    ops.set_style(style=name)
    assert live.read().settings.noise == 0.07
    ops.save_style(name=name, remove_name=True)
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("style.noise = 0.1 + 0.1", "line 1: noise has no plain value"),
        ("style.cliff_color = (1, 2)", "line 1: cliff_color has no plain value"),
        ("style.noise = 9", "noise"),
        ("style.noise =", "it is not a preset"),
        ("raise SystemExit", "it holds no settings"),
    ],
)
def test_a_preset_is_never_run_and_a_bad_one_is_named(bpy, folder, text, cause):
    live = add_map(radius=0)
    (folder / "odd.py").write_text(text)
    with pytest.raises(RuntimeError, match=rf"odd\.py: .*{cause}"):
        bpy.ops.hex_terrain.set_style(style="odd")
    assert style_of(live.read().settings) == "Terraced"


def test_a_look_travels_with_its_assets_and_leaves_the_files_own_alone(bpy, folder, tmp_path):
    live, ops = add_map(radius=1), bpy.ops.hex_terrain
    Image.new("RGB", (4, 4), "green").save(tmp_path / "moss.png")
    ops.open_texture(filepath=str(tmp_path / "moss.png"))
    bpy.data.materials.new("Lava").diffuse_color = 1, 0, 0, 1
    trees = bpy.data.collections.new("Trees")
    trees.objects.link(bpy.data.objects.new("Oak", bpy.data.meshes.new("Oak")))
    saved = live.read()
    saved.palette = saved.palette.edited("Sand", color="#aa5500").added("Ash", "#222222")
    saved.settings = saved.settings.replace(grid_opacity=0.5, deep_color="#000044", seed=7)
    saved.look = saved.look.replace(water="Lava")
    saved.props = (PropRule("plants", "Trees", count=3), PropRule("plants", count=2, terrain=6))
    live.write(saved)
    ops.save_style(name="Volcanic")
    assert not bpy.data.images["moss.png"].packed_file
    (tmp_path / "moss.png").unlink()

    bpy.ops.wm.read_homefile(use_empty=True)
    live, own = add_map(radius=1), bpy.data.materials.new("Lava")
    live.edit(lambda m: setattr(m, "palette", m.palette.added("Salt", "#ffffff")))
    ops.set_style(style="Volcanic", shape_only=True)
    assert "Ash" not in live.read().palette
    ops.set_style(style="Volcanic")
    ops.open_look(filepath=str(folder / "Volcanic.blend"))
    dressed = live.read()
    assert [terrain.name for terrain in dressed.palette][6:] == ["Salt", "Ash"]
    assert dressed.palette.terrains[:6] == saved.palette.terrains[:6]
    assert dressed.props == (saved.props[0], saved.props[1].replace(terrain=7))
    assert dressed.settings == saved.settings.replace(seed=0)
    assert [m.name for m in bpy.data.materials if "Lava" in m.name] == [own.name, "Lava.001"]
    assert bpy.data.materials[dressed.look.water].diffuse_color[:] == (1, 0, 0, 1)
    assert bpy.data.images["moss.png"].size[:] == (4, 4)
    assert bpy.data.collections["Trees"].objects.keys() == ["Oak"]
    assert_shows(live)
    ops.save_style(name="Volcanic", remove_name=True)
    assert not list(folder.iterdir())


def test_a_file_that_is_no_look_is_named(bpy, tmp_path):
    live = add_map(radius=0)
    before = live.read()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"), copy=True)
    (tmp_path / "junk.blend").write_text("junk")
    for name, cause in ("level", "not a saved look"), ("junk", "not a .blend"), ("gone", "no such"):
        with pytest.raises(RuntimeError, match=f"{name}.blend: .*{cause}"):
            bpy.ops.hex_terrain.open_look(filepath=str(tmp_path / f"{name}.blend"))
    assert live.read() == before


def test_looks_of_one_shape_are_told_apart(bpy, folder):
    ops, workspace = bpy.ops.hex_terrain, bpy.context.workspace
    add_map(radius=0)
    for name in "Autumn", "Winter":
        ops.save_style(name=name)
        assert workspace.hex_terrain_style == name
    add_map(radius=0)
    assert workspace.hex_terrain_style == "Terraced"
    for name in "Winter", "Terraced", "Autumn":
        ops.set_style(style=name)
        assert workspace.hex_terrain_style == name
