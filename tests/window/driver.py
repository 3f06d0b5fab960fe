"""Runs inside Blender: steps the scenarios named after ``--`` from a timer, then quits."""

import runpy
import sys
import traceback
from pathlib import Path

import bpy


def main():
    sys.stdout.reconfigure(line_buffering=True)
    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
    import hex_terrain_addon
    from tests.window.controls import Controls

    preferences = bpy.context.preferences
    preferences.view.show_splash = False
    preferences.view.show_tooltips = False
    preferences.view.use_save_prompt = False
    preferences.view.smooth_view = 0
    hex_terrain_addon.register()

    script, *names = sys.argv[sys.argv.index("--") + 1 :]
    scenarios = runpy.run_path(script)
    steps = play({name: scenarios[name] for name in names}, Controls)
    bpy.app.timers.register(lambda: next(steps, None), first_interval=0.2, persistent=True)


def play(scenarios, new_controls):
    """Yields the seconds to wait before each next step."""
    for name, scenario in scenarios.items():
        print(f"\nscenario begins: {name}")
        ui = new_controls()
        try:
            bpy.ops.wm.read_homefile(use_empty=True)
            yield 0.05
            yield from in_viewport(ui, ui.reset())
            yield from in_viewport(ui, scenario(ui) or iter(()))
        except Exception:
            traceback.print_exc()
        yield from in_viewport(ui, ui.let_go())
        print("\nscenario ends")
    with bpy.context.temp_override(window=ui.window):
        bpy.ops.wm.quit_blender()


def in_viewport(ui, steps):
    while True:
        # A file browser may have taken the viewport's place.
        shown = any(area.type == "VIEW_3D" for area in ui.window.screen.areas)
        viewport = {"area": ui.area, "region": ui.region} if shown else {}
        with bpy.context.temp_override(window=ui.window, **viewport):
            try:
                seconds = next(steps)
            except StopIteration:
                return
        yield seconds or 0.01


main()
