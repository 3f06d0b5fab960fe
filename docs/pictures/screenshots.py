"""Takes the manual's screenshots in a real window.

Run ``python -m docs.pictures.screenshots [NAME ...]`` at the top of the checkout. Blender is
``$HEX_TERRAIN_BLENDER``, else the one on the PATH; it runs this same file for its scenarios.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any


def _smooth_edges() -> None:
    import bpy

    system = bpy.context.preferences.system
    system.viewport_aa, system.use_overlay_smooth_wire = "8", True


def _workspace(ui: Any, hex_map: Any, **settings: Any) -> Iterator:
    import bpy

    from tests.window.scenarios_panels import open_sidebar
    from tests.window.sculpting import start

    bpy.ops.screen.screen_full_area()
    yield from ui.settle()
    yield from start(ui, hex_map, **settings)
    _smooth_edges()
    ui.space.shading.show_cavity = True
    ui.space.overlay.show_cursor = ui.space.overlay.show_text = False
    yield from open_sidebar(ui)


def _island(ui: Any, tool: str, **settings: Any) -> Iterator:
    from hex_terrain_addon import WorldSettings, generate_world, shapes

    island = generate_world(shapes.hexagon(14), WorldSettings(seed=7))
    yield from _workspace(ui, island, tool=tool, **settings)
    yield from ui.look(at=(3.5, -3, 0), distance=50, tilt=45)


def first_map(ui: Any) -> Iterator:
    """The steps of docs/first-map.md."""
    import bpy

    from docs.pictures import tutorial

    _smooth_edges()
    bpy.ops.mesh.primitive_cube_add()  # as in the default scene
    yield from tutorial.play(ui)


def in_use(ui: Any) -> Iterator:
    """For the top of the README."""
    import bpy

    from hex_terrain_addon.operators.worlds.starts import STARTS
    from tests.window.scenarios_panels import open_sidebar
    from tests.window.sculpting import over, set_brush, top_of

    bpy.ops.screen.screen_full_area()
    yield from ui.settle()
    yield from open_sidebar(ui)
    bpy.ops.hex_terrain.generate("INVOKE_DEFAULT", **STARTS["island"].properties)
    bpy.context.workspace.hex_terrain_overlays.show_grid = False
    ui.space.overlay.show_cursor = ui.space.overlay.show_text = ui.space.show_gizmo = False
    ui.space.show_region_hud = False
    set_brush(pick_landform="MOUNTAIN", radius=1)
    yield from ui.look(at=top_of((-4, 9)), distance=29, tilt=54, turn=-22)
    yield from ui.move(*over(ui, (-1, 7)))
    _smooth_edges()
    yield from ui.screenshot("in_use")


def endless(ui: Any) -> Iterator:
    from hex_terrain_addon.generate.endless import WorldSettings, endless_map
    from tests.window.scenarios_panels import open_panel
    from tests.window.scenarios_streaming import loaded

    open_panel("HEX_TERRAIN_PT_big_world")
    yield from _workspace(ui, endless_map(WorldSettings(seed=7)))
    yield from ui.look(distance=95, tilt=62)
    yield from loaded()
    yield from ui.screenshot("endless")


def brush(ui: Any) -> Iterator:
    from hex_terrain_addon.viewport.toolbox.jobs import BRUSH_TOOL
    from tests.window.sculpting import over

    yield from _island(ui, BRUSH_TOOL, radius=3, strength=4, falloff="SMOOTH", mirror_x=True)
    yield from ui.move(*over(ui, (3, 4)))
    yield from ui.screenshot("brush")


def region(ui: Any) -> Iterator:
    import bpy

    from hex_terrain_addon.viewport.tool_settings import REGION_TOOL
    from tests.window.sculpting import over

    yield from _island(ui, REGION_TOOL)
    bpy.context.workspace.hex_terrain_overlays.show_grid = True
    bpy.ops.hex_terrain.stroke(path="3,6 2,1", mode="RIVER")
    yield from ui.drag(*over(ui, (-7, -1), (-7, 2)), steps=1)
    yield from ui.key("C", ctrl=True)
    yield from ui.key("R")
    yield from ui.move(*over(ui, (-6, 8)))
    yield from ui.screenshot("brush_region")


if __name__ == "__main__":
    from PIL import Image

    from docs.pictures import tutorial
    from tests.window.launcher import run_scenarios

    script, blender = Path(__file__).resolve(), os.environ.get("HEX_TERRAIN_BLENDER", "blender")
    script.parents[1].joinpath("first-map.md").write_text(tutorial.page(), encoding="utf-8")
    with TemporaryDirectory() as folder:
        os.environ["HEX_TERRAIN_SCREENSHOTS"] = folder
        names = sys.argv[1:] or ["brush", "region", "first_map", "in_use", "endless"]
        outcomes = run_scenarios(blender, script, names)
        for shot in Path(folder).iterdir():
            Image.open(shot).convert("RGB").save(script.with_name(f"{shot.stem}.jpg"), quality=82)
    sys.exit("\n".join(outcome.problem for outcome in outcomes.values()).strip() or None)
