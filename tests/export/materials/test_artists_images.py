import numpy as np
import pytest
from PIL import Image

from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.model.props.rules import PropRule
from tests.export.fbx_files import read_fbx

TEAL = (20, 140, 130)


def image_of(bpy, folder, kind):
    if kind == "float":
        image = bpy.data.images.new("Bark", 4, 4, float_buffer=True)
        image.pixels = [*(((np.array(TEAL) / 255 + 0.055) / 1.055) ** 2.4), 1] * 16
        return image
    path = folder / ("bark.tga" if kind == "tga" else "bark.png")
    Image.new("RGB", (4, 4), TEAL).save(path)
    image = bpy.data.images.load(str(path))
    if kind == "packed":
        image.pack()
        path.unlink()
    return image


@pytest.mark.parametrize("kind", ["png", "tga", "packed", "float"])
def test_the_images_of_the_artists_models_lie_beside_an_fbx(bpy, tmp_path, sand, kind):
    material, out = bpy.data.materials.new("Bark"), tmp_path / "out"
    if material.node_tree is None:
        material.use_nodes = True
    tree = material.node_tree
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = image = image_of(bpy, tmp_path, kind)
    tree.links.new(node.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    bpy.ops.mesh.primitive_cone_add(vertices=3)
    bpy.ops.object.modifier_add(type="TRIANGULATE")
    bpy.context.object.data.materials.append(material)
    bpy.data.collections.new("Trunks").objects.link(bpy.context.object)
    sand.props = (PropRule("plants", "Trunks"),)
    sand.set((0, 0), plants=100)
    blocks = {block: block.name for block in bpy.data.user_map()}

    out.mkdir()
    build(sand, out / "map.fbx", BuildOptions(preset="unity"))
    texture = read_fbx(out / "map.fbx").nodes["prop_q0_r0_n0"].texture
    assert np.allclose(Image.open(out / texture).convert("RGB").getpixel((1, 1)), TEAL, atol=1)
    assert b"Bark.001" not in (out / "map.fbx").read_bytes()
    assert {block: block.name for block in bpy.data.user_map()} == blocks and node.image == image
