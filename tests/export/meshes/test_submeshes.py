import pytest


@pytest.mark.parametrize("has_uvs", [False, True])
def test_a_modifier_may_show_a_mesh_that_is_being_edited(bpy, has_uvs):
    from hex_terrain_addon.export.meshes.submeshes import evaluated_submeshes

    bpy.ops.mesh.primitive_plane_add()
    host = bpy.context.object
    bpy.ops.mesh.primitive_cube_add(calc_uvs=has_uvs)
    tree = bpy.data.node_groups.new("Cube", "GeometryNodeTree")
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    source = tree.nodes.new("GeometryNodeObjectInfo")
    source.inputs["Object"].default_value = bpy.context.object
    source.inputs["As Instance"].default_value = True
    tree.links.new(source.outputs["Geometry"], tree.nodes.new("NodeGroupOutput").inputs[0])
    host.modifiers.new("Cube", "NODES").node_group = tree
    bpy.ops.object.mode_set(mode="EDIT")
    (cube,) = evaluated_submeshes(host, bpy.context.scene)
    assert (len(cube), len(cube.uvs)) == (12, has_uvs)
