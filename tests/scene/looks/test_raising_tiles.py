import numpy as np
import pytest

from hex_terrain_addon.scene.live import create_map
from tests.meshing.test_cell_attribute import with_every_part


def lift_by_q(bpy):
    """A node tree that raises every point by a hundred times the q of its cell."""
    tree = bpy.data.node_groups.new("Lift", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    kinds = "NodeGroupInput", "GeometryNodeInputNamedAttribute", "ShaderNodeVectorMath"
    kinds += "ShaderNodeCombineXYZ", "GeometryNodeSetPosition", "NodeGroupOutput"
    start, cell, height, offset, move, end = map(tree.nodes.new, kinds)
    cell.data_type, cell.inputs["Name"].default_value = "FLOAT_VECTOR", "hex_cell"
    height.operation, height.inputs[1].default_value = "DOT_PRODUCT", (100, 0, 0)
    tree.links.new(cell.outputs[0], height.inputs[0])
    tree.links.new(height.outputs["Value"], offset.inputs["Z"])
    tree.links.new(offset.outputs[0], move.inputs["Offset"])
    tree.links.new(start.outputs[0], move.inputs[0])
    tree.links.new(move.outputs[0], end.inputs[0])
    return tree


@pytest.mark.parametrize("style", ["board_game", "landscape"])
def test_one_node_tree_raises_tiles_with_their_rivers_and_trees(bpy, style):
    live = create_map(bpy.context, with_every_part(style))
    bpy.ops.hex_terrain.edit_modifiers()
    bpy.context.object.modifiers.new("Lift", "NODES").node_group = lift_by_q(bpy)
    bpy.ops.hex_terrain.update_look()
    vertices, props = [], []
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        if instance.is_instance:
            props.append(instance.matrix_world.translation[:])
        elif instance.object.type == "MESH":
            vertices += [(instance.matrix_world @ v.co)[:] for v in instance.object.data.vertices]
    for points in np.array(vertices), np.array(props):
        q = live.read().layout.to_axial(points[:, :2])[:, 0]
        assert np.abs(points[:, 2] / 100 - q).max() < 0.9
