import numpy as np
import pytest


@pytest.fixture
def crate(bpy):
    """A red cube with one blue face, as the only model of the collection Crates."""
    bpy.ops.mesh.primitive_cube_add()
    item = bpy.context.object
    for color in ((1, 0, 0, 1), (0, 0, 1, 1)):
        item.data.materials.append(bpy.data.materials.new("Paint"))
        item.data.materials[-1].diffuse_color = color
    item.data.polygons[5].material_index = 1
    bpy.data.collections.new("Crates").objects.link(item)
    return item


def color_models(bpy):
    from hex_terrain_addon.model.props.rules import PropRule
    from hex_terrain_addon.scene.live import active_map

    bpy.ops.hex_terrain.new_map(radius=1)
    rules = (PropRule(layer="plants", collection="Crates"),)
    active_map(bpy.context).edit(lambda hex_map: setattr(hex_map, "props", rules))
    bpy.ops.hex_terrain.color_models()


def test_a_models_colours_show_in_solid_view_and_stay_out_of_builds(bpy, crate):
    from hex_terrain_addon.export.meshes.submeshes import submeshes_of

    color_models(bpy)
    colors = [tuple(corner.color) for corner in crate.data.color_attributes.active_color.data]
    assert colors == [(1, 0, 0, 1)] * 20 + [(0, 0, 1, 1)] * 4
    assert all(np.all(submesh.part.colors == 1) for submesh in submeshes_of(crate.data))


def test_a_model_with_colours_of_its_own_is_left_alone(bpy, crate):
    crate.data.color_attributes.new("Mine", "FLOAT_COLOR", "POINT")
    color_models(bpy)
    assert crate.data.color_attributes.keys() == ["Mine"]
    assert tuple(crate.data.color_attributes[0].data[0].color) == (1, 1, 1, 1)


def test_an_objects_colour_is_kept_if_it_was_set_or_a_material_reads_it(bpy, crate):
    from hex_terrain_addon.scene.artwork.solid_colors import color_objects_like_their_materials

    def after(color):
        crate.color = color
        color_objects_like_their_materials(bpy.context.scene)
        return tuple(crate.color)

    assert after((1, 1, 1, 1)) == (1, 0, 0, 1)
    assert after((0, 1, 0, 1)) == (0, 1, 0, 1)
    material = crate.data.materials[1]
    if material.node_tree is None:
        material.use_nodes = True
    material.node_tree.nodes.new("ShaderNodeObjectInfo")
    assert after((1, 1, 1, 1)) == (1, 1, 1, 1)
