"""Only the chunks near a viewer have meshes, and they are always those of the cells."""

from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pytest

from hex_terrain_addon import files
from hex_terrain_addon.generate.endless import endless_map
from hex_terrain_addon.meshing.streaming.ranges import ChunkSpace
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.scene.chunks.objects import CHUNK_NAME
from hex_terrain_addon.scene.handlers import streaming as stream_handlers
from hex_terrain_addon.scene.live import active_map, create_map
from tests.scene.inspection import (
    assert_shows,
    chunks,
    data_blocks,
    edit,
    reopen,
    save,
    shown,
    values,
)

SETTINGS = Settings(chunk_size=4, segments=1)
SPACE = ChunkSpace.of(SETTINGS)


def streamed(bpy, hex_map=None, **view):
    """A map that follows the scene's camera."""
    camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    bpy.context.scene.collection.objects.link(camera)
    bpy.context.scene.camera = camera
    live = create_map(bpy.context, hex_map or HexMap(shapes.rectangle(36, 36), SETTINGS))
    for name, value in ({"rule": "GRID_3", "viewer": "CAMERA", "mode": "ON"} | view).items():
        setattr(live.root.hex_terrain_streaming, name, value)
    return live


def go(bpy, i, j):
    bpy.context.scene.camera.location = (*SPACE.to_map((i, j)), 10)
    bpy.context.view_layer.update()


def grid(i, j, side=3):
    span = range(-(side // 2), side // 2 + 1)
    return {(i + a, j + b) for a in span for b in span}


def overview(live):
    """(N, 3) points in map space."""
    patches = [item for item in live.root.children if item.name.startswith("Hex Overview")]
    filled = [item for item in patches if item.data.vertices]
    return np.concatenate([values(i.data, "position", "vector", 3) + i.location for i in filled])


@pytest.mark.parametrize("side", [3, 5, 7])
def test_a_grid_has_just_the_chunks_around_its_viewer(bpy, side):
    live = streamed(bpy, rule=f"GRID_{side}")
    go(bpy, 4.5, 4.5)
    assert shown(live) == grid(4, 4, side)


def test_a_view_distance_is_measured_to_each_chunks_bounds(bpy):
    live = streamed(bpy, rule="DISTANCE", distance=1.0)
    go(bpy, 7.5, 7.5)
    assert shown(live) == {(7, 7)}
    go(bpy, 2.95, 3.5)
    assert shown(live) == {(2, 3), (3, 3)}


def test_a_viewer_on_a_border_causes_no_flicker(bpy):
    live = streamed(bpy)
    for i in (3.95, 4.05):
        go(bpy, i, 4.5)
    for i in (3.95, 4.05, 3.9):
        go(bpy, i, 4.5)
        assert shown(live) == grid(3, 4) | grid(4, 4)


def test_a_jump_leaves_no_stray_chunk_and_makes_no_data_block(bpy):
    live = streamed(bpy)
    before = data_blocks()
    for place, expected in [(7.5, grid(7, 7)), (1e7, set()), (1.5, grid(1, 1))]:
        go(bpy, place, place)
        assert shown(live) == expected
    assert data_blocks() == before


def test_any_object_can_be_the_viewer(bpy):
    walker = bpy.data.objects.new("Walker", None)
    bpy.context.scene.collection.objects.link(walker)
    live = streamed(bpy, viewer="OBJECT", object=walker)
    live.root.location.x = 100
    walker.location.xy = SPACE.to_map((6.5, 2.5)) + np.array([100, 0])
    bpy.context.view_layer.update()
    assert shown(live) == grid(6, 2)


def test_a_big_map_streams_by_itself_within_its_budget(bpy):
    live = create_map(bpy.context, HexMap(shapes.rectangle(240, 240)))
    for budget in (1_000_000, 100_000):
        live.root.hex_terrain_streaming.triangles = budget
        triangles = sum(len(chunk.data.polygons) for chunk in chunks(live).values())
        assert budget / 3 < triangles <= budget


def test_turning_streaming_off_shows_every_chunk_and_frees_the_pool(bpy):
    live = streamed(bpy, HexMap(shapes.rectangle(16, 16), SETTINGS))
    live.root.hex_terrain_streaming.mode = "AUTO"
    assert_shows(live)
    left = [mesh for mesh in bpy.data.meshes if CHUNK_NAME.fullmatch(mesh.name)]
    assert len(live.root.children) == len(left) == 16 and live.stream is None


def test_slices_load_ground_from_near_to_far_and_then_props(bpy):
    wooded = HexMap(shapes.rectangle(36, 36), SETTINGS)
    wooded.set(wooded.cells(), plants=100)
    live = streamed(bpy, wooded, viewer="VIEWPORT", overview=False)
    viewport = next(a for a in bpy.context.screen.areas if a.type == "VIEW_3D").spaces[0].region_3d
    viewport.view_perspective, viewport.view_rotation = "PERSP", (1, 0, 0, 0)
    viewport.view_location = (*SPACE.to_map((6.5, 6.5)), 0)
    live.stream.follow(live.root, bpy.context.scene)
    counts = {key: [] for key in grid(6, 6)}
    order = []
    while live.stream.is_loading:
        live.stream.load_slice(live.root, seconds=0)
        for key, chunk in chunks(live).items():
            if key in counts and len(chunk.data.vertices) not in counts[key]:
                counts[key].append(len(chunk.data.vertices))
                order.append(key)
    steps_away = [abs(i - 6) + abs(j - 6) for i, j in order]
    assert steps_away == [0, 1, 1, 1, 1, 2, 2, 2, 2] * 2
    assert all(bare < full for bare, full in counts.values())
    assert shown(live) == grid(6, 6)


def test_loading_waits_for_a_stroke(bpy):
    live = streamed(bpy)
    live.stream.edited_at = float("inf")
    bpy.context.scene.camera.matrix_world.translation = (*SPACE.to_map((6.5, 6.5)), 10)
    before = shown(live)
    stream_handlers.tick()
    assert shown(live) == before
    live.stream.edited_at = 0
    stream_handlers.tick()
    assert shown(live) != before


def test_an_edit_far_from_the_viewer_shows_in_the_overview_and_on_arrival(bpy):
    live = streamed(bpy)
    assert overview(live)[:, 0].max() > 35 * 3**0.5 and overview(live)[:, 2].max() == 0
    bpy.ops.hex_terrain.brush(cell=(15, 30), mode="SET", elevation=10, radius=3)
    assert overview(live)[:, 2].max() == pytest.approx(3)
    go(bpy, 7.5, 7.5)
    assert shown(live) == grid(7, 7)


def test_undo_after_a_journey_leaves_no_stale_chunk(bpy):
    live = streamed(bpy)
    states = []
    for i, cell in [(1, (3, 5)), (6, (13, 25)), (1, (3, 6))]:
        go(bpy, i + 0.5, i + 0.5)
        bpy.ops.hex_terrain.brush(cell=cell, mode="RAISE", radius=1)
        bpy.ops.ed.undo_push()
        states.append((i, live.read()))
    go(bpy, 4.5, 4.5)
    for move, (i, hex_map) in zip("uurr", [states[n] for n in (1, 0, 1, 2)], strict=True):
        (bpy.ops.ed.undo if move == "u" else bpy.ops.ed.redo)()
        go(bpy, i + 0.5, i + 0.5)
        assert live.read() == hex_map and shown(live) == grid(i, i)


def render(bpy, folder, animation=False):
    """Whether the ground fills each picture."""
    scene, settings = bpy.context.scene, bpy.context.scene.render
    settings.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    settings.resolution_x = settings.resolution_y = 8
    folder = mkdtemp(dir=folder)
    settings.film_transparent, settings.filepath = True, f"{folder}/frame"
    bpy.ops.render.render(animation=animation, write_still=True)
    images = [bpy.data.images.load(str(path)) for path in sorted(Path(folder).iterdir())]
    return [min(image.pixels[:][3::4]) == 1 for image in images]


def test_a_render_has_what_its_camera_asks_for_in_every_frame(bpy, tmp_path):
    streamed(bpy, viewer="VIEWPORT", overview=False)
    scene = bpy.context.scene
    for frame, place in ((1, 1.5), (2, 7.5)):
        scene.camera.location = (*SPACE.to_map((place, place)), 10)
        scene.camera.keyframe_insert("location", frame=frame)
    scene.frame_end = 2
    assert render(bpy, tmp_path, animation=True) == [True, True]
    scene.frame_set(1)
    assert render(bpy, tmp_path) == [True]


@pytest.mark.parametrize("kind", ["FULL_COPY", "EMPTY"])
def test_a_map_streams_in_a_copy_of_its_scene_and_as_a_background(bpy, tmp_path, kind):
    streamed(bpy, overview=False)
    first = bpy.context.scene
    bpy.ops.scene.new(type=kind)
    if kind == "EMPTY":
        bpy.context.scene.background_set = first
        bpy.ops.object.camera_add(rotation=(0, 0, 0))
        bpy.context.scene.camera = bpy.context.object
    go(bpy, 7.5, 7.5)
    assert render(bpy, tmp_path) == [True]


def test_a_render_warns_of_a_map_that_cannot_follow_its_viewer(bpy, tmp_path):
    walker = bpy.data.objects.new("Walker", None)
    walker.hide_render = True
    streamed(bpy, viewer="OBJECT", object=walker)
    save(tmp_path / "world.blend")
    with collecting() as notices:
        render(bpy, tmp_path)
        bpy.ops.wm.read_homefile(use_empty=True)
        with bpy.data.libraries.load(str(tmp_path / "world.blend"), link=True) as (found, wanted):
            wanted.objects = found.objects
        for item in wanted.objects:
            bpy.context.scene.collection.objects.link(item)
        bpy.context.scene.camera = bpy.data.objects["Camera"]
        render(bpy, tmp_path)
    hidden, linked = (notice.message for notice in notices)
    assert "Walker is disabled in renders" in hidden and "it is linked" in linked


@pytest.mark.slow
def test_the_overview_takes_up_an_edit_that_live_chunks_hid(bpy):
    live = streamed(bpy, endless_map(settings=SETTINGS), rule="GRID_7")
    go(bpy, 0.5, 0.5)
    bpy.ops.hex_terrain.brush(cell=(0, 0), mode="SET", elevation=200, radius=2)
    go(bpy, 70.5, 0.5)
    assert overview(live)[:, 2].max() == pytest.approx(60)


@pytest.mark.slow
def test_an_endless_map_stores_only_its_edits_and_keeps_them(bpy, tmp_path):
    live = streamed(bpy, endless_map(settings=SETTINGS), overview=False)
    expected = edit(live, hexes.within((5, 5), 1), elevation=30)
    go(bpy, -50_000.5, 20_000.5)
    assert shown(live) == grid(-50_001, 20_000)
    reopen(tmp_path / "world.blend")
    live = active_map(bpy.context)
    go(bpy, 1.5, 1.5)
    assert live.read() == expected == files.load(tmp_path / "world.blend")
    assert list(expected.pages) == [(0, 0)] and shown(live) == grid(1, 1)


@pytest.mark.slow
def test_freezing_makes_an_ordinary_map_and_leaves_the_world(bpy):
    world = streamed(bpy, endless_map(settings=SETTINGS), overview=False)
    before = edit(world, (900, -40), elevation=30)
    bpy.ops.hex_terrain.freeze(cell=(900, -40), width=7, height=5)
    frozen = active_map(bpy.context)
    cells = frozen.read().cells()
    assert len(cells) == 35 and hexes.distance(cells, (900, -40)).max() <= 5
    assert np.array_equal(frozen.read().get(cells, "elevation"), before.get(cells, "elevation"))
    assert_shows(frozen)
    assert world.read() == before


def test_the_operators_make_endless_and_wrapping_maps(bpy):
    bpy.ops.hex_terrain.new_map(width=6, height=3, wrap=True)
    live = active_map(bpy.context)
    for columns in (6, 0, 6):
        assert live.read().settings.wrap_columns == columns
        assert_shows(live)
        bpy.ops.hex_terrain.toggle_wrap()
    bpy.ops.hex_terrain.generate(shape="ENDLESS", seed=3)
    assert active_map(bpy.context).read().endless.seed == 3
