"""Props as Blender evaluates them, and the artist's own collections."""

from collections import Counter

import pytest

import hex_terrain_addon
from hex_terrain_addon.meshing.props.models import built_in_models
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.props.rules import PropRule
from hex_terrain_addon.scene.props.instancing import models_in
from tests.meshing.props.test_props import LAYERS, props_of
from tests.scene.inspection import assert_shows, data_blocks, edit, reopen


def shown(bpy):
    """The name and the matrix of each instance."""
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    return [(each.object.name, each.matrix_world.copy()) for each in instances if each.is_instance]


def names(bpy):
    return Counter(name for name, _ in shown(bpy))


def add_model(bpy, collection, name):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(0, 0, 0), (1, 0, 0), (0, 0, 1)], [], [(0, 1, 2)])
    model = bpy.data.objects.new(name, mesh)
    model.location = 50, 60, 70
    collection.objects.link(model)
    return model


def own_trees(bpy, *models):
    trees = bpy.data.collections.new("Trees")
    for name in models:
        add_model(bpy, trees, name)
    return trees


@pytest.fixture
def wood(live):
    edit(live, live.read().cells(), plants=50)
    return live


def test_each_point_shows_its_model_with_its_transform(bpy, live):
    hex_map = edit(live, live.read().cells(), plants=60, farms=20, buildings=20)
    assert_shows(live)
    expected = {(round(p[0], 4), round(p[1], 4)): p for p in props_of(hex_map)}
    assert len(shown(bpy)) == len(expected) > 100
    for name, matrix in shown(bpy):
        _, _, z, number, model, turn, scale = expected[
            tuple(round(v, 4) for v in matrix.translation.xy)
        ]
        assert name == f"Hex {built_in_models(LAYERS[int(number) - 1])[int(model)].name}"
        wanted = matrix.Rotation(turn, 3, "Z") * scale
        assert [*matrix.col[0].xyz, matrix[2][3]] == pytest.approx([*wanted.col[0], z], abs=1e-4)
    assert len(bpy.data.node_groups) == 1
    assert set(bpy.context.scene.objects) == {live.root, *live.root.children}


def test_a_cancelled_draft_takes_back_models_and_modifiers(bpy, live):
    before, draft, hex_map = data_blocks(), live.begin(), live.read()
    hex_map.set((0, 0), plants=100)
    draft.show(hex_map)
    assert shown(bpy)
    draft.cancel()
    assert data_blocks() == before
    assert not bpy.data.node_groups and not bpy.data.collections
    assert not any(chunk.modifiers for chunk in live.root.children)


def test_props_follow_undo_and_redo(bpy, live):
    bpy.ops.ed.undo_push()
    edit(live, plants=100)
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert not shown(bpy)
    bpy.ops.ed.redo()
    assert len(shown(bpy)) == 13


def test_a_saved_file_shows_its_props_without_the_add_on(bpy, wood, tmp_path):
    before = names(bpy)
    hex_terrain_addon.unregister()
    try:
        reopen(tmp_path / "wood.blend")
        assert names(bpy) == before
    finally:
        hex_terrain_addon.register()


def test_a_weight_picks_the_very_model_whatever_the_names(bpy, wood):
    awkward = ["Tree", "Tree.001", "Tree 10", "Tree 9", "Tree_a", "TreeB", "tree09", "Tree9", "Él"]
    awkward += ["oak", "Oak 2"]
    trees, rule = own_trees(bpy, *awkward), wood.root.hex_terrain_props
    rule.collection = "Trees"
    for index, model in enumerate(models_in(trees)):
        rule.weights = [k == index for k in range(32)]
        assert names(bpy).keys() == {model.name}
    assert max(matrix.translation.length for _, matrix in shown(bpy)) < 10


def test_renaming_and_editing_the_collection_keeps_props_and_weights(bpy, wood):
    trees, rule = own_trees(bpy, "Elm", "Yew"), wood.root.hex_terrain_props
    rule.collection = "Trees"
    rule.weights[0] = 0
    count = names(bpy)["Yew"]
    trees.name, trees.objects["Elm"].name = "Woods", "Zelkova"
    wood.rebuild()
    assert names(bpy) == {"Yew": count} and rule.collection == "Woods"
    add_model(bpy, trees, "Ash")
    bpy.context.view_layer.update()
    assert names(bpy).keys() == {"Ash", "Yew"} and names(bpy).total() == count


@pytest.mark.parametrize("fault", ["is not in this file", "has no models", "holds a map"])
def test_an_unusable_collection_gives_the_default_and_a_warning(bpy, wood, fault):
    if fault != "is not in this file":
        trees = own_trees(bpy)
        if fault == "holds a map":
            trees.objects.link(wood.root.children[0])
    hex_map = wood.read()
    hex_map.props = (PropRule("plants", "Trees"),)
    with collecting() as notices:
        wood.write(hex_map)
    assert [f"'Trees' {fault}" in notice.message for notice in notices] == [True]
    assert "Hex Oak" in names(bpy)


def test_a_layer_can_be_added_renamed_and_removed(bpy, live):
    ops, before = bpy.ops.hex_terrain, live.read()
    assert not ops.remove_prop_layer.poll()
    ops.add_prop_layer()
    edit(live, rocks=100)
    live.root.hex_terrain_props.count = 7
    rocks = shown(bpy)
    assert len(rocks) == 7 and names(bpy).keys() <= {"Hex Boulder", "Hex Stones"}
    ops.rename_prop_layer(name="scree")
    assert live.read().get((0, 0), "scree") == 100 and shown(bpy) == rocks
    with pytest.raises(RuntimeError, match="taken"):
        ops.rename_prop_layer(name="Plants")
    ops.remove_prop_layer()
    assert live.read() == before and not shown(bpy)
