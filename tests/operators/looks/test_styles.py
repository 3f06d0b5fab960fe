"""Built-in and saved styles."""

import pytest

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
