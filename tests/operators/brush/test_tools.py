import pytest

from hex_terrain_addon.editing.brush.modes import MODES
from hex_terrain_addon.package import FOLDER

RELEASED_TOOLS = [
    f"hex_terrain.{n}_tool" for n in ("brush", "region", "entity", "path", "tag", "pin")
]


@pytest.fixture
def brush(bpy):
    bpy.ops.hex_terrain.new_map(radius=2)
    take(bpy, "builtin.select_box")
    settings = bpy.context.workspace.hex_terrain_brush
    for key in list(settings.keys()):
        del settings[key]
    return settings


def take(bpy, tool):
    assert bpy.ops.wm.tool_set_by_id(name=tool, space_type="VIEW_3D") == {"FINISHED"}


def in_hand(bpy):
    return bpy.context.workspace.tools.from_space_view3d_mode("OBJECT").idname


@pytest.mark.parametrize("tool", RELEASED_TOOLS)
def test_a_released_tool_is_still_taken_by_its_id(bpy, brush, tool):
    take(bpy, tool)
    assert in_hand(bpy) == tool


def test_each_tool_remembers_its_mode_radius_and_shape(bpy, brush):
    chosen = {"brush": ("SMOOTH", 7, "LINE"), "paint": ("COLOR", 0, "FILL")}
    for name, settings in chosen.items():
        take(bpy, f"hex_terrain.{name}_tool")
        brush.mode, brush.radius, brush.shape = settings
    for name, settings in (chosen | {"build": ("ROAD", 1, "FREE")}).items():
        take(bpy, f"hex_terrain.{name}_tool")
        assert (brush.mode, brush.radius, brush.shape) == settings


def test_a_mode_swaps_one_brush_for_another_but_leaves_other_tools_in_hand(bpy, brush):
    brush.mode = "WALL"
    assert (in_hand(bpy), brush.mode) == ("builtin.select_box", "WALL")
    take(bpy, "hex_terrain.brush_tool")
    brush.mode = "RIVER"
    assert (in_hand(bpy), brush.mode) == ("hex_terrain.water_tool", "RIVER")


@pytest.mark.parametrize(
    ("picker", "choice", "tool", "expected"),
    [
        ("pick_terrain", "Snow", "paint", {"mode": "paint", "terrain": "Snow"}),
        ("palette_row", 1, "paint", {"mode": "paint", "terrain": "Sand"}),
        ("pick_landform", "MESA", "brush", {"mode": "landform", "landform": "mesa"}),
        ("pick_landmark", "MILL", "build", {"mode": "landmark", "landmark": "mill"}),
    ],
)
def test_choosing_a_thing_switches_to_painting_it(bpy, brush, picker, choice, tool, expected):
    from hex_terrain_addon.viewport.tool_settings import current_brush, editable_map

    setattr(brush, picker, choice)
    assert in_hand(bpy) == f"hex_terrain.{tool}_tool" and getattr(brush, picker) == choice
    now = current_brush(bpy.context, editable_map(bpy.context))
    assert {name: getattr(now, name) for name in expected} == expected


def test_a_mode_that_uses_the_terrain_is_kept_when_another_is_chosen(brush):
    brush.mode, brush.pick_terrain = "ADD", "Snow"
    assert (brush.mode, brush.terrain_choice) == ("ADD", "Snow")


def test_an_older_files_mode_and_radius_are_kept(bpy, brush):
    brush["mode"] = brush.bl_rna.properties["mode"].enum_items["RIVER"].value
    brush["radius"] = 9
    assert (brush.mode, brush.radius) == ("RIVER", 9)


def test_a_style_is_chosen_by_its_thumbnail(bpy, brush):
    workspace, settings = bpy.context.workspace, bpy.context.object.hex_terrain
    workspace.hex_terrain_style = "Board Game"
    assert settings.gap > 0 and workspace.hex_terrain_style == "Board Game"
    settings.gap = 0.02
    assert workspace.hex_terrain_style == "Custom Style"


def test_every_mode_has_one_tool_and_every_icon_is_as_its_script_draws_it(bpy):
    from hex_terrain_addon.model.cells.landforms import LANDFORM_NAMES
    from hex_terrain_addon.model.styles import STYLES
    from hex_terrain_addon.viewport.toolbox.jobs import JOBS
    from tools.icons import drawings, figures

    assert sorted(mode for job in JOBS for mode in job.modes) == sorted(MODES)
    assert max(len(job.modes) for job in JOBS) <= 9  # one for each digit
    for folder, names in {
        "modes": MODES,
        "styles": STYLES,
        "landforms": LANDFORM_NAMES[1:],
    }.items():
        assert {path.stem for path in (FOLDER / "icons" / folder).iterdir()} == set(names)
    for name, drawing in drawings.TOOLS.items():
        assert (FOLDER / f"icons/tools/{name}.dat").read_bytes() == figures.toolbar_file(drawing)


def test_the_buttons_of_tools_and_modes_work_in_the_properties_editor(bpy, brush):
    area = next(area for area in bpy.context.screen.areas if area.type == "PROPERTIES")
    with bpy.context.temp_override(area=area):
        bpy.ops.hex_terrain.use_tool(tool="hex_terrain.water_tool")
        bpy.ops.hex_terrain.use_mode(mode="RIVER")
    assert (in_hand(bpy), brush.mode) == ("hex_terrain.water_tool", "RIVER")
