"""Takes the screenshots of docs/brush.md in a real window.

Run ``python -m docs.pictures.brush_screenshots`` at the top of the checkout. Blender is
``$HEX_TERRAIN_BLENDER``, else the one on the PATH; it runs this same file for its scenarios.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def _island(ui: Any, tool: str, **settings: Any) -> Iterator:
    import bpy

    from hex_terrain_addon.generate.settings import WorldSettings
    from hex_terrain_addon.generate.world import generate
    from hex_terrain_addon.model import shapes
    from tests.window.sculpting import start

    bpy.ops.screen.screen_full_area()
    yield from ui.settle()
    yield from start(ui, generate(shapes.hexagon(14), WorldSettings(seed=7)), tool, **settings)
    bpy.context.preferences.system.viewport_aa = "8"
    ui.space.show_region_ui = True
    ui.space.overlay.show_cursor = ui.space.overlay.show_text = False
    yield from ui.look(at=(3.5, -3, 0), distance=50, tilt=45)
    sidebar = next(region for region in ui.area.regions if region.type == "UI")
    sidebar.active_panel_category = "Hex Terrain"


def brush(ui: Any) -> Iterator:
    from hex_terrain_addon.viewport.tool_settings import BRUSH_TOOL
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
    from tests.window.launcher import run_scenarios

    os.environ["HEX_TERRAIN_SCREENSHOTS"] = str(Path(__file__).resolve().parent)
    blender = os.environ.get("HEX_TERRAIN_BLENDER", "blender")
    outcomes = run_scenarios(blender, Path(__file__).resolve(), sys.argv[1:] or ["brush", "region"])
    sys.exit("\n".join(outcome.problem for outcome in outcomes.values()).strip() or None)
