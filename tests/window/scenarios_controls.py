"""The controls reach Blender, shown on Blender's own tools."""

import bpy


def test_a_click_a_key_and_undo_reach_the_viewport(ui):
    bpy.ops.mesh.primitive_cube_add(location=(4, 0, 0))
    bpy.context.object.select_set(False)
    bpy.ops.ed.undo_push()
    yield from ui.look(distance=20)
    yield from ui.click(ui.point((4, 0, 0)))
    assert bpy.data.objects["Cube"].select_get()
    yield from ui.key("DEL")
    assert "Cube" not in bpy.data.objects
    yield from ui.key("Z", ctrl=True)
    assert "Cube" in bpy.data.objects


def test_a_screenshot_shows_an_object_where_it_is(ui):
    bpy.ops.mesh.primitive_cube_add(location=(3, 3, 0))
    bpy.context.object.color = (1, 0, 0, 1)
    ui.space.shading.color_type = "OBJECT"
    yield from ui.look(distance=20)
    pixels = yield from ui.screenshot("controls")
    x, y = ui.point((3.5, 3.5, 1))
    red, green, _ = pixels[y, x].tolist()
    assert red > 2 * green
