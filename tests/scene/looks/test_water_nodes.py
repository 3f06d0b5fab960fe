"""The materials of living water."""

import numpy as np
from PIL import Image

import hex_terrain_addon as ht
from hex_terrain_addon.model.grid import shapes


def beach(**settings):
    hex_map = ht.HexMap(shapes.hexagon(4), ht.styled(ht.Settings(**settings), "landscape"))
    hex_map.set(hex_map.cells(), elevation=hex_map.cells()[:, 1] < 0, water=1)
    return hex_map


def test_waves_come_nearer_to_the_shore_as_the_frames_pass(bpy, tmp_path):
    from hex_terrain_addon.scene.looks.node_graph import only_shader

    ht.add_to_scene(beach())
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("Light")
    only_shader(scene.world, "ShaderNodeBackground").inputs["Color"].default_value = (1, 1, 1, 1)
    bpy.ops.object.camera_add(location=(0, 0, 9))
    scene.camera = bpy.context.object
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 3
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 8, False
    scene.render.resolution_x = scene.render.resolution_y = 96
    scene.render.filepath = str(tmp_path / "frame.png")

    def foam_at(frame):
        scene.frame_set(frame)
        bpy.ops.render.render(write_still=True)
        return np.asarray(Image.open(tmp_path / "frame.png"), int)[..., 0] > 145

    first, later = foam_at(1), foam_at(13)
    moves = range(-5, 6)  # in pixels to the south; the land is in the north
    misfits = [(np.roll(first, move, axis=0) != later)[31:55].mean() for move in moves]
    assert moves[np.argmin(misfits)] in (-2, -3)  # half a second is 2.6 pixels


def test_a_map_has_one_pair_of_water_materials_which_never_count_as_the_artists(bpy):
    root = ht.add_to_scene(beach())
    count = len(bpy.data.materials)
    ht.write_to_scene(beach(foam_color="#ff0000"))
    assert len(bpy.data.materials) == count and ht.read_from_scene().look.water == ""
    assert root.children[0].material_slots[2].name == "Hex Map Water"
    ht.write_to_scene(beach(living_water="off"))
    assert root.children[0].material_slots[2].name == "Hex Water"
    assert ht.read_from_scene().look.water == ""
