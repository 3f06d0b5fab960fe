import pytest

from hex_terrain_addon.model.notices import warn
from hex_terrain_addon.operators.reporting import reports_errors
from hex_terrain_addon.scene.live import active_map
from tests.scene.inspection import assert_shows, data_blocks


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"shape": "HEXAGON", "radius": 0}, 1),
        ({"shape": "HEXAGON", "radius": 3}, 37),
        ({"shape": "RECTANGLE", "width": 5, "height": 3, "orientation": "FLAT"}, 15),
        ({"shape": "HEXAGON", "radius": 6, "grow": 40, "seed": 2}, 40),
    ],
)
def test_a_new_map_is_active_and_at_the_cursor(bpy, options, count):
    bpy.context.scene.cursor.location = (1, 2, 3)
    bpy.ops.hex_terrain.new_map(**options)
    live = active_map(bpy.context)
    assert len(live.read()) == count
    assert live.root.hex_terrain.orientation == options.get("orientation", "POINTY")
    assert bpy.context.object == live.root and tuple(live.root.location) == (1, 2, 3)
    assert_shows(live)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"radius": -1}, "0 or more"),
        ({"radius": 2_000_000_000}, "more than the limit"),
        ({"shape": "RECTANGLE", "width": 0}, "at least 1x1"),
        ({"shape": "RECTANGLE", "width": 4001, "height": 4000}, "more than the limit"),
        ({"radius": 1, "grow": 8}, "cannot grow"),
    ],
)
def test_an_absurd_size_is_refused_and_the_scene_is_as_it_was(bpy, options, cause):
    before = data_blocks()
    with pytest.raises(RuntimeError, match=cause) as refusal:
        bpy.ops.hex_terrain.new_map(**options)
    assert "Traceback" not in str(refusal.value) and data_blocks() == before


def test_adding_a_map_leaves_edit_mode(bpy):
    bpy.ops.mesh.primitive_cube_add(enter_editmode=True)
    bpy.ops.hex_terrain.new_map(radius=1)
    assert bpy.data.objects["Cube"].mode == "OBJECT"


def test_with_no_map_operators_say_so(bpy):
    with pytest.raises(RuntimeError, match="no hex map"):
        bpy.ops.hex_terrain.rebuild()
    with pytest.raises(RuntimeError, match="no deleted map"):
        bpy.ops.hex_terrain.recover_map()


def test_notices_become_reports(bpy, capfd):
    class Warns(bpy.types.Operator):
        bl_idname, bl_label = "test.warns", "Warns"

        @reports_errors
        def execute(self, context):
            warn("mind the gap")
            return {"FINISHED"}

    bpy.utils.register_class(Warns)
    try:
        assert bpy.ops.test.warns() == {"FINISHED"}
    finally:
        bpy.utils.unregister_class(Warns)
    assert "Warning: mind the gap" in "".join(capfd.readouterr())


def test_every_operator_and_property_has_a_tooltip(bpy):
    bpy.ops.hex_terrain.new_map(radius=0)
    settings = bpy.context.object.hex_terrain
    operators = [getattr(bpy.ops.hex_terrain, n).get_rna_type() for n in dir(bpy.ops.hex_terrain)]
    assert all(operator.description for operator in operators)
    for struct in (*operators, settings.bl_rna, settings.terrains[0].bl_rna):
        for item in struct.properties:
            assert item.description or item.is_hidden or not item.is_runtime, item.identifier
