import numpy as np
import pytest

from docs.pictures.tile_kit import in_tiles, village
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.styles import styled
from hex_terrain_addon.scene.live import create_map
from hex_terrain_addon.viewport.selection import select
from tests.scene.inspection import add_map, assert_holds, select_only, values


def editable(bpy, live, **properties):
    select_only(live.root)
    bpy.ops.hex_terrain.make_editable(**properties)
    assert not bpy.context.object.data.validate()
    return bpy.context.object


def corners_of(mesh):
    return values(mesh, "position", "vector", 3)[values(mesh, ".corner_vert", "value", 1, "i4")]


def centres(mesh):
    return corners_of(mesh).reshape(-1, 3, 3).mean(axis=1).tolist()


@pytest.mark.parametrize("style", ["terraced", "rolling"])
def test_the_mesh_is_welded_and_the_map_is_left_as_it_is(bpy, style):
    live = add_map()
    bpy.ops.hex_terrain.set_style(style=style)
    live.root.location = 5, 6, 7
    hex_map, item = live.read(), editable(bpy, live)
    mesh = item.data
    assert len(mesh.polygons) == sum(len(chunk.data.polygons) for chunk in live.root.children)
    uses = np.bincount(values(mesh, ".corner_edge", "value", 1, "i4").ravel())
    open_ends = values(mesh, ".edge_verts", "value", 2, "i4")[uses != 2]
    heights = values(mesh, "position", "vector", 3)[:, 2]
    assert (heights[open_ends] == heights.min()).all()  # only the foot of the sides is open
    assert any(face.use_smooth for face in mesh.polygons) == hex_map.settings.smooth
    assert (item.parent, tuple(item.location)) == (None, (5, 6, 7))
    assert [material.name for material in mesh.materials] == ["Hex Ground", "Hex Skirt"]
    assert mesh.uv_layers and "hex_terrain" in mesh.attributes
    assert_holds(live, hex_map)


@pytest.mark.parametrize("look", ["rolling", "board_game", "tiles"])
def test_two_selections_add_up_to_the_whole(bpy, look):
    from mathutils.kdtree import KDTree

    hex_map = village()
    hex_map.remove(hex_map.cells()[hexes.distance(hex_map.cells(), (0, 0)) > 2])
    if look == "tiles":
        hex_map = in_tiles(hex_map)
    else:
        hex_map.settings = styled(hex_map.settings, look)
    live, cells, halves = create_map(bpy.context, hex_map), hex_map.cells(), []
    for side in (True, False):
        select(live, cells[(cells[:, 0] > 0) == side])
        halves.append(editable(bpy, live, only_selected=True))
    whole = editable(bpy, live)
    for of in (lambda item: item.data, lambda item: item.children[0].data):
        both, first, second = (centres(of(item)) for item in (whole, *halves))
        assert max(len(first), len(second)) < len(both) <= len(first) + len(second)
        tree = KDTree(len(both))
        for number, centre in enumerate(both):
            tree.insert(centre, number)
        tree.balance()
        found = [tree.find_range(centre, 1e-3) for centre in first + second]
        assert all(found) and len({hit[1] for hits in found for hit in hits}) == len(both)
        assert None not in list(of(whole).materials)


def test_tiles_are_welded_to_each_other(bpy):
    live = create_map(bpy.context, in_tiles(HexMap(hexes.within((0, 0), 1))))
    points = values(editable(bpy, live).data, "position", "vector", 3)
    assert np.abs(points[:, :2]).max() == pytest.approx(1.5 * 3**0.5, abs=1e-3)
    assert ((np.abs(points - (0, 1, 0)) < 1e-3).all(axis=1)).sum() == 1  # a corner of three


def test_an_empty_selection_is_refused(bpy):
    add_map(radius=1)
    with pytest.raises(RuntimeError, match="no cells"):
        bpy.ops.hex_terrain.make_editable(only_selected=True)


def test_on_a_map_too_large_for_one_mesh_the_offer_takes_the_selected_cells(bpy, monkeypatch):
    from hex_terrain_addon.export import editable_mesh

    monkeypatch.setattr(editable_mesh, "MAX_EDITABLE_CELLS", 10)
    ops = bpy.ops.hex_terrain
    ops.new_map(radius=2)
    with pytest.raises(RuntimeError, match="select a part of the map"):
        ops.edit_by_hand()
    ops.select_cells(path="0,0", radius=1)
    ops.edit_by_hand()
    assert bpy.context.object.name == "Hex Map Mesh"
