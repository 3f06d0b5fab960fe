"""Entities under the pointer and Blender's own keys."""

import bpy

from hex_terrain_addon.editing.entities.queries import entity_cells
from hex_terrain_addon.model.surface import top_heights
from hex_terrain_addon.scene.live import create_map
from hex_terrain_addon.viewport.tool_settings import ENTITY_TOOL
from hex_terrain_addon.viewport.toolbox.jobs import BRUSH_TOOL
from tests.entity_level import small_level
from tests.window.scenarios_panels import open_sidebar


def over(ui, live, cell):
    hex_map = live.read()
    return ui.point((*hex_map.layout.to_world(cell), top_heights(hex_map, cell).item()))


def cells_by_id(live):
    hex_map = live.read()
    return dict(zip([e.id for e in hex_map.entities], entity_cells(hex_map).tolist(), strict=True))


def depth(panel):
    parent = getattr(panel, "bl_parent_id", "")
    return 1 + depth(getattr(bpy.types, parent)) if parent else 0


def show_only(*names):
    """Open these panels, and close the add-on's others."""
    panels = [getattr(bpy.types, name) for name in dir(bpy.types) if "HEX_TERRAIN_PT" in name]
    panels.sort(key=depth)
    for panel in reversed(panels):
        bpy.utils.unregister_class(panel)
    for panel in panels:
        panel.bl_options = set() if panel.__name__ in names else {"DEFAULT_CLOSED"}
        bpy.utils.register_class(panel)


def test_an_entity_is_placed_dragged_duplicated_sculpted_under_and_undone(ui):
    live = create_map(bpy.context, small_level())
    bpy.ops.hex_terrain.brush(cell=(0, -2), mode="SET", elevation=2, radius=1)
    bpy.ops.ed.undo_push()
    start = live.read()
    yield from ui.look(distance=16)
    bpy.ops.wm.tool_set_by_id(name=ENTITY_TOOL)
    bpy.context.workspace.hex_terrain_entity.type = "landmark"
    yield from ui.click(over(ui, live, (0, 2)))
    assert cells_by_id(live)[4] == [0, 2]
    yield from ui.drag(over(ui, live, (0, 2)), over(ui, live, (0, -2)))
    assert cells_by_id(live)[4] == [0, -2]
    landmark, height = bpy.context.object, top_heights(live.read(), (0, -2))
    assert abs(landmark.location.z - height) < 1e-4

    yield from ui.key("D", shift=True)
    yield from ui.key("RET")
    assert live.roster.entity_of(landmark).id == 4
    assert live.roster.entity_of(bpy.context.object).id == 5

    bpy.ops.wm.tool_set_by_id(name=BRUSH_TOOL)
    spawn = bpy.data.objects["spawn"]
    rest = spawn.location.z
    yield from ui.drag(over(ui, live, (0, 0)), over(ui, live, (0, 1)), release=False)
    assert spawn.location.z > rest
    yield from ui.key("ESC")
    yield from ui.release()
    assert spawn.location.z == rest
    for _ in range(3):
        yield from ui.key("Z", ctrl=True)
    assert live.read() == start
    for _ in range(3):
        yield from ui.key("Z", ctrl=True, shift=True)
    assert list(cells_by_id(live)) == [1, 2, 3, 4, 5]


def test_the_panels_draw_and_a_dialog_edits_the_catalog(ui):
    live, ops = create_map(bpy.context, small_level()), bpy.ops.hex_terrain
    bpy.ops.mesh.primitive_monkey_add(size=0.8, location=(40, 0, 0))
    ops.edit_table_row(type="monster", table_id=7, name="Ape", model="Suzanne")
    bpy.ops.mesh.primitive_torus_add(location=(2.6, -1.5, 0.2), major_radius=0.7)
    ops.flag_obstacle()
    ops.add_entity(type="trigger", cell=(0, -1), rotation=(0, 0, 20))
    ops.add_entity(type="landmark", cell=(2, -2))
    ops.add_entity(type="door", cell=(-1, 2), name="North Gate", function_name="open_gate")
    show_only(*(f"HEX_TERRAIN_PT_{name}" for name in ("game", "entities", "catalog", "components")))
    yield from open_sidebar(ui)
    bpy.ops.wm.tool_set_by_id(name=ENTITY_TOOL)
    yield from ui.look(distance=15)
    yield from ui.screenshot("entities")

    bpy.context.view_layer.objects.active = live.root
    bpy.context.workspace.hex_terrain_entity.type = "monster"
    ops.edit_field("INVOKE_DEFAULT", True, component="door", old="key", remove=True)
    assert len(live.read().catalog.component("door").fields) == 1
    ops.edit_table_row("INVOKE_DEFAULT", True, type="monster")
    yield from ui.screenshot("entity_row")
    yield from ui.key("RET")
    assert [row.table_id for row in live.read().catalog.find("monster").rows] == [7, 8]
