import numpy as np
import pytest

from hex_terrain_addon import WorldSettings, generate_world, shapes
from hex_terrain_addon.scene.live import active_map, create_map


def shown(bpy):
    """Each chunk's vertices, materials and mesh name, and the number of props."""
    chunks = {
        chunk.name: (chunk.data.name, [m.name for m in chunk.data.materials], points_of(chunk.data))
        for chunk in active_map(bpy.context).root.children
    }
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    return chunks, sum(instance.is_instance for instance in instances)


def points_of(mesh):
    points = np.empty(3 * len(mesh.vertices), np.float32)
    mesh.vertices.foreach_get("co", points)
    return points.tobytes()


@pytest.fixture
def root(bpy):
    root = create_map(
        bpy.context, generate_world(shapes.rectangle(26, 14), WorldSettings(seed=7))
    ).root
    root.hex_terrain_saving.without_meshes = True
    return root


def test_the_file_is_small_and_opens_as_it_was(bpy, tmp_path, root):
    before, small, whole = shown(bpy), tmp_path / "small.blend", tmp_path / "whole.blend"
    assert before[1] > 0
    bpy.ops.wm.save_as_mainfile(filepath=str(small), compress=False)
    root.hex_terrain_saving.without_meshes = False
    bpy.ops.wm.save_as_mainfile(filepath=str(whole), compress=False)
    assert small.stat().st_size < whole.stat().st_size / 3
    bpy.ops.wm.open_mainfile(filepath=str(small))
    assert shown(bpy) == before
    assert not active_map(bpy.context).lacks_chunks


def test_saving_leaves_the_scene_and_undo_as_they_were(bpy, tmp_path, root):
    bpy.ops.ed.undo_push()
    first = shown(bpy)
    bpy.ops.hex_terrain.brush(cell=(3, 3), mode="RAISE", radius=1)
    root.children[-1].data.vertices[0].co.z += 1  # by hand
    bpy.ops.ed.undo_push()
    second, meshes = shown(bpy), [mesh.session_uid for mesh in bpy.data.meshes]
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "map.blend"))
    with pytest.raises(RuntimeError):
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "no folder" / "map.blend"))
    assert (shown(bpy), [mesh.session_uid for mesh in bpy.data.meshes]) == (second, meshes)
    bpy.ops.ed.undo()
    assert shown(bpy) == first
    bpy.ops.ed.redo()
    assert shown(bpy) == second


@pytest.mark.parametrize("is_linked_first", [False, True])
def test_a_map_from_such_a_file_shows_at_once(bpy, tmp_path, root, is_linked_first):
    before, names = shown(bpy), [{"name": item.name} for item in (root, *root.children)]
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "map.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    bring = bpy.ops.wm.link if is_linked_first else bpy.ops.wm.append
    bring(directory=f"{tmp_path}/map.blend/Object/", files=names)
    if is_linked_first:
        bpy.ops.object.make_local(type="ALL")
    assert shown(bpy) == before


def test_if_its_empty_meshes_are_still_linked_a_rebuild_is_offered(bpy, tmp_path, root):
    names = [{"name": item.name} for item in (root, *root.children)]
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "map.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.wm.link(directory=f"{tmp_path}/map.blend/Object/", files=names)
    bpy.ops.object.make_local(type="SELECT_OBJECT")
    assert active_map(bpy.context).lacks_chunks
    bpy.ops.hex_terrain.rebuild()
    assert all(chunk.data.vertices for chunk in active_map(bpy.context).root.children)
