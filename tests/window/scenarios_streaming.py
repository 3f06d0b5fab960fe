"""Flying over, painting and rendering worlds that are too big to mesh."""

import os
import random
import tempfile
from pathlib import Path

import bpy
import numpy as np

from hex_terrain_addon.generate.endless import endless_map
from hex_terrain_addon.generate.world import WorldSettings, generate
from hex_terrain_addon.meshing.streaming.ranges import ChunkSpace
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.scene.live import active_map
from tests.scene.inspection import shown
from tests.window.sculpting import start, stored

STEPS = int(os.environ.get("HEX_TERRAIN_FLIGHT_STEPS", 30))
UNDOS = 25  # Blender keeps a few more steps


def live():
    return active_map(bpy.context)


def loaded():
    yield 0.3
    while live().stream.is_loading:
        yield 0.1


def chunk_at(point):
    return tuple(int(n // 1) for n in ChunkSpace.of(stored().settings).from_map(*point[:2]))


def test_a_big_map_shows_whole_from_afar_and_in_detail_nearby(ui):
    world = generate(shapes.rectangle(400, 300), WorldSettings(preset="continents", seed=4))
    yield from start(ui, world)
    ui.space.show_region_ui = True
    middle = (*world.layout.to_world(world.layout.from_offset((200, 150))), 0)
    for name, distance, tilt in (("far", 900, 30), ("near", 110, 62)):
        yield from ui.look(middle, distance, tilt)
        yield from loaded()
        assert chunk_at(middle) in shown(live())
        yield from ui.screenshot(f"big_{name}")


def test_flying_painting_and_undoing_at_random_leaves_no_stale_chunk(ui):
    chance = random.Random(9)
    yield from start(ui, endless_map(WorldSettings(seed=2, preset="highlands")), radius=2)
    live().root.hex_terrain_streaming.rule = "GRID_3"
    bpy.ops.ed.undo_push(message="Grid")
    history, now, at = [stored()], 0, np.zeros(3)
    for _ in range(STEPS):
        action = chance.choice(["fly", "fly", "jump", "paint", "paint", "undo", "undo", "redo"])
        if action in ("fly", "jump"):
            at[:2] += [chance.uniform(-1, 1) * (40 if action == "fly" else 3000) for _ in "xy"]
            yield from ui.look(at, distance=40, tilt=30)
            yield chance.choice([0.01, 0.15, 0.4])  # so that the next step may cut loading short
        elif action == "paint":
            yield from ui.drag(ui.centre, np.add(ui.centre, (120, 40)).tolist(), steps=2)
            assert stored() != history[now]
            history[now + 1 :], now = [stored()], now + 1
        elif (target := now + (1 if action == "redo" else -1)) in range(len(history))[-UNDOS:]:
            yield from ui.key("Z", ctrl=True, shift=action == "redo")
            now = target
        assert stored() == history[now]
        if chance.random() < 0.3:
            yield from loaded()
            assert 9 <= len(shown(live())) <= 16
    yield from ui.look(at, distance=70, tilt=60)
    yield from loaded()
    assert shown(live())
    yield from ui.screenshot("endless_flight")


def test_a_rendered_flight_has_ground_in_every_frame(ui):
    yield from start(ui, endless_map(WorldSettings(seed=2)))
    view, scene = live().root.hex_terrain_streaming, bpy.context.scene
    view.rule, view.overview = "GRID_3", False
    bpy.ops.object.camera_add(rotation=(0, 0, 0))
    scene.camera, scene.frame_end, render = bpy.context.object, 3, scene.render
    for frame in (1, 2, 3):
        scene.camera.location = 700 * frame, 0, 25
        scene.camera.keyframe_insert("location", frame=frame)
    render.engine, render.film_transparent = "BLENDER_WORKBENCH", True
    render.resolution_x = render.resolution_y = 64
    bpy.context.preferences.view.render_display_type = "NONE"
    with tempfile.TemporaryDirectory() as folder:
        render.filepath = f"{folder}/#"
        bpy.ops.render.render("INVOKE_DEFAULT", animation=True)
        while bpy.app.is_job_running("RENDER") or not Path(folder, "3.png").exists():
            yield 0.2
        for frame in (1, 2, 3):
            assert min(bpy.data.images.load(f"{folder}/{frame}.png").pixels[:][3::4]) == 1, frame
    yield from loaded()
    assert chunk_at((0, 0)) in shown(live())  # back with the viewport
