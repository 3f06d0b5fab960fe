import numpy as np
import pytest

from hex_terrain_addon import files
from hex_terrain_addon.editing.entities.queries import remove_entity
from hex_terrain_addon.model.entities.entity import footprint
from hex_terrain_addon.scene.live import create_map
from tests.entity_level import small_level
from tests.scene.inspection import data_blocks, save, select_only


@pytest.fixture
def level(bpy, capfd):
    yield create_map(bpy.context, small_level())
    assert "Traceback" not in "".join(capfd.readouterr())


def area(entity):
    x, y = footprint(entity).T
    return abs(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def test_add_entity_takes_every_value_and_never_runs_the_function(bpy, level, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    bpy.ops.hex_terrain.add_entity(
        type="door",
        position=(1, 2, 3),
        rotation=(0, 0, 45),
        name="門",
        table_id=4,
        function_name=code,
        components='{"door": {"key": "gold"}}',
    )
    door = level.read().entities[-1]
    assert (door.id, door.name, door.table_id, door.function_name) == (4, "門", 4, code)
    assert (door.position, door.rotation, door.size) == ((1, 2, 3), (0, 0, 45), (1, 0.25, 1.5))
    assert level.read().catalog.values_of(door)["door"]["key"] == "gold"
    assert level.roster.entity_of(bpy.context.object) == door
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("values", "cause"),
    [({"type": "ufo"}, "no type"), ({"cell": (7, 7)}, "not on"), ({"components": "{"}, "compon")],
)
def test_a_refused_entity_leaves_nothing(bpy, level, values, cause):
    before = data_blocks()
    with pytest.raises(RuntimeError, match=cause):
        bpy.ops.hex_terrain.add_entity(**values)
    assert data_blocks() == before


def test_the_panels_properties_edit_the_entity_and_drop_grounds_it(bpy, level):
    gate = bpy.data.objects["Gate"]
    values = gate.hex_entity
    assert (values.type, values.boolean_1, values.entity_name) == ("door", True, "Gate")
    values.size, values.text_2, values.entity_name = (0.1, 2, 3), "iron", "長" * 60
    gate.location.z = 5
    select_only(gate)
    bpy.ops.hex_terrain.drop_entities()
    door = level.read().entities[1]
    assert (door.size, door.name) == ((0.1, 2, 3), "長" * 60)
    assert door.components == (("door", (("key", "iron"), ("locked", True))),)
    assert door.position == small_level().entities[1].position


@pytest.mark.parametrize(
    ("kind", "options", "covered"),
    [
        ("mesh.primitive_cube_add", {"rotation": (np.pi / 2, 0, 0.3)}, 4),
        ("mesh.primitive_torus_add", {"major_segments": 24, "minor_segments": 4}, np.pi),
        ("mesh.primitive_circle_add", {}, np.pi),
        ("mesh.primitive_uv_sphere_add", {"segments": 96, "ring_count": 48}, np.pi),
        ("curve.primitive_bezier_circle_add", {}, np.pi),
    ],
)
def test_a_flagged_object_is_an_obstacle_with_its_outline(bpy, level, kind, options, covered):
    level.root.location = (10, 0, 0)
    group, name = kind.split(".")
    getattr(getattr(bpy.ops, group), name)(location=(12, 1, 0), **options)
    shape = bpy.context.object
    bpy.ops.hex_terrain.flag_obstacle()
    obstacle = level.read().entities[-1]
    assert level.read().catalog.is_obstacle(obstacle)
    assert area(obstacle) == pytest.approx(covered, rel=0.02)
    corners = footprint(obstacle)
    assert (corners.min(axis=0) + corners.max(axis=0)) / 2 == pytest.approx((2, 1), abs=0.01)
    assert shape.matrix_world.translation[:] == pytest.approx((12, 1, 0))


def test_an_obstacle_follows_its_mesh_is_seen_headless_and_is_never_deleted(bpy, level, tmp_path):
    bpy.ops.mesh.primitive_plane_add()
    plane = bpy.context.object
    bpy.ops.hex_terrain.flag_obstacle()
    plane.data.vertices[0].co = (0.5, 0.5, 0)
    plane.data.update()
    bpy.ops.hex_terrain.brush(cell=(0, 0), mode="RAISE")
    assert area(level.read().entities[-1]) == pytest.approx(1)
    level.root.hex_terrain.cell_size = 2
    save(tmp_path / "a.blend")
    assert plane.location.z > 0 and files.load(tmp_path / "a.blend") == level.read()
    bpy.ops.hex_terrain.flag_obstacle(clear=True)
    assert len(level.read().entities) == 3
    bpy.ops.hex_terrain.flag_obstacle()
    hex_map = level.read()
    remove_entity(hex_map, 5)
    level.write(hex_map)
    assert len(level.read().entities) == 3 and "Plane" in bpy.data.objects


def test_an_entity_shows_its_rows_model_where_it_stands(bpy, level):
    bpy.ops.mesh.primitive_cone_add(location=(30, 0, 0))
    bpy.ops.hex_terrain.edit_table_row(type="monster", table_id=7, name="Orc", model="Cone")
    monster = bpy.data.objects["monster"]
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    shown = [
        i.matrix_world.translation[:]
        for i in instances
        if i.is_instance and i.parent.original == monster
    ]
    assert shown == [pytest.approx(monster.location[:], abs=1e-4)]
    monster.hex_entity.table_id = 8
    assert monster.instance_collection is None


def test_the_catalog_is_edited_saved_and_loaded(bpy, level, tmp_path):
    ops, path = bpy.ops.hex_terrain, str(tmp_path / "catalog.json")
    ops.edit_component(name="loot")
    ops.edit_field(component="loot", name="chance", kind="float", float=0.1)
    ops.edit_entity_type(name="chest", size=(1, 2, 1))
    ops.edit_type_component(type="chest", component="loot")
    ops.edit_type_default(type="chest", component="loot", old="chance", float=0.3)
    ops.export_catalog(filepath=path)
    other = create_map(bpy.context, small_level())
    ops.import_catalog(filepath=path)
    ops.add_entity(type="chest")
    read = other.read()
    assert read.catalog == level.read().catalog
    assert read.catalog.values_of(read.entities[-1]) == {"loot": {"chance": 0.3}}
