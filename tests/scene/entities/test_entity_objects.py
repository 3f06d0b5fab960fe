"""Entities as objects, under Blender's own tools."""

import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hex_terrain_addon import files, register, unregister
from hex_terrain_addon.editing.entities.queries import add_entity, change_entity, remove_entity
from hex_terrain_addon.model.entities.entity import numbered
from hex_terrain_addon.scene.files import master_copy
from hex_terrain_addon.scene.live import LiveMap, active_map, create_map
from tests.entity_level import small_level
from tests.entity_strategies import entities
from tests.scene.inspection import data_blocks, mark_chunks, reopen, save, select_only

ENTITIES = small_level().entities


@pytest.fixture
def level(bpy):
    return create_map(bpy.context, small_level())


def item(live, entity_id):
    return live.roster.pairs([entity_id])[0][0]


def ids(live):
    return [entity.id for entity in live.read().entities]


def copied(bpy, original):
    twin = original.copy()
    bpy.context.scene.collection.objects.link(twin)
    return twin


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(entities, min_size=3, max_size=12))
def test_json_to_blend_to_json_gives_the_same_bytes(bpy, tmp_path, listed):
    bpy.ops.wm.read_homefile(use_empty=True)
    hex_map = small_level()
    hex_map.entities = numbered([*ENTITIES, *listed], 20)
    files.save(hex_map, tmp_path / "a.json")
    bpy.ops.hex_terrain.import_map(filepath=str(tmp_path / "a.json"))
    active_map(bpy.context).root.matrix_world = np.diag([2, -3, 0.5, 1]).tolist()
    reopen(tmp_path / "a.blend")
    bpy.ops.hex_terrain.export_map(filepath=str(tmp_path / "b.json"))
    files.save(files.load(tmp_path / "a.blend"), tmp_path / "c.json")
    first, *others = [(tmp_path / f"{name}.json").read_bytes() for name in "abc"]
    assert others == [first, first]


def test_what_a_script_does_to_an_object_is_read_at_once(level):
    gate = item(level, 2)
    gate.location = (1, 2, 3)
    assert level.read().entities[1].position == (1, 2, 3)
    gate.name = "Back Door"
    assert level.read().entities[1].name == "Back Door"
    gate.parent = None
    assert ids(level) == [1, 3]
    gate.parent = level.root
    assert ids(level) == [1, 2, 3]


def test_a_duplicate_gets_a_new_id_and_no_id_is_used_twice(bpy, level, tmp_path):
    gate = item(level, 2)
    select_only(gate)
    bpy.ops.object.duplicate()
    assert (item(level, 2), item(level, 4)) == (gate, bpy.context.object)
    assert level.read().entities[3].name == "Gate"
    bpy.ops.object.delete()
    copied(bpy, gate)
    bpy.data.objects.remove(gate)
    assert ids(level) == [1, 3, 5]
    bpy.data.objects.remove(item(level, 5))
    reopen(tmp_path / "a.blend")
    bpy.ops.hex_terrain.add_entity(cell=(0, 1))
    assert ids(active_map(bpy.context)) == [1, 3, 6]


def test_a_copy_saved_without_the_add_on_does_not_take_the_originals_id(bpy, level, tmp_path):
    twin = copied(bpy, item(level, 2))
    twin.name, twin.location.z = "A copy", 9
    handlers = bpy.app.handlers.save_pre, bpy.app.handlers.depsgraph_update_post
    kept = [list(listed) for listed in handlers]
    for listed in handlers:
        listed.clear()
    try:
        reopen(tmp_path / "a.blend")
    finally:
        for listed, were in zip(handlers, kept, strict=True):
            listed.extend(were)
    for read in (active_map(bpy.context).read(), files.load(tmp_path / "a.blend")):
        assert read.entities[:3] == ENTITIES
        assert (read.entities[3].id, read.entities[3].position[2]) == (4, 9)


def test_undo_and_redo_restore_every_state(bpy, level):
    ops, states = bpy.ops.hex_terrain, []
    for step in (
        lambda: None,
        lambda: ops.add_entity(type="landmark", cell=(0, 1)),
        bpy.ops.object.duplicate,
        lambda: ops.brush(cell=(0, 0), mode="RAISE", radius=1),
        lambda: setattr(item(level, 2).hex_entity, "table_id", 5),
        bpy.ops.object.delete,
    ):
        step()
        bpy.ops.ed.undo_push()
        states.append(level.read())
    assert len({state.entities for state in states}) == len(states)
    for state in states[-2::-1]:
        bpy.ops.ed.undo()
        assert level.read() == state
    for state in states[1:]:
        bpy.ops.ed.redo()
        assert level.read() == state


def test_entities_ride_a_stroke_and_a_cancelled_one_puts_them_back(bpy, level):
    gate, blocks, raised = item(level, 2), data_blocks(), level.read()
    start, step = gate.location.copy(), raised.settings.step_height
    draft = level.begin()
    for elevation in (1, 3):
        raised.set((1, 0), elevation=elevation)
        draft.show(raised)
        assert gate.location.z == pytest.approx(start.z + elevation * step, abs=1e-4)
    draft.cancel()
    assert (gate.location, data_blocks(), level.read()) == (start, blocks, small_level())
    draft = level.begin()
    draft.show(raised)
    draft.commit()
    assert gate.location.z == pytest.approx(start.z + 3 * step, abs=1e-4)
    bpy.ops.hex_terrain.brush(cell=(1, 0), mode="SET", elevation=0)
    assert level.read() == small_level()


def test_entities_follow_the_cell_size_and_writing_twice_moves_them_once(level):
    hex_map = level.read()
    hex_map.settings = hex_map.settings.replace(cell_size=2)
    level.write(hex_map)
    level.write(hex_map)
    assert item(level, 2).location.x == pytest.approx(2 * 3**0.5, abs=1e-3)
    assert level.read() == hex_map


def test_an_entity_on_another_rides_its_own_ground(bpy, level):
    select_only(item(level, 1), item(level, 2))
    bpy.ops.object.parent_set()
    assert level.read().entities == ENTITIES
    bpy.ops.hex_terrain.brush(cell=(0, 0), mode="RAISE", radius=0)
    spawn, gate, _ = level.read().entities
    assert gate == ENTITIES[1] and spawn.position[2] > ENTITIES[0].position[2]
    hex_map = level.read()
    remove_entity(hex_map, 1)
    level.write(hex_map)
    assert level.read().entities == ENTITIES[1:]


def test_a_script_adds_changes_and_removes_and_no_chunk_is_meshed(level):
    remeshed = mark_chunks(level)
    gate, revision, hex_map = item(level, 2), level.store.revision, level.read()
    change_entity(hex_map, 2, cell=(0, 1), name="Postern", scale=(-1, 2, 3))
    remove_entity(hex_map, 1)
    add_entity(hex_map, "obstacle", polygon=[(0, 0), (1, 0), (0, 1)])
    level.write(hex_map)
    assert (level.read(), item(level, 2), level.store.revision) == (hex_map, gate, revision)
    assert not remeshed()


@pytest.mark.parametrize("with_children", [True, False])
def test_a_duplicated_map_has_entities_of_its_own(bpy, level, with_children):
    select_only(level.root, *level.root.children * with_children)
    bpy.ops.object.duplicate()
    twin = active_map(bpy.context)
    assert twin != level and twin.read().entities == ENTITIES
    bpy.ops.hex_terrain.brush(cell=(1, 0), mode="RAISE", radius=0)
    assert item(twin, 2).location.z > item(level, 2).location.z
    assert level.read() == small_level()


@pytest.mark.parametrize("with_children", [True, False])
def test_a_deleted_map_is_recovered_with_its_entities(bpy, level, tmp_path, with_children):
    level.root.location = (5, 5, 5)
    item(level, 2).location.z = 4
    select_only(level.root, *level.root.children * with_children)
    expected = level.read()
    bpy.ops.object.delete()
    reopen(tmp_path / "a.blend")
    bpy.ops.hex_terrain.recover_map()
    assert active_map(bpy.context).read() == expected
    assert sum("hex_terrain_entity" in found for found in bpy.data.objects) == 3


@pytest.mark.parametrize("with_children", [True, False])
def test_an_appended_map_brings_its_entities(bpy, level, tmp_path, with_children):
    save(tmp_path / "a.blend")
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "a.blend")) as (found, wanted):
        wanted.objects = found.objects if with_children else ["Hex Map"]
    for appended in wanted.objects:
        bpy.context.scene.collection.objects.link(appended)
    live = LiveMap(bpy.data.objects["Hex Map"])
    draft = live.begin()
    draft.show(live.read())
    assert live.read() == small_level()
    draft.cancel()
    save(tmp_path / "b.blend")
    assert files.load(tmp_path / "b.blend") == live.read() == small_level()
    live.rebuild()
    assert [entity for _, entity in live.roster.pairs()] and live.read() == small_level()


def test_deleting_every_entity_leaves_none(bpy, level, tmp_path):
    select_only(*(found for found, _ in level.roster.pairs()))
    bpy.ops.object.delete()
    level.rebuild()
    save(tmp_path / "a.blend")
    assert level.read().entities == files.load(tmp_path / "a.blend").entities == ()


def test_a_moved_entity_reaches_the_master_copy_and_a_reload_does_not_ride(bpy, level, tmp_path):
    master = tmp_path / "map.json"
    master_copy.link(level, str(master))
    item(level, 2).location = (1, 1, 1)
    assert master_copy.state_of(level) is master_copy.State.EDITED
    reopen(tmp_path / "a.blend")
    live = active_map(bpy.context)
    assert master_copy.state_of(live) is master_copy.State.SAME
    assert json.loads(master.read_text())["entities"][1]["position"] == [1, 1, 1]
    theirs = files.load(master)
    theirs.set(theirs.cells(), elevation=2)
    files.save(theirs, master)
    master_copy.reload(live)
    assert live.read() == theirs


@pytest.mark.parametrize("update", [False, True])
def test_what_is_done_to_an_object_just_after_it_rode_is_read(bpy, level, update):
    gate, before = item(level, 2), level.read().entities[1]
    hex_map = level.read()
    hex_map.set(hex_map.cells(), elevation=4)
    level.write(hex_map)
    assert gate.location.z == pytest.approx(hex_map.entities[1].position[2])
    assert gate.location.z > before.position[2]
    gate.location.z = before.position[2]
    if update:
        bpy.context.view_layer.update()
    assert level.read().entities == (hex_map.entities[0], before, hex_map.entities[2])


def test_a_deleted_duplicate_is_recovered_with_its_entities(bpy, level):
    select_only(level.root, *level.root.children)
    bpy.ops.object.duplicate()
    bpy.ops.hex_terrain.brush(cell=(0, 0), mode="PAINT", terrain="Snow")
    expected = active_map(bpy.context).read()
    bpy.ops.object.delete()
    bpy.ops.hex_terrain.recover_map()
    assert active_map(bpy.context).read() == expected


def test_undoing_a_recovery_forgets_what_was_done_to_the_entities_since(bpy, level):
    select_only(level.root, *level.root.children)
    bpy.ops.object.delete()
    bpy.ops.ed.undo_push()
    bpy.ops.hex_terrain.recover_map()
    bpy.data.objects.remove(item(active_map(bpy.context), 2))
    bpy.context.view_layer.update()
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    bpy.ops.hex_terrain.recover_map()
    assert active_map(bpy.context).read() == small_level()


def test_a_root_appended_alone_keeps_its_entities_when_it_starts_to_stream(bpy, level, tmp_path):
    save(tmp_path / "a.blend")
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.wm.append(directory=f"{tmp_path / 'a.blend'}/Object/", filename="Hex Map")
    bpy.data.objects["Hex Map"].hex_terrain_streaming.mode = "ON"
    reopen(tmp_path / "b.blend")
    assert active_map(bpy.context).read() == small_level()


def test_a_deleted_maps_entities_outlast_disabling_the_add_on(bpy, level):
    select_only(level.root, *level.root.children)
    bpy.ops.object.delete()
    unregister()
    register()
    bpy.ops.hex_terrain.recover_map()
    assert active_map(bpy.context).read() == small_level()


def test_undo_brings_back_the_entities_of_a_root_that_came_alone(bpy, level):
    select_only(level.root)
    bpy.ops.object.duplicate()
    bpy.data.batch_remove([level.root, *level.root.children])
    twin = active_map(bpy.context)
    twin.own_store()
    bpy.ops.ed.undo_push()
    cleared = twin.read()
    assert cleared.entities == ENTITIES and not twin.root.children
    cleared.entities = ()
    twin.write(cleared)
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert active_map(bpy.context).read().entities == ENTITIES
