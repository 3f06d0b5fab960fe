import pytest

from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.gameplay.routes import find_path
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.operators.gameplay.findings import report_on
from hex_terrain_addon.scene.live import create_map
from hex_terrain_addon.viewport import path_preview


@pytest.fixture
def live(bpy):
    return create_map(bpy.context, HexMap(shapes.hexagon(2), Settings(chunk_size=2)))


def edit(live, cells, **values):
    hex_map = live.read()
    hex_map.set(cells, **values)
    live.write(hex_map)


def holes_in(mesh):
    return 1 - (len(mesh.vertices) - len(mesh.edges) + len(mesh.polygons))


def test_the_navmesh_is_added_welded_and_then_brought_up_to_date(bpy, live):
    bpy.ops.hex_terrain.add_navmesh()
    navmesh, count = bpy.data.objects["Hex Navmesh"], len(bpy.data.objects)
    assert navmesh.parent == live.root
    assert (len(navmesh.data.vertices), holes_in(navmesh.data)) == (19 * 6, 0)
    hex_map = live.read()
    add_entity(hex_map, "obstacle", (0, 0))
    live.write(hex_map)
    bpy.ops.hex_terrain.add_navmesh()
    assert len(bpy.data.objects) == count + 1
    assert (len(navmesh.data.vertices), holes_in(navmesh.data)) == (18 * 6, 1)


def test_a_map_with_nowhere_to_walk_gets_no_navmesh(bpy, live):
    edit(live, live.read().cells(), water=1)
    with pytest.raises(RuntimeError, match="no walkable cell"):
        bpy.ops.hex_terrain.add_navmesh()
    assert "Hex Navmesh" not in bpy.data.objects


def test_costs_that_are_set_in_the_panel_are_stored_in_the_map(live):
    edit(live, (1, 0), terrain="Sand", elevation=1)
    properties = live.root.hex_terrain
    properties.terrains[1].cost, properties.slope_cost = 2.3, 0.1
    assert [row.cost for row in properties.terrains][:3] == pytest.approx([1, 2.3, 1])
    assert find_path(live.read(), (0, 0), (1, 0)).cost == 2.3 + 0.1


def test_the_previewed_path_follows_edits_and_says_why_there_is_none(live):
    path_preview.click(live, (-2, 0))
    assert path_preview.preview_of(live).summary == "Click the end"
    path_preview.click(live, (2, 0))
    assert path_preview.preview_of(live).summary == "Cost 4, 4 moves"
    edit(live, hexes.line((0, -2), (0, 2)), elevation=4)
    assert path_preview.preview_of(live).summary == "No path"
    hex_map = live.read()
    hex_map.remove((2, 0))
    live.write(hex_map)
    assert path_preview.preview_of(live).summary == "No path: (2, 0) is off the map"
    path_preview.click(live, (1, 0))
    assert path_preview.preview_of(live).ends == ((1, 0),)


def test_a_check_is_listed_for_its_own_map_only(bpy, live):
    edit(live, (2, 0), road=1)
    bpy.ops.hex_terrain.check_map()
    (row,) = bpy.context.window_manager.hex_terrain_findings.rows
    assert "(2, 0)" in row.name
    assert report_on(live).summary == "0 errors, 1 warning"
    assert report_on(create_map(bpy.context, HexMap(shapes.hexagon(1)))) is None
