import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.export.chunked.input_hashes import chunk_hash, shared_hash
from hex_terrain_addon.export.contents.data_file import cells_to_plain
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.export.presets import PRESETS
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk, mesh_collider, mesh_navmesh
from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from tests.strategies import scribble

OPTIONS = BuildOptions(per_chunk=True, navmesh=True)
EDITS = (
    lambda m, cell: m.set(cell, elevation=3),
    lambda m, cell: m.set(cell, terrain="Sand"),
    lambda m, cell: m.set(cell, road=63),
    lambda m, cell: m.set(cell, river=9),
    lambda m, cell: m.set(cell, walkable=False),
    lambda m, cell: m.set(cell, gold=7),
    lambda m, cell: m.remove(cell),
    lambda m, cell: add_entity(m, "obstacle", cell, size=(5, 5, 1)),
)


def output_of(hex_map, key):
    window = Window(hex_map, key)
    meshes = mesh_chunk(window), mesh_collider(window), mesh_navmesh(hex_map, key)
    parts = [part for mesh in meshes for part in mesh.parts.values()]
    arrays = [a.tobytes() for p in parts for a in (p.positions, p.triangles, p.colors)]
    return arrays, cells_to_plain(hex_map, window.cells[window.own], PRESETS["web"].engine)


@pytest.mark.slow
@settings(max_examples=30)
@given(st.integers(0, 99), st.sampled_from(EDITS), st.integers(1, 5), st.integers(0, 3))
def test_a_chunk_whose_hash_stays_has_the_same_meshes_and_data(seed, edit, q, r):
    before = HexMap(shapes.rectangle(9, 4), Settings(chunk_size=4))
    scribble(before, before.cells(), np.random.default_rng(seed))
    before.add((q, r))
    before.add_layer(Layer("gold", "integer"))
    after = before.copy()
    edit(after, (q, r))
    for key in chunks_of(after):
        if chunk_hash(before, key, OPTIONS, "", []) == chunk_hash(after, key, OPTIONS, "", []):
            assert output_of(before, key) == output_of(after, key)


def test_settings_options_and_versions_count_but_jobs_and_regions_do_not(sand):
    usual, rough = shared_hash(sand, OPTIONS, "4.5"), sand.copy()
    rough.settings = sand.settings.replace(seed=99)
    assert shared_hash(sand, OPTIONS.replace(jobs=3, region="0,0"), "4.5") == usual
    assert shared_hash(sand, OPTIONS.replace(collider=True), "4.5") != usual
    assert usual not in (shared_hash(rough, OPTIONS, "4.5"), shared_hash(sand, OPTIONS, "5.2"))


@pytest.fixture
def rocks(bpy):
    bpy.ops.mesh.primitive_cube_add()
    rock, paint = bpy.context.object, bpy.data.materials.new("Paint")
    if paint.node_tree is None:
        paint.use_nodes = True
    paint.node_tree.nodes.new("ShaderNodeTexImage").image = bpy.data.images.new("Moss", 2, 2)
    rock.data.materials.append(paint)
    bpy.data.collections.new("Rocks").objects.link(rock)
    return bpy.data.collections["Rocks"]


def test_assets_count_by_their_content_alone(bpy, rocks, tmp_path):
    from hex_terrain_addon.export.chunked.asset_hash import asset_hash

    (rock,), seen = rocks.objects, [asset_hash([rocks])]
    shader = rock.data.materials[0].node_tree.nodes["Principled BSDF"]
    for edit in (
        lambda: setattr(rock.data.vertices[0], "co", (3, 2, 1)),
        lambda: setattr(rock.data.uv_layers[0].data[0], "uv", (0.3, 0.1)),
        lambda: setattr(rock, "scale", (1, 2, 1)),
        lambda: setattr(shader.inputs["Roughness"], "default_value", 0.1),
        lambda: rock.modifiers.new("Bevel", "BEVEL"),
        lambda: setattr(rock.modifiers[0], "width", 0.3),
        lambda: bpy.data.images["Moss"].pixels.foreach_set([0.5] * 16),
        lambda: bpy.data.images["Moss"].pack(),
    ):
        edit()
        seen.append(asset_hash([rocks]))
    assert len(set(seen)) == len(seen)

    rock.select_set(False)
    shader.location.x += 50
    rocks.use_fake_user = True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "rocks.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "rocks.blend"))
    assert asset_hash([bpy.data.collections["Rocks"]]) == seen[-1]
