"""Pictures and built .blend files."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.export.pictures import framing
from hex_terrain_addon.model.colors import parse_color, to_srgb
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.scene.live import active_map
from tests.strategies import seeds

SMALL = BuildOptions(width=64)


def pixels_of(path):
    return np.asarray(Image.open(path), int)


def sandy(pixels):
    return pixels[..., 0] - pixels[..., 2] > 40


@given(seed=seeds, extent=st.tuples(*[st.sampled_from([0.01, 1, 1000])] * 3))
def test_any_points_fit_the_picture_and_reach_its_margin(seed, extent):
    random = np.random.default_rng(seed)
    points = (random.random((30, 3)) + 40) * extent
    view = framing.frame(points, np.linalg.qr(random.normal(size=(3, 3)))[0])
    seen = (points - view.location) @ view.rotation
    assert (seen[:, 2] < 0).all()
    reach = np.abs(seen[:, :2] / -seen[:, 2:] * view.zoom - view.shift).max(axis=0)
    assert (np.array([1, view.shape]) / 2 - reach).min() == pytest.approx(framing.MARGIN)
    assert framing.SHAPES[0] <= view.shape <= framing.SHAPES[1] + 1e-9


@pytest.mark.parametrize(
    ("northward_rise", "options", "degrees"),
    [
        (0, {}, 20),
        (0.2, {}, 20),
        (-0.2, {}, 200),
        (-0.2, {"side": "south"}, 20),
        (-0.2, {"tilt": 0}, 20),
    ],
)
def test_the_camera_goes_round_only_if_the_map_slopes_away(northward_rise, options, degrees):
    ground = np.random.default_rng(0).random((50, 2))
    points = np.column_stack([ground, ground[:, 1] * northward_rise])
    assert framing.camera_turn(points, BuildOptions(**options)) == pytest.approx(
        np.radians(degrees)
    )


@pytest.mark.parametrize(("place", "size"), [(0, 1), (900_000, 1), (0, 0.001), (0, 10_000)])
def test_a_picture_shows_the_whole_map_in_its_palette_color(bpy, tmp_path, place, size):
    hex_map = HexMap(shapes.hexagon(3) + place, Settings(cell_size=size))
    hex_map.set(hex_map.cells(), terrain="Sand")
    build(hex_map, tmp_path / "take #1.png", SMALL)
    pixels = pixels_of(tmp_path / "take #1.png")
    land = sandy(pixels)
    assert pixels.shape[1] == 64 and land.mean() > 0.4
    assert not land[[0, -1]].any() and not land[:, [0, -1]].any()
    expected = 255 * to_srgb(parse_color(hex_map.palette.find("Sand").color))
    assert np.abs(np.median(pixels[land], axis=0) - expected).max() < 8


def test_a_close_up_is_filled_by_its_cells(bpy, tmp_path):
    from hex_terrain_addon.export.pictures import picture

    hex_map, patch = HexMap(shapes.hexagon(8)), shapes.hexagon(2) + np.array([4, -2])
    hex_map.set(patch, terrain="Sand")
    picture.write(hex_map, tmp_path / "near.png", SMALL, close_up=patch)
    pixels = pixels_of(tmp_path / "near.png")
    assert (pixels[..., 0] > 200)[sandy(pixels)].mean() > 0.4


def test_a_blend_holds_only_the_editable_map_lit_and_in_view(bpy, tmp_path, hills):
    from bpy_extras.object_utils import world_to_camera_view

    bpy.ops.mesh.primitive_monkey_add()
    build(hills, tmp_path / "map.blend", BuildOptions(navmesh=True))
    assert [path.name for path in tmp_path.iterdir()] == ["map.blend"]
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "map.blend"))
    scene, live = bpy.context.scene, active_map(bpy.context)
    assert live.read() == hills and "Suzanne" not in bpy.data.objects
    assert bpy.data.objects["Hex Navmesh"] in live.root.children
    assert [light.type for light in bpy.data.lights] == ["SUN"]
    points = [c.matrix_world @ v.co for c in live.root.children for v in c.data.vertices]
    seen = np.array([world_to_camera_view(scene, scene.camera, point) for point in points])[:, :2]
    assert 0 < seen.min() < 0.1 and 0.9 < seen.max() < 1
    (view,) = [area for area in bpy.data.screens["Layout"].areas if area.type == "VIEW_3D"]
    assert view.spaces.active.shading.color_type == "VERTEX"


def test_a_picture_has_room_for_the_whole_of_the_outer_tiles(bpy, tmp_path):
    from docs.pictures.tile_kit import in_tiles

    hex_map = HexMap(shapes.hexagon(1))
    hex_map.set(hex_map.cells(), terrain="Sand")
    build(in_tiles(hex_map), tmp_path / "map.png", SMALL.replace(tilt=0))
    land = sandy(pixels_of(tmp_path / "map.png"))
    assert land.mean() > 0.4 and not land[[0, -1]].any() and not land[:, [0, -1]].any()
