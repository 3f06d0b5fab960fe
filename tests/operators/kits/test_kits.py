"""Kits on real geometry: the tiles are probed where Blender's own instances put them."""

import json
import struct

import numpy as np
import pytest

from docs.pictures import tile_kit
from docs.pictures.tile_kit import RIVER, ROAD, SEA, STEP, make_kit, village
from hex_terrain_addon.editing.picking import Picker
from hex_terrain_addon.export.build import build
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surface import top_heights
from hex_terrain_addon.model.surroundings import Surroundings
from hex_terrain_addon.model.tiling.matching import missing_pieces
from hex_terrain_addon.scene import chunk_filling
from hex_terrain_addon.scene.live import create_map


def start(bpy, hex_map, orientation="pointy"):
    live = create_map(bpy.context, hex_map)
    bpy.ops.hex_terrain.use_kit(collection=make_kit(orientation).name)
    return live


def heights_at(bpy, points):
    """Of the tiles that the chunks show, at (..., 2) points."""
    from mathutils import Vector
    from mathutils.bvhtree import BVHTree

    graph, trees, placed = bpy.context.evaluated_depsgraph_get(), {}, []
    for instance in graph.object_instances:
        if instance.is_instance and not (name := instance.object.name).startswith("Hex"):
            if name not in trees:
                mesh = instance.object.data
                faces = [face.vertices[:] for face in mesh.polygons]
                trees[name] = BVHTree.FromPolygons([vertex.co for vertex in mesh.vertices], faces)
            placed.append((trees[name], instance.matrix_world.copy()))
    centres = np.array([matrix.translation[:2] for _, matrix in placed])
    heights = []
    for x, y in (np.reshape(points, (-1, 2)) + np.array([3e-4, 1e-4])).tolist():
        gaps, hits = np.hypot(*(centres - (x, y)).T), []
        for tree, matrix in (placed[k] for k in np.flatnonzero(gaps < gaps.min() + 1e-3)):
            hit = tree.ray_cast(matrix.inverted() @ Vector((x, y, 99)), Vector((0, 0, -1)))[0]
            hits.append((matrix @ hit).z)
        heights.append(max(hits))
    return np.reshape(heights, np.shape(points)[:-1])


def edge_heights(bpy, hex_map, cells, reach=0.48):
    return heights_at(bpy, hex_map.layout.to_world(cells[:, None] + reach * hexes.DIRECTIONS))


def every_mask(orientation):
    """64 far-apart cells for each of roads, rivers and coasts."""
    centres = np.stack(np.divmod(np.arange(3 * 64), 16), axis=-1).reshape(3, 64, 2) * 4
    hex_map = HexMap(hexes.within(centres, 1), Settings(orientation=orientation))
    hex_map.set(centres[0], road=np.arange(64))
    hex_map.set(centres[1], river=np.arange(64))
    sea = hexes.neighbours(centres[2])[hexes.unpack_directions(np.arange(64))]
    hex_map.set(sea, elevation=-1, water=0)
    return hex_map, centres


@pytest.mark.parametrize("of_kit", ["pointy", "flat"])
@pytest.mark.parametrize("of_map", ["pointy", "flat"])
def test_every_edge_mask_gets_the_right_tile_and_turn(bpy, of_map, of_kit):
    hex_map, centres = every_mask(of_map)
    live = start(bpy, hex_map, of_kit)
    assert live.read().kit.orientation == of_kit
    flags = hexes.unpack_directions(np.arange(64))
    found = edge_heights(bpy, live.read(), centres.reshape(-1, 2)).reshape(3, 64, 6)
    assert found[0] == pytest.approx(flags * ROAD, abs=1e-4)
    assert found[1] == pytest.approx(flags * RIVER, abs=1e-4)
    assert found[2] == pytest.approx(flags * SEA, abs=1e-4)
    assert missing_pieces(live.read()) == []


@pytest.mark.parametrize("of_kit", ["pointy", "flat"])
def test_a_tile_is_mirrored_only_if_the_artist_allows(bpy, of_kit):
    hex_map, centres = every_mask("pointy")
    live = start(bpy, hex_map, of_kit)
    bpy.ops.hex_terrain.tag_tile(tile="road_13", weight=0)  # the mirror image of road_11
    assert [piece.count for piece in missing_pieces(live.read())] == [6]
    live.root.hex_terrain_kit.mirror = True
    wanted = hexes.unpack_directions(np.arange(64)) * ROAD
    assert edge_heights(bpy, live.read(), centres[0]) == pytest.approx(wanted, abs=1e-4)


def assert_courses_meet(bpy, hex_map, tolerance):
    """Roads meet everywhere, and so do rivers but at the spring."""
    cells = hex_map.cells()
    around = Surroundings.of(hex_map, cells)
    crossed = around.roads | around.rivers & around.dry_edges
    crossed &= ~(hexes.neighbours(cells) == (-2, 0)).all(-1) & (cells != (-2, 0)).any(-1)[:, None]
    used = crossed.any(axis=1)
    near, far = (edge_heights(bpy, hex_map, cells[used], r)[crossed[used]] for r in (0.495, 0.505))
    assert len(near) > 20
    assert near == pytest.approx(far, abs=tolerance)


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_roads_climb_ramps_and_picking_and_props_follow_the_tiles(bpy, orientation):
    hex_map = village()
    hex_map.settings = Settings(orientation=orientation)
    hex_map.set((0, -1), plants=100)
    hex_map = start(bpy, hex_map).read()
    assert_courses_meet(bpy, hex_map, 0.01)
    assert top_heights(hex_map, (0, -1)) == pytest.approx(2 * STEP + ROAD, abs=0.002)
    dry = hexes.within((0, 0), 4)
    real = heights_at(bpy, hex_map.layout.to_world(dry))
    assert top_heights(hex_map, dry) == pytest.approx(real, abs=0.002)

    points = hex_map.layout.to_world((0, -1) + 0.4 * hexes.DIRECTIONS)
    hits = [Picker(hex_map).pick((x, y, 9), (0, 0, -1)) for x, y in points]
    assert {hit.cell for hit in hits} == {(0, -1)}
    assert [hit.point[2] for hit in hits] == pytest.approx(heights_at(bpy, points), abs=0.04)

    chunks = [mesh_chunk(Window(hex_map, key)) for key in chunks_of(hex_map)]
    assert {name for chunk in chunks for name in chunk.parts} == {"wall", "props", "tiles"}
    props = np.vstack([c.parts["props"].positions + c.origin for c in chunks if "props" in c.parts])
    assert (hex_map.layout.to_cell(props[:, :2]) == (0, -1)).all(axis=1).any()
    assert props[:, 2] == pytest.approx(heights_at(bpy, props[:, :2]), abs=0.05)


def test_fillers_leave_no_gap_below_a_raised_cell(bpy):
    hex_map = HexMap(hexes.within((0, 0), 1))
    hex_map.set((0, 0), elevation=9)
    start(bpy, hex_map)
    spans = sorted(
        [
            (item.matrix_world.translation.z + z * item.matrix_world[2][2])
            for z in (-tile_kit.DEPTH, 0)
        ]
        for item in bpy.context.evaluated_depsgraph_get().object_instances
        if item.is_instance and item.matrix_world.translation.xy.length < 0.01
    )
    feet, tops = np.array(spans).T
    assert feet[0] <= 0 and tops[-1] == pytest.approx(9 * STEP)
    assert feet[1:] == pytest.approx(tops[:-1], abs=1e-4)


def test_pins_and_tags_outlast_renaming_and_a_switch_to_generated_ground(bpy):
    live, ops = start(bpy, HexMap([(0, 0)])), bpy.ops.hex_terrain
    ops.pin_tile(cell=(0, 0), tile="river_1", turn=2)
    ops.tag_tile(tile="river_1", terrain="snow", coast="4, 3")
    bpy.data.objects["river_1"].name = "A spring"
    ops.use_generated()
    assert live.read().settings == Settings() and live.root.children[0].data.polygons
    ops.use_kit(collection="Block Tiles")
    assert live.read().kit.tile("river_1").coast == (3, 4)
    found = edge_heights(bpy, live.read(), np.array([(0, 0)]))[0]
    assert found == pytest.approx([0, 0, RIVER, 0, 0, 0], abs=1e-4)
    with pytest.raises(RuntimeError, match="no tile named 'nothing'"):
        ops.pin_tile(cell=(0, 0), tile="nothing")


def test_painting_a_colour_on_tiles_meshes_nothing_anew(bpy, monkeypatch):
    live, filled = start(bpy, village()), []
    monkeypatch.setattr(chunk_filling, "fill_mesh", lambda mesh, *_: filled.append(mesh.name))
    before = live.revision
    bpy.ops.hex_terrain.brush(cell=live.read().cells()[0].tolist(), mode="COLOR", radius=3)
    assert live.revision != before and not filled


def test_a_duplicated_tile_joins_the_kit_as_a_variant(bpy):
    live = start(bpy, HexMap([(0, 0)]))
    bpy.data.collections["Block Tiles"].objects.link(bpy.data.objects["road_9"].copy())
    bpy.ops.hex_terrain.use_kit(collection="Block Tiles")
    assert live.read().kit.tile("road_9.001").road == (0, 3)


def test_a_missing_collection_gives_generated_ground_and_a_warning(bpy):
    hex_map = start(bpy, village()).read()
    bpy.ops.wm.read_homefile(use_empty=True)
    with collecting() as notices:
        live = create_map(bpy.context, hex_map)
    assert ["'Block Tiles' is not in this file" in notice.message for notice in notices] == [True]
    assert all(chunk.data.polygons for chunk in live.root.children)
    assert live.read().kit == hex_map.kit


def test_exported_tiles_share_their_meshes(bpy, tmp_path):
    hex_map = start(bpy, HexMap(hexes.within((0, 0), 2))).read()
    build(hex_map, tmp_path / "map.glb")
    content = (tmp_path / "map.glb").read_bytes()
    gltf = json.loads(content[20 : 20 + struct.unpack_from("<I", content, 12)[0]])
    assert (len(gltf["meshes"]), sum("mesh" in node for node in gltf["nodes"])) == (3, 19)
    build(hex_map, tmp_path / "map.fbx")
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.import_scene.fbx(filepath=str(tmp_path / "map.fbx"))
    assert (len(bpy.data.meshes), sum(mesh.users for mesh in bpy.data.meshes)) == (3, 19)


def test_a_folder_of_mixed_formats_is_one_kit_and_a_bad_file_is_left_out(bpy, tmp_path):
    tiles = make_kit().objects
    (tmp_path / "more").mkdir()
    for name, exporter in {
        "grass.glb": bpy.ops.export_scene.gltf,
        "grass.obj": bpy.ops.wm.obj_export,
        "more/road_9.fbx": bpy.ops.export_scene.fbx,
        "more/river_5.obj": bpy.ops.wm.obj_export,
    }.items():
        path = tmp_path / name
        bpy.context.scene.collection.objects.link(tiles[path.stem])
        exporter(filepath=str(path))
        bpy.context.scene.collection.objects.unlink(tiles[path.stem])
    (tmp_path / "torn.glb").write_bytes(b"glTF")
    bpy.ops.wm.read_homefile(use_empty=True)
    live = create_map(bpy.context, HexMap([(0, 0)]))
    bpy.ops.hex_terrain.import_kit(directory=str(tmp_path))
    found = {tile.name: (tile.road, tile.river) for tile in live.read().kit.tiles}
    assert found == {"grass": ((), ()), "road_9": ((0, 3), ()), "river_5": ((), (0, 2))}
    assert bpy.context.object == live.root


def test_a_folder_with_no_hexagon_is_refused_and_leaves_nothing(bpy, tmp_path):
    (tmp_path / "shard.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n")
    create_map(bpy.context, HexMap([(0, 0)]))
    before = set(bpy.data.user_map())
    with pytest.raises(RuntimeError, match="none of the models is a hexagon"):
        bpy.ops.hex_terrain.import_kit(directory=str(tmp_path))
    assert set(bpy.data.user_map()) == before


def test_a_real_kit_needs_no_tagging(bpy, corpus):
    live = create_map(bpy.context, village())
    materials = len(bpy.data.materials)
    bpy.ops.hex_terrain.import_kit(directory=str(corpus / "tile-kit"))
    assert (len(bpy.data.materials) - materials, len(bpy.data.images)) == (1, 1)
    hex_map = live.read()
    assert (hex_map.kit.size, hex_map.kit.top, hex_map.kit.step) == (1.1547, 0, 0.5)
