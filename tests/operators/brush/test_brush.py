import re
from pathlib import Path

import pytest

from hex_terrain_addon.editing.brush.modes import MODES
from hex_terrain_addon.editing.brush.stroke import apply_brush
from hex_terrain_addon.model.grid import hexes


@pytest.fixture
def ops(bpy):
    bpy.ops.hex_terrain.new_map(shape="HEXAGON", radius=4)
    return bpy.ops.hex_terrain


@pytest.fixture
def stored(bpy):
    from hex_terrain_addon.scene.live import active_map

    return lambda: active_map(bpy.context).read()


def test_a_dab_ignores_the_tool_and_earlier_calls(bpy, ops, stored):
    tool = bpy.context.workspace.hex_terrain_brush
    tool.mode, tool.strength, tool.mirror_x = "ERASE", 5, True
    ops.brush(cell=(0, 0), mode="SET", elevation=2, radius=3, scatter=50, folds="SIX")
    before = stored()
    assert ops.brush(cell=(1, 0)) == {"FINISHED"}
    assert stored().changes_since(before).cells.tolist() == [[1, 0]]
    assert stored().get((1, 0), "elevation") == before.get((1, 0), "elevation") + 1


def test_every_mode_does_what_the_python_call_does(ops, stored):
    ops.add_layer(name="fence", kind="BOOLEAN", on="EDGES")
    for mode in MODES:
        wanted, layer = stored(), "fence" if "value" in MODES[mode].options else "plants"
        apply_brush(wanted, (1, -1), mode=mode, radius=1, layer=layer, elevation=-2, terrain="Sand")
        ops.brush(
            cell=(1, -1), mode=mode.upper(), radius=1, layer=layer, elevation=-2, terrain="Sand"
        )
        assert stored() == wanted, mode


@pytest.mark.parametrize("path", ["-2,0 2,0 2,-2", str([(-2, 0), (2, 0), (2, -2)])])
def test_a_stroke_follows_a_path(ops, stored, path):
    wanted = stored()
    apply_brush(wanted, [(-2, 0), (2, 0), (2, -2)], mode="road")
    ops.stroke(path=path, mode="ROAD")
    assert stored() == wanted


def test_bad_calls_are_refused_with_the_cause(ops, stored):
    before = stored()
    for call, settings, cause in [
        (ops.brush, {"radius": -1}, "radius must be from 0 to 256"),
        (ops.brush, {"radius": 257}, "radius must be from 0 to 256"),
        (ops.brush, {"mode": "SET", "elevation": 10**6}, "elevation must be from"),
        (ops.brush, {"mode": "PAINT", "terrain": "Lava"}, "no terrain 'Lava'"),
        (ops.stroke, {"path": "1,2 3"}, "q,r pairs"),
        (ops.stroke, {"path": "1.5,2"}, "q,r pairs"),
        (ops.copy_cells, {}, "no cells to copy"),
        (ops.resize_map, {"around": -9}, "no cells"),
        (ops.sea_level, {"level": 10**6}, "whole number from"),
    ]:
        with pytest.raises(RuntimeError, match=cause):
            call(**settings)
    assert stored() == before


def test_cells_are_copied_from_one_map_and_stamped_on_another(ops, stored):
    ops.stroke(path="0,0 2,0", mode="PAINT", terrain="Snow")
    ops.select_cells(path="0,0", shape="FILL")
    ops.select_cells(path="4,0", action="ADD")
    ops.select_cells(path="4,0", action="SUBTRACT")
    ops.copy_cells()
    ops.new_map(shape="HEXAGON", radius=2)
    ops.stamp(cell=(0, 0), turns=2)
    assert stored().cells_with("Snow").tolist() == hexes.line((0, -1), (0, 1)).tolist()


def test_the_map_grows_and_its_sea_comes_and_goes(ops, stored):
    ops.resize_map(around=1)
    dry = stored()
    assert len(dry) == 91
    ops.sea_level(level=2)
    assert set(stored().get(dry.cells(), "water")) == {2}
    ops.sea_level(drain=True)
    assert stored() == dry


def test_the_tool_paints_the_palettes_selection_and_forgets_a_missing_mask(bpy, ops):
    from hex_terrain_addon.scene.live import active_map
    from hex_terrain_addon.viewport.tool_settings import current_brush

    live, tool = active_map(bpy.context), bpy.context.workspace.hex_terrain_brush
    tool.terrain_choice, tool.mask_choice, tool.layer_choice = "Mud", "Snow", "farms"
    assert live.active_terrain.name == "Mud"
    brush = current_brush(bpy.context, live)
    assert (brush.terrain, brush.mask_terrain, brush.layer) == ("Mud", "Snow", "farms")
    hex_map = live.read()
    hex_map.palette = hex_map.palette.without("Snow")
    live.write(hex_map)
    assert current_brush(bpy.context, live).mask_terrain == ""


def test_every_mode_has_an_icon_of_blenders(bpy):
    icons = bpy.types.UILayout.bl_rna.functions["label"].parameters["icon"].enum_items.keys()
    assert {mode.icon for mode in MODES.values()} <= set(icons)


def test_the_scripts_in_the_manual_run(bpy, stored):
    manual = (Path(__file__).parents[3] / "docs" / "brush.md").read_text(encoding="utf-8")
    with_blender, without = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    exec(with_blender, {})
    exec(without, names := {})
    for hex_map in stored(), names["hex_map"]:
        assert hex_map.get(hex_map.cells(), "river").any()


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        ({"mode": "SET", "terrain": "Sand"}, "ignores terrain, unless also_terrain is on"),
        ({"mode": "RAISE", "elevation": 3}, "ignores elevation"),
        ({"mode": "ROAD", "radius": 2}, "ignores radius"),
        ({"cell": (40, 0)}, "(40, 0) is not on the map"),
        ({"mode": "SET", "terrain": "Sand", "also_terrain": True}, None),
        ({"mode": "ADD", "cell": (40, 0), "elevation": 2}, None),
    ],
)
def test_an_argument_with_no_effect_gives_a_warning(ops, capfd, arguments, warning):
    ops.brush(**arguments)
    said = "".join(capfd.readouterr())
    assert warning in said if warning else "Warning" not in said


def test_a_width_and_a_height_make_a_rectangle(ops, stored):
    ops.new_map(width=3, height=2)
    assert len(stored()) == 6
    with pytest.raises(RuntimeError, match="name the shape"):
        ops.new_map(width=3, radius=2)


def test_each_mode_is_saved_under_a_number_of_its_own(bpy):
    items = bpy.context.workspace.hex_terrain_brush.bl_rna.properties["mode"].enum_items
    assert len({item.value for item in items}) == len(MODES)
