"""What artists do to a map's objects with Blender's own tools."""

import numpy as np
import pytest

import hex_terrain_addon
from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.props.rules import PropRule
from hex_terrain_addon.scene.files.recovery import deleted_maps
from hex_terrain_addon.scene.live import active_map, maps_in
from tests.scene.inspection import (
    add_map,
    assert_holds,
    chunks,
    data_blocks,
    edit,
    hilly_map,
    reopen,
    select_only,
)


def test_a_renamed_and_moved_map_is_edited_as_before(bpy, live):
    live.root.name = "Überwelt"
    live.root.location, live.root.scale = (5, 6, 7), (2, 2, 2)
    chunks(live)[0, 0].name = "Mine"
    bpy.context.view_layer.objects.active = None
    assert active_map(bpy.context) == live
    assert_holds(live, edit(live, [(0, 0), (9, 0)], elevation=5))
    bpy.context.view_layer.update()
    new = chunks(live)[2, 0]
    assert new.matrix_world == live.root.matrix_world @ new.matrix_basis


@pytest.mark.parametrize("edited_first", [0, 1])
@pytest.mark.parametrize("how", ["alone", "with children", "linked"])
def test_a_duplicate_and_its_original_are_edited_apart(bpy, live, how, edited_first, tmp_path):
    select_only(live.root, *(live.root.children if how != "alone" else ()))
    bpy.ops.object.duplicate(linked=how == "linked")
    twin = active_map(bpy.context)
    assert twin.lacks_chunks == (how == "alone") and not live.lacks_chunks
    first, second = [live, twin][:: -1 if edited_first else 1]
    expected = {first.root.name: edit(first, elevation=8)}
    assert second.read() == hilly_map()
    expected[second.root.name] = edit(second, terrain="Snow")
    reopen(tmp_path / "two.blend")
    assert len(maps_in(bpy.context.scene)) == 2
    for found in maps_in(bpy.context.scene):
        assert_holds(found, expected[found.root.name])


@pytest.mark.parametrize("with_children", [False, True])
def test_a_deleted_map_is_recovered_even_after_a_purge_and_a_reload(
    bpy, live, with_children, tmp_path
):
    live.root.name, live.root.location = "Isle", (1, 2, 3)
    expected = edit(live, elevation=6)
    select_only(live.root, *(live.root.children if with_children else ()))
    bpy.ops.object.delete()
    assert active_map(bpy.context) is None and not live.exists
    with pytest.raises(HexTerrainError, match="no longer in the file"):
        live.read()
    bpy.data.orphans_purge(do_recursive=True)
    reopen(tmp_path / "deleted.blend")
    bpy.ops.hex_terrain.recover_map(map="Isle")
    recovered = active_map(bpy.context)
    assert_holds(recovered, expected)
    assert (recovered.root.name, tuple(recovered.root.location)) == ("Isle", (1, 2, 3))
    assert len(bpy.data.objects) == 1 + len(chunks(recovered))
    assert not deleted_maps()


def test_a_root_that_was_only_unlinked_is_recovered(bpy, live):
    bpy.context.scene.collection.objects.unlink(live.root)
    bpy.ops.hex_terrain.recover_map()
    recovered = active_map(bpy.context)
    assert_holds(recovered, hilly_map())
    assert recovered.root.name == "Hex Map"
    assert len(bpy.context.scene.objects) == 1 + len(chunks(recovered))


def test_purging_a_deleted_duplicate_spares_the_pages_that_it_shared(bpy, live):
    texts = len(bpy.data.texts)
    bpy.ops.object.duplicate()
    twin = active_map(bpy.context)
    edit(twin, elevation=5)
    bpy.data.objects.remove(twin.root)
    bpy.ops.hex_terrain.purge_map()
    assert len(bpy.data.texts) == texts and not deleted_maps()
    assert live.store.read_uncached() == hilly_map()


def test_a_chunk_deleted_by_hand_returns_at_the_next_edit(bpy, live):
    select_only(chunks(live)[-1, -1])
    bpy.ops.object.delete()
    assert live.lacks_chunks
    assert_holds(live, edit(live, (2, 1), elevation=5))
    assert not live.lacks_chunks


def test_a_chunk_swapped_for_another_object_returns_at_the_next_edit(bpy, live):
    bpy.data.objects.remove(chunks(live)[0, 0])
    bpy.ops.mesh.primitive_cube_add()
    assert_holds(live, edit(live, (1, 1), elevation=5))


def test_a_copy_of_a_chunk_is_the_artists_own(bpy, live):
    select_only(chunks(live)[0, 0])
    bpy.ops.object.duplicate(linked=True)
    copy = bpy.context.object
    count = len(copy.data.vertices)
    edit(live, (1, 1), elevation=9)
    live.root.hex_terrain.chunk_size = 50
    live.write(live.read().blank_copy())
    live.rebuild()
    assert len(copy.data.vertices) == count


def test_what_was_parented_to_a_chunk_stays_put_when_the_chunk_goes(bpy, live):
    bpy.ops.mesh.primitive_cube_add(location=(1, 2, 3))
    cube = bpy.context.object
    cube.parent = chunks(live)[-1, -1]
    bpy.context.view_layer.update()
    place = cube.matrix_world.copy()
    live.write(live.read().blank_copy())
    bpy.context.view_layer.update()
    assert cube.matrix_world == place and cube.parent == live.root


def test_a_chunk_has_no_selection_flags_to_swell_the_file(live):
    mesh = chunks(live)[0, 0].data
    assert not [each.name for each in mesh.attributes if each.name.startswith(".select")]
    assert (mesh.color_attributes.active_color.name, mesh.uv_layers.active.name) == (
        "Color",
        "UVMap",
    )


def test_a_chunk_in_edit_mode_catches_up_afterwards(bpy, live):
    select_only(chunks(live)[0, 0])
    bpy.ops.object.mode_set(mode="EDIT")
    with collecting() as notices:
        edit(live, elevation=7)
        live.root.hex_terrain.chunk_size = 2
    assert "Hex Chunk 0,0" in notices[0].message
    bpy.ops.object.mode_set(mode="OBJECT")
    assert_holds(live, edit(live, (-3, 0), elevation=2))


def test_a_chunk_with_shape_keys_waits_until_they_are_gone(live):
    chunks(live)[0, 0].shape_key_add()
    with collecting() as notices:
        expected = edit(live, elevation=7)
    assert "shape keys" in notices[0].message and live.lacks_chunks
    chunks(live)[0, 0].shape_key_clear()
    live.write(expected)
    assert_holds(live, expected)


def test_a_mesh_changed_by_hand_is_remade_when_it_cannot_be_recoloured(bpy, live):
    chunks(live)[0, 0].data.vertices.add(3)
    assert_holds(live, edit(live, (1, 1), terrain="Snow"))


def test_rebuild_mends_whatever_was_done_to_the_chunks(bpy, live):
    chunk = chunks(live)[0, 0]
    chunk.location.z, chunk.scale.x = 4, 3
    chunk.data.vertices[0].co.z = 9
    select_only(chunk)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.hex_terrain.rebuild()
    assert_holds(live, hilly_map())
    assert chunk.scale.x == 1


@pytest.mark.parametrize("switch", ["exclude", "hide_viewport"])
def test_a_map_in_an_unseen_collection_is_edited_and_grows_there(bpy, switch):
    collection = bpy.data.collections.new("Level")
    bpy.context.scene.collection.children.link(collection)
    layer = bpy.context.view_layer.layer_collection.children["Level"]
    bpy.context.view_layer.active_layer_collection = layer
    live = add_map()
    setattr(layer, switch, True)
    assert active_map(bpy.context) == live
    assert_holds(live, edit(live, (20, 0), elevation=1))
    assert {chunk.users_collection for chunk in live.root.children} == {(collection,)}
    assert add_map().root.visible_get()


def test_the_active_map_follows_the_active_object_and_then_the_last_edit(bpy, live):
    other = add_map("Other")
    select_only(chunks(live)[0, 0])
    assert active_map(bpy.context) == live
    bpy.ops.mesh.primitive_cube_add()
    assert active_map(bpy.context) == other
    expected = edit(live, elevation=4)
    live.root.name = "Renamed"
    assert active_map(bpy.context) == live
    assert_holds(live, expected)
    assert_holds(other, hilly_map())


def test_each_scene_has_its_own_maps(bpy, live):
    first = bpy.context.scene
    bpy.ops.scene.new(type="FULL_COPY")
    copied = active_map(bpy.context)
    assert copied != live and maps_in(first) == [live]
    assert_holds(copied, edit(copied, (12, 0), elevation=3))
    assert_holds(live, edit(live, (-12, 0)))
    assert set(live.root.children) < set(first.objects)
    assert not copied.read().contains((-12, 0))
    bpy.ops.scene.new(type="NEW")
    assert active_map(bpy.context) is None


def test_disabling_and_enabling_the_add_on_loses_nothing(bpy, live):
    live.root.hex_terrain.step = 0.5
    expected, before = edit(live, elevation=5), data_blocks()
    hex_terrain_addon.unregister()
    assert not hasattr(live.root, "hex_terrain")
    assert not [h for h in bpy.app.handlers.undo_post if "hex_terrain" in h.__module__]
    hex_terrain_addon.register()
    assert data_blocks() == before
    assert live.root.hex_terrain.step == 0.5
    assert_holds(live, expected)


def test_a_map_is_recovered_with_the_name_and_place_that_it_last_had(bpy, live):
    live.root.name = "Isle"
    bpy.ops.transform.translate(value=(1, 2, 3))
    bpy.context.object.name = "Atoll"
    bpy.ops.object.delete()
    bpy.ops.hex_terrain.recover_map(map="Atoll")
    assert tuple(bpy.data.objects["Atoll"].location) == (1, 2, 3)


@pytest.mark.parametrize("selected", ["root", "all", "chunks"])
@pytest.mark.parametrize("parts", ["location rotation scale", "scale", "location"])
def test_applying_a_transform_leaves_the_map_whole_and_where_it_was(bpy, live, selected, parts):
    bpy.ops.mesh.primitive_cube_add(location=(1, 2, 3))
    cube, root = bpy.context.object, live.root
    cube.parent = root
    root.location, root.rotation_euler.z, root.scale = (5, 6, 7), 0.5, (2, 2, 2)
    bpy.context.view_layer.update()
    before = {item: np.array(item.matrix_world) for item in bpy.data.objects}
    select_only(
        *[root] * (selected != "chunks"), *list(chunks(live).values()) * (selected != "root")
    )
    bpy.ops.object.transform_apply(**{p: p in parts for p in ("location", "rotation", "scale")})
    assert_holds(live, hilly_map())
    assert_holds(live, edit(live, elevation=5))
    bpy.context.view_layer.update()
    for item, place in before.items():
        assert np.allclose(item.matrix_world, place, atol=1e-4), item.name


@pytest.mark.parametrize("streaming", ["OFF", "ON"])
def test_applying_all_transforms_moves_neither_the_entities_nor_the_map(bpy, live, streaming):
    live.root.hex_terrain_streaming.rule = "GRID_3"
    live.root.hex_terrain_streaming.mode = streaming
    bpy.ops.hex_terrain.add_entity(type="door", cell=(1, 1), rotation=(0, 0, 1), scale=(2, 2, 2))
    live.root.location = 5, 6, 7
    before = live.read()
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.transform_apply()
    assert live.read() == before
    assert live.root.location[:] == (5, 6, 7)


@pytest.mark.parametrize("parts", ["location rotation scale", "scale", "location"])
def test_applying_all_transforms_moves_no_outline_and_nothing_on_an_entity(bpy, live, parts):
    bpy.ops.mesh.primitive_cube_add(location=(3, 1, 2), rotation=(0, 0, 1))
    rock = bpy.context.object
    rock.scale = 2, 1, 1
    bpy.ops.hex_terrain.flag_obstacle()
    hex_map = live.read()
    hex_terrain_addon.add_entity(hex_map, "trigger", cell=(1, 0), polygon=[(0, 0), (3, 0), (0, 2)])
    live.write(hex_map)
    holder = rock
    for kind in ("door", "spawn"):  # each hangs on the one before
        bpy.ops.hex_terrain.add_entity(type=kind, cell=(1, 1), rotation=(0, 0, 30))
        bpy.context.object.parent = holder
        bpy.context.object.matrix_parent_inverse = holder.matrix_basis.inverted()
        holder = bpy.context.object
    live.root.location, live.root.scale = (5, 6, 7), (2, 2, 2)
    bpy.context.view_layer.update()
    before, corner = live.read(), rock.data.vertices[0].co.copy()
    places = {item: np.array(item.matrix_world) for item in bpy.data.objects}
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.transform_apply(**{p: p in parts for p in ("location", "rotation", "scale")})
    bpy.context.view_layer.update()
    assert len(before.entities) == 4 and tuple(live.read().entities) == tuple(before.entities)
    assert holder.parent.parent == rock
    assert np.allclose(rock.data.vertices[0].co, corner, atol=1e-4)
    for item, place in places.items():
        assert np.allclose(item.matrix_world, place, atol=1e-4), item.name


def test_applying_a_transform_keeps_it_even_if_the_chunks_are_disabled(bpy, live):
    live.root.scale = 2, 2, 2
    for chunk in chunks(live).values():
        chunk.hide_viewport = True
    bpy.context.view_layer.update()
    select_only(live.root)
    bpy.ops.object.transform_apply()
    assert live.root.scale[:] == (2, 2, 2)
    assert_holds(live, hilly_map())


@pytest.mark.parametrize(
    "values",
    [
        {"delta_location": (0, 0, 3)},
        {"delta_rotation_euler": (0, 0, 1)},
        {"delta_scale": (2, 1, 1)},
        {"rotation_mode": "QUATERNION", "delta_rotation_quaternion": (0, 0, 0, 1)},
    ],
)
def test_a_chunk_that_is_moved_by_a_delta_transform_is_put_back(bpy, live, values):
    bpy.context.view_layer.update()
    chunk = next(iter(chunks(live).values()))
    place = chunk.matrix_world.copy()
    for name, value in values.items():
        setattr(chunk, name, value)
    bpy.context.view_layer.update()
    bpy.context.view_layer.update()
    assert chunk.matrix_world == place


def test_a_chunk_that_was_moved_unseen_is_put_back_when_its_mesh_changes(bpy, live):
    bpy.context.view_layer.update()
    chunk = next(iter(chunks(live).values()))
    home, places = chunk.location.copy(), np.array([item.location for item in bpy.data.objects])
    places[bpy.data.objects.find(chunk.name)] += 5
    bpy.data.objects.foreach_set("location", places.ravel())
    chunk.data.update()
    bpy.context.view_layer.update()
    assert chunk.location == home


@pytest.mark.parametrize(
    "change",
    [
        lambda hex_map: hex_map.add_layer(Layer("reeds", "density")),
        lambda hex_map: hex_map.add_layer(Layer("gold", "integer")),
        lambda hex_map: setattr(hex_map, "props", (PropRule(layer="farms", max_scale=3),)),
        lambda hex_map: setattr(hex_map, "palette", hex_map.palette.edited(0, name="Lawn")),
        lambda hex_map: setattr(hex_map, "settings", hex_map.settings.replace(wall_height=1)),
    ],
)
def test_a_hand_edit_outlasts_an_edit_that_changes_nothing_in_its_chunk(live, change):
    hex_map = edit(live, (1, 1), plants=80)
    chunks(live)[0, 0].data.vertices[0].co.z = 9
    change(hex_map)
    live.write(hex_map)
    assert chunks(live)[0, 0].data.vertices[0].co.z == 9


def test_keyframes_on_the_modifiers_are_warned_of(bpy, live):
    bpy.ops.mesh.primitive_cube_add()
    displace = bpy.context.object.modifiers.new("Displace", "DISPLACE")
    bpy.context.object.keyframe_insert("location")
    with collecting() as notices:
        live.root.hex_terrain.look.modifiers = "Cube"
        assert not notices
        displace.keyframe_insert("strength")
        edit(live, elevation=5)
    assert ["'Cube' are animated" in notice.message for notice in notices] == [True]
