import pytest

import hex_terrain_addon as ht
from hex_terrain_addon.scene.live import create_map
from tests.entity_level import small_level
from tests.scene.inspection import edit, reopen, save


@pytest.fixture
def cube(bpy):
    bpy.ops.mesh.primitive_cube_add(location=(2, -1, 1))
    return bpy.context.object


@pytest.fixture
def level(bpy, cube):
    return create_map(bpy.context, small_level())


def choose_model(bpy, table_id, name):
    bpy.ops.hex_terrain.edit_table_row(type="monster", table_id=table_id, name="orc", model=name)


def model_shown(bpy):
    return [item.name for item in bpy.data.objects["monster"].instance_collection.objects]


def test_a_renamed_model_stays_even_when_another_takes_its_name(bpy, cube, level, tmp_path):
    choose_model(bpy, 7, "Cube")
    cube.name = "Orc"
    bpy.ops.mesh.primitive_cube_add()
    reopen(tmp_path / "level.blend")
    bpy.ops.hex_terrain.rebuild()
    assert model_shown(bpy) == ["Orc"]
    choose_model(bpy, 8, "Cube")
    assert model_shown(bpy) == ["Orc"]
    rows = ht.read_from_scene().catalog.find("monster").rows
    assert [row.model for row in rows] == ["Orc", "Cube"]


def test_a_constrained_entity_is_read_where_it_is_shown(bpy, cube, level, tmp_path):
    level.root.location.x = 1
    bpy.data.objects["monster"].constraints.new("COPY_LOCATION").target = cube
    bpy.context.view_layer.update()
    assert level.read().entities[2].position == (1, -1, 1)
    cube.location.y = 2
    bpy.context.view_layer.update()
    assert level.read().entities[2].position == (1, 2, 1)
    bpy.data.objects["monster"].hide_viewport = True
    save(tmp_path / "level.blend")
    assert ht.load(tmp_path / "level.blend").entities[2].position == (1, 2, 1)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    assert ht.read_from_scene().entities[2].position == (1, 2, 1)


def test_an_entity_that_is_only_turned_by_a_constraint_follows_the_ground(bpy, cube, level):
    bpy.data.objects["monster"].constraints.new("LOCKED_TRACK").target = cube
    bpy.context.view_layer.update()
    hex_map, draft = level.read(), level.begin()
    for elevation in (2, 4):
        hex_map.set((-2, 1), elevation=elevation)
        draft.show(hex_map)
    draft.commit()
    edit(level, (-2, 1), elevation=5)
    monster = level.read().entities[2]
    assert monster.rotation[2] != 0
    assert monster.position[2] == pytest.approx(ht.top_heights(level.read(), (-2, 1)), abs=1e-3)
