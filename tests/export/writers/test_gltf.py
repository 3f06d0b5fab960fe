"""Blender's glTF exporter is asked to share accessors only where that leaves the file the same."""

import pytest

from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.export.temporary_scene import run_operator
from hex_terrain_addon.export.writers import gltf


@pytest.mark.parametrize("props", ["list", "merged"])
def test_a_file_is_the_same_as_with_no_shared_accessors(bpy, tmp_path, hills, monkeypatch, props):
    def unshared(operator, **properties):
        run_operator(operator, **properties | {"export_shared_accessors": False})

    path, options = tmp_path / "map.glb", BuildOptions(props=props)
    build(hills, path, options)
    written = path.read_bytes()
    monkeypatch.setattr(gltf, "run_operator", unshared)
    build(hills, path, options)
    assert path.read_bytes() == written


def test_a_second_material_or_a_udim_image_rules_out_sharing(bpy):
    bpy.ops.mesh.primitive_cube_add()
    materials = bpy.context.object.data.materials
    materials.append(bpy.data.materials.new("Stone"))
    assert gltf._is_each_mesh_one_primitive()
    image = bpy.data.images.new("Tiles", 4, 4, tiled=True)
    assert not gltf._is_each_mesh_one_primitive()
    bpy.data.images.remove(image)
    materials.append(bpy.data.materials.new("Moss"))
    assert not gltf._is_each_mesh_one_primitive()
