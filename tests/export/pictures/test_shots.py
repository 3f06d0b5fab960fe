"""The views that fill the frame, as pictures and in the artist's scene."""

import numpy as np
import pytest
from PIL import Image

import hex_terrain_addon as ht
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings


def island(place=0, **settings):
    hex_map = HexMap(shapes.hexagon(6) + place, Settings(**settings))
    hex_map.set(hex_map.cells(), elevation=-3, water=1, terrain="Sand")
    hex_map.set(shapes.hexagon(4) + place, elevation=1)
    return hex_map


def rendered(hex_map, folder, **options):
    ht.build(hex_map, folder / "map.png", width=64, samples=2, **options)
    return np.asarray(Image.open(folder / "map.png"), int)


@pytest.mark.parametrize(("place", "size"), [(0, 1), (900_000, 0.01)])
def test_a_hero_view_has_land_from_side_to_side_and_sea_up_to_a_sky(bpy, tmp_path, place, size):
    pixels = rendered(island(place, cell_size=size), tmp_path, view="hero")
    redness = pixels[..., 0] - pixels[..., 2]
    assert pixels.shape[:2] == (36, 64)
    assert (redness > 30).any(axis=0).mean() > 0.7
    assert (redness[-6:, 0] < -40).all() and (redness[8, 0] < -40)
    assert pixels[3].mean() > pixels[8, 0].mean() + 30


def test_evening_is_warm_and_night_is_dark(bpy, tmp_path):
    noon, evening, night = (
        rendered(island(), tmp_path, view="close_up", focus="0,0", time=time).mean(axis=(0, 1))
        for time in ("noon", "evening", "night")
    )
    assert evening[0] / evening[1] > noon[0] / noon[1] + 0.05 and night.sum() < 0.6 * noon.sum()


def test_the_focus_goes_to_the_town_unless_a_cell_is_named(bpy):
    from hex_terrain_addon.export.pictures.views import focus_of

    hex_map = island()
    hex_map.set([(2, -3)], buildings=80)
    assert focus_of(hex_map, "").tolist() == [2, -3]
    assert focus_of(hex_map, "-1, 2").tolist() == [-1, 2]


@pytest.mark.parametrize("focus", ["here", "1", "1,2,3", "40,0", "99999999999,0"])
def test_a_bad_focus_is_refused(bpy, tmp_path, focus):
    with pytest.raises(HexTerrainError, match="focus"):
        ht.build(island(), tmp_path / "map.png", view="diorama", focus=focus)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("cells", [shapes.hexagon(0), shapes.hexagon(4), hexes.ring((0, 0), 3)])
def test_the_sea_surrounds_any_outline_and_faces_up(bpy, cells):
    from hex_terrain_addon.export.pictures import shots

    shots.set_up(bpy.context.scene, HexMap(cells), BuildOptions(view="hero"), None, np.zeros(3))
    sea = bpy.data.objects["Sea"]
    assert all(face.normal.z > 0.99 for face in sea.data.polygons)
    for cell in shapes.hexagon(5):
        is_inland = HexMap(cells).contains(hexes.within(cell, 1)).all()
        if HexMap(cells).contains([cell])[0] and not is_inland:
            continue  # the sea ends under the middle of a cell at the rim
        x, y = Settings().layout.to_world(cell) - sea.location[:2] + (0.013, 0.007)
        if y < 0 < x:  # on the camera's side, where there is no horizon
            assert sea.ray_cast((x, y, 9), (0, 0, -1))[0] != is_inland


def test_the_button_replaces_its_last_shot_and_keeps_the_artists_world(bpy):
    from bpy_extras.object_utils import world_to_camera_view

    scene, root = bpy.context.scene, ht.add_to_scene(island())
    scene.world = own = bpy.data.worlds.new("Mine")
    root.location, root.rotation_euler.z, root.scale = (40, 3, 5), 1, (3, 3, 3)
    bpy.context.view_layer.update()
    bpy.ops.hex_terrain.set_up_shot()
    counts = [len(kind) for kind in (bpy.data.objects, bpy.data.worlds, bpy.data.meshes)]
    bpy.ops.hex_terrain.set_up_shot(view="DIORAMA", time="NIGHT", focus="0,0")
    assert counts == [len(kind) for kind in (bpy.data.objects, bpy.data.worlds, bpy.data.meshes)]
    assert own.use_fake_user and scene.world != own and scene.camera.name == "Hex Camera"
    bpy.context.view_layer.update()
    seen = world_to_camera_view(scene, scene.camera, root.location)
    assert seen[:2] == pytest.approx((0.5, 0.5), abs=0.05)
    assert seen.z == pytest.approx(scene.camera.data.dof.focus_distance, rel=0.05)
