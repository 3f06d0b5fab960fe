import pytest

from hex_terrain_addon.scene.live import active_map


@pytest.fixture
def live(bpy):
    bpy.ops.hex_terrain.new_map(radius=2)
    bpy.ops.hex_terrain.add_layer(name="owner", choices="Red, 青,")
    return active_map(bpy.context)


def test_a_script_adds_layers_and_paints_them(bpy, live):
    ops = bpy.ops.hex_terrain
    ops.add_layer(name="cover", kind="FLOAT", on="EDGES")
    ops.brush(cell=(0, 0), mode="LAYER", layer="owner", value="青")
    ops.stroke(path="0,0 1,0", mode="EDGE", layer="cover", value="0.5")
    ops.brush(cell=(0, 0), mode="WALKABLE", force="OPEN")
    values = live.read().read((0, 0), ["owner", "cover", "walkable"])
    assert [value.tolist() for value in values.values()] == [2, [0.5, 0, 0, 0, 0, 0], 1]
    with pytest.raises(RuntimeError, match="is taken"):
        ops.add_layer(name="Owner")


def test_the_panel_renames_and_removes_without_repainting_the_rest(bpy, live):
    ops, group = bpy.ops.hex_terrain, live.root.hex_terrain_layers
    ops.brush(cell=(0, 0), mode="LAYER", layer="owner", value="Red")
    ops.brush(cell=(1, 0), mode="LAYER", layer="owner", value="青")
    group.choice = "青"
    group.choice_name, group.choice_color, group.layer_name = "Blue", (0, 0, 1), "side"
    ops.add_choice()
    group.choice = "Red"
    ops.remove_choice()
    layer = live.read().layers["side"]
    assert [(choice.id, choice.name) for choice in layer.choices] == [(2, "Blue"), (3, "Choice")]
    assert layer.choice(2).color == "#0000ff"
    assert live.read().get([(0, 0), (1, 0)], "side").tolist() == [0, 2]
    ops.remove_layer()
    assert "side" not in live.read().layers


def test_undo_brings_back_a_removed_layer_with_its_edges(bpy, live):
    bpy.ops.hex_terrain.add_layer(name="border", kind="BOOLEAN", on="EDGES")
    bpy.ops.hex_terrain.brush(cell=(0, 0), mode="LAYER", layer="border", radius=1)
    before = live.read()
    bpy.ops.ed.undo_push()
    bpy.ops.hex_terrain.remove_layer()
    bpy.ops.ed.undo_push()
    assert live.read() != before
    bpy.ops.ed.undo()
    assert live.read() == before and before.get(before.cells(), "border").sum() == 2 * 18
