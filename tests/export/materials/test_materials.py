"""Colours in textures, baked materials and lightmap UVs."""

import io

import numpy as np
from PIL import Image

from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.export.materials.color_texture import swatches_for
from hex_terrain_addon.meshing.core.parts import Part
from hex_terrain_addon.model.colors import parse_color, to_linear
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.look import Look
from hex_terrain_addon.scene.chunks.part_materials import material_for
from tests.export.gltf_files import Gltf
from tests.export.lopsided import lopsided, meshed, sampled


def compressed(pixels):
    """After DXT1, which is what Unity and Unreal make of an opaque texture."""
    Image.fromarray(pixels).convert("RGB").save(file := io.BytesIO(), "DDS", pixel_format="DXT1")
    return np.array(Image.open(file).convert("RGBA"))


def test_a_texture_gives_the_vertex_colors_after_compression_and_in_mipmaps(bpy, tmp_path):
    build(lopsided(), tmp_path / "map.glb", BuildOptions(colors="texture"))
    gltf, (_, colors) = Gltf(tmp_path / "map.glb"), meshed(lopsided())["ground_1_0"]
    assert gltf.primitives("ground_1_0")[0]["attributes"].keys() == {
        "POSITION",
        "NORMAL",
        "TEXCOORD_0",
    }
    pixels, uvs = gltf.image("ground_1_0"), gltf.corners("ground_1_0", "TEXCOORD_0")
    middles = sampled(pixels, uvs.mean(axis=1))
    assert np.abs(middles - colors.mean(axis=1)).max() < 0.02
    as_unreal_keeps_them = uvs.astype(np.float16).astype(float)
    assert np.abs(sampled(compressed(pixels), as_unreal_keeps_them) - colors).max() < 0.06
    assert (np.ptp(uvs, axis=1) * len(pixels)).max() <= 1.001  # so the first mipmap is chosen
    for factor in (2, 4):
        mipmap = np.array(Image.fromarray(pixels).reduce(factor))
        seen = sampled(mipmap, uvs.mean(axis=1))
        leeway = np.ptp(colors, axis=1) / 4 + 0.01
        assert (np.abs(seen - colors.mean(axis=1)) <= leeway).all()


def test_water_keeps_its_alpha_and_a_river_its_flow(bpy, tmp_path):
    for colors in ("vertex", "texture"):
        build(lopsided(), tmp_path / f"{colors}.glb", BuildOptions(colors=colors))
    plain, textured = Gltf(tmp_path / "vertex.glb"), Gltf(tmp_path / "texture.glb")
    seen = sampled(textured.image("water_1_0"), textured.corners("water_1_0", "TEXCOORD_0"))
    assert np.allclose(seen, plain.corners("water_1_0", "COLOR_0"), atol=0.006)
    assert seen[..., 3].min() < 0.95
    flow = plain.corners("river_0_0", "TEXCOORD_0")
    assert np.array_equal(textured.corners("river_0_0", "TEXCOORD_1"), flow)


def test_more_colors_than_one_image_holds_go_to_several():
    colors = np.random.default_rng(1).random((3 * 17_000, 4), np.float32)
    part = Part(colors[:, :3], np.arange(len(colors), dtype=np.int32).reshape(-1, 3), colors)
    swatches = swatches_for([part])
    assert [page.shape for page in swatches.pages] == [(1024, 1024, 4)] * 2
    for number, page in enumerate(swatches.pages):
        chosen = swatches.page_numbers[0] == number
        seen = sampled(page, swatches.uvs[0][chosen].astype(float))
        assert np.allclose(seen, colors.reshape(-1, 3, 4)[chosen], atol=0.006)


def paint_by_position(material):
    """Red east of the origin and blue west of it: nothing that a file format can say."""
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    place, axes = nodes.new("ShaderNodeNewGeometry"), nodes.new("ShaderNodeSeparateXYZ")
    east, mix = nodes.new("ShaderNodeMath"), nodes.new("ShaderNodeMixRGB")
    east.operation, east.inputs[1].default_value = "GREATER_THAN", 0
    mix.inputs[1].default_value, mix.inputs[2].default_value = (0, 0, 0.5, 1), (0.2, 0, 0, 1)
    link(place.outputs["Position"], axes.inputs[0])
    link(axes.outputs["X"], east.inputs[0])
    link(east.outputs[0], mix.inputs[0])
    link(mix.outputs[0], nodes["Principled BSDF"].inputs["Base Color"])


def test_a_material_that_no_engine_could_show_is_baked_at_every_level(bpy, tmp_path, sand):
    paint_by_position(material_for("ground"))
    blocks = set(bpy.data.user_map())
    build(sand, tmp_path / "map.glb", BuildOptions(bake_detail=8, lods=1))
    assert set(bpy.data.user_map()) == blocks
    gltf = Gltf(tmp_path / "map.glb")
    for name in ("ground_-1_0", "ground_0_0", "ground_0_0_LOD1", "ground_-1_0_LOD1"):
        x = gltf.triangles(name).mean(axis=1)[:, 0]
        seen = sampled(gltf.image(name), gltf.corners(name, "TEXCOORD_0").mean(axis=1))
        wanted = np.where(x[:, None] > 0, (0.2, 0, 0, 1), (0, 0, 0.5, 1))
        assert np.allclose(seen[np.abs(x) > 0.5], wanted[np.abs(x) > 0.5], atol=0.01)
        assert "COLOR_0" not in gltf.primitives(name)[0]["attributes"]
    assert "COLOR_0" in gltf.primitives("skirt_0_0")[0]["attributes"]


def test_grid_lines_are_baked_over_the_palettes_colors(bpy, tmp_path, sand):
    sand.settings = sand.settings.replace(grid_opacity=1, grid_width=0.2, grid_color="#000000")
    build(sand, tmp_path / "map.glb", BuildOptions(bake_detail=24))
    gltf = Gltf(tmp_path / "map.glb")
    seen = sampled(gltf.image("ground_0_0"), gltf.corners("ground_0_0", "TEXCOORD_0").mean(axis=1))
    wanted = to_linear(parse_color(sand.palette.find("Sand").color))
    assert np.isclose(seen, wanted, atol=0.02).all(axis=1).mean() > 0.3
    assert (seen[:, 0] < 0.1).mean() > 0.1


def test_the_artists_material_and_modifiers_are_exported(bpy, tmp_path, sand):
    material = bpy.data.materials.new("Chalk")
    holder = bpy.data.objects.new("Holder", bpy.data.meshes.new("Holder"))
    array = holder.modifiers.new("Array", "ARRAY")
    array.relative_offset_displace = (0, 0, 2)
    sand.look = Look(ground="Chalk", modifiers="Holder")
    build(sand, tmp_path / "map.glb", BuildOptions(lods=1))
    gltf, (triangles, _) = Gltf(tmp_path / "map.glb"), meshed(sand)["ground_0_0"]
    (primitive,) = gltf.primitives("ground_0_0")
    assert gltf.json["materials"][primitive["material"]]["name"] == material.name
    assert "COLOR_0" not in primitive["attributes"]
    assert np.array_equal(gltf.triangles("ground_0_0")[: len(triangles)], triangles)
    assert len(gltf.triangles("ground_0_0")) == 2 * len(triangles)


def test_lightmap_uvs_are_the_second_set_and_do_not_overlap(bpy, tmp_path):
    hex_map = lopsided()
    hex_map.remove(shapes.rectangle(5, 10))
    build(hex_map, tmp_path / "map.glb", BuildOptions(lightmap_uvs=True))
    gltf = Gltf(tmp_path / "map.glb")
    for name in ("ground_1_0", "wall_1_0", "skirt_0_0"):
        uvs = gltf.corners(name, "TEXCOORD_1").astype(float)
        assert uvs.min() >= 0 and uvs.max() <= 1
        points = np.random.default_rng(1).random((1500, 1, 1, 2))
        (ax, ay), (bx, by) = (np.moveaxis(u - points, -1, 0) for u in (uvs, np.roll(uvs, 1, 1)))
        sides = ax * by - ay * bx
        covers = ((sides > 0).all(axis=2) | (sides < 0).all(axis=2)).sum(axis=1)
        assert (covers > 1).mean() < 0.005 and (covers == 1).mean() > 0.15


def test_a_landscapes_chunk_has_one_picture_for_all_its_levels(bpy, tmp_path, sand):
    sand.settings = sand.settings.replace(surface="landscape")
    sand.set((1, 1), terrain="Grass")
    for colors in ("vertex", "texture"):
        build(sand, tmp_path / f"{colors}.glb", BuildOptions(colors=colors, lods=1))
    plain, gltf = Gltf(tmp_path / "vertex.glb"), Gltf(tmp_path / "texture.glb")
    materials = [
        gltf.primitives(name)[0]["material"]
        for name in ("ground_0_0", "ground_0_0_LOD1", "ground_-1_0")
    ]
    assert materials[0] == materials[1] != materials[2]
    seen = sampled(gltf.image("ground_0_0"), gltf.corners("ground_0_0", "TEXCOORD_0").mean(axis=1))
    wanted = plain.corners("ground_0_0", "COLOR_0").mean(axis=1)
    assert np.percentile(np.abs(seen[:, :3] - wanted[:, :3]), 95) < 0.03
