"""Reads FBX with ufbx, the library that Godot uses. It runs in a process of its own, as its Python
binding can crash when a scene is freed."""

import gc
import os
import pickle
import subprocess
import sys
from types import SimpleNamespace

import numpy as np

_KEPT = []  # the binding hands out the same wrappers again, even after they were freed


def read_fbx(path):
    """The file's ``unit`` in metres, its ``axes``, and its ``nodes`` by name."""
    return pickle.loads(subprocess.check_output([sys.executable, __file__, path]))


def _kept(wrapper):
    _KEPT.append(wrapper)
    return wrapper


def _corners(attribute):
    if not _kept(attribute).exists:
        return None
    values = np.array([tuple(value) for value in attribute.values])
    return values[list(attribute.indices)].reshape(-1, 3, values.shape[1])


def _node(node):
    matrix, mesh = np.array(node.node_to_world).T, _kept(node.mesh)
    found = SimpleNamespace(
        matrix=matrix,
        local=tuple(map(tuple, node.local_transform)),
        children=[_kept(child).name for child in _kept(node.children)],
        kind=node.attrib_type.name,
        visible=node.visible,
        fields={p.name: p.value_str or p.value_int for p in _kept(_kept(node.props).props)},
        mesh=mesh and mesh.element_id,
    )
    if mesh:
        found.triangles = _corners(mesh.vertex_position) @ matrix[:, :3].T + matrix[:, 3]
        found.normals = _corners(mesh.vertex_normal)
        found.colors = _corners(mesh.vertex_color)
        found.uvs = [_corners(_kept(uv_set).vertex_uv) for uv_set in _kept(mesh.uv_sets)]
        texture = _kept(_kept(mesh.materials[0]).fbx.diffuse_color.texture)
        properties = _kept(_kept(_kept(mesh.materials[0]).props).props)
        found.opacity = next((p.value_vec4.x for p in properties if p.name == "Opacity"), 1)
        found.texture = texture and texture.relative_filename
    return found


if __name__ == "__main__":
    import ufbx

    gc.disable()
    scene = ufbx.load_file(sys.argv[1])
    read = SimpleNamespace(
        unit=scene.settings.unit_meters,
        axes=[axis.name for axis in scene.settings.axes],
        nodes={
            node.name: _node(node) for node in _kept(list(_kept(scene.nodes))) if not node.is_root
        },
    )
    sys.stdout.buffer.write(pickle.dumps(read))
    sys.stdout.flush()
    os._exit(0)
