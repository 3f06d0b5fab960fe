"""Builds small live maps, and compares what Blender holds with what the mesher gives."""

import bpy
import numpy as np

from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.parts import BORDER, PARTS
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.scene.live import create_map


def hilly_map(radius=3):
    hex_map = HexMap(shapes.hexagon(radius), Settings(chunk_size=4))
    cells = hex_map.cells()
    hex_map.set(cells, elevation=np.abs(cells).sum(axis=1) % 4, terrain=cells[:, 0] % 3)
    return hex_map


def add_map(name="Hex Map", radius=3):
    return create_map(bpy.context, hilly_map(radius), name)


def edit(live, cells=(0, 0), **values):
    """Add or change cells, and return the map as it should now be."""
    hex_map = live.read()
    hex_map.add(cells, **values)
    live.write(hex_map)
    return hex_map


def chunks(live):
    marked = [child for child in live.root.children if "hex_terrain_chunk" in child]
    return {tuple(child["hex_terrain_chunk"]): child for child in marked}


def mark_chunks(live):
    """Move a vertex of each chunk by hand. The result gives the keys of those meshed since."""
    for chunk in chunks(live).values():
        chunk.data.vertices[0].co.z = 99
    return lambda: {key for key, c in chunks(live).items() if c.data.vertices[0].co.z != 99}


def values(mesh, name, field, width, dtype=np.float32):
    data = mesh.attributes[name].data
    array = np.empty((len(data), width), dtype)
    data.foreach_get(field, array.ravel())
    return array


def assert_shows(live, hex_map=None):
    """The chunks are, bit for bit, those of a full rebuild."""
    hex_map = live.read() if hex_map is None else hex_map
    filled = {key: chunk for key, chunk in chunks(live).items() if chunk.data.vertices}
    assert sorted(filled) == chunks_of(hex_map)
    for key, chunk in filled.items():
        assert_chunk_shows(chunk, Window(hex_map, key))


def assert_chunk_shows(chunk, window):
    built, mesh = mesh_chunk(window), chunk.data
    parts = built.parts.values()
    assert tuple(chunk.location) == tuple(built.origin)
    corners = values(mesh, ".corner_vert", "value", 1, np.int32).reshape(-1, 3)
    positions = np.concatenate([part.positions[part.triangles] for part in parts])
    assert np.array_equal(values(mesh, "position", "vector", 3)[corners], positions), window.key
    colors = np.concatenate([part.colors for part in parts])
    assert np.array_equal(values(mesh, "Color", "color", 4), colors), window.key
    slots = [
        (*PARTS, BORDER).index(name) for name, part in built.parts.items() for _ in part.triangles
    ]
    if any(slots):
        assert values(mesh, "material_index", "value", 1, np.int32).ravel().tolist() == slots


def shown(live):
    """The keys of a streamed map's chunks with meshes, each of which must be up to date."""
    hex_map, found = live.read(), []
    for item in live.root.children:
        if "hex_terrain_pooled" in item and item.data.vertices:
            found.append(key := tuple(item["hex_terrain_chunk"]))
            assert_chunk_shows(item, Window(hex_map, key))
    assert len(found) == len(set(found))
    return set(found)


def assert_holds(live, hex_map):
    assert live.read() == hex_map
    assert_shows(live, hex_map)


def data_blocks():
    """Every data-block that a map can make, and what each object links to."""
    kinds = bpy.data.objects, bpy.data.meshes, bpy.data.texts, bpy.data.materials
    blocks = {(block.session_uid, block.name, block.users) for kind in kinds for block in kind}
    return blocks, {item.name: item.data and item.data.name for item in bpy.data.objects}


def select_only(*objects):
    bpy.ops.object.select_all(action="DESELECT")
    for item in objects:
        item.select_set(True)
    bpy.context.view_layer.objects.active = objects[0]


def save(path, **options):
    bpy.ops.wm.save_as_mainfile(filepath=str(path), **options)


def reopen(path):
    save(path)
    bpy.ops.wm.open_mainfile(filepath=str(path))
