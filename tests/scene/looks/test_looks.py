"""The artist's materials, modifiers and textures on live chunks."""

import numpy as np
import pytest

from hex_terrain_addon import files
from hex_terrain_addon.meshing.core.parts import PARTS
from hex_terrain_addon.model.look import Look
from hex_terrain_addon.model.notices import collecting
from tests.scene.inspection import chunks, data_blocks, edit, reopen, save, values

FAR = (40, 40)


def worn(live, part="ground"):
    slots = [chunk.material_slots[PARTS.index(part)] for chunk in chunks(live).values()]
    return {slot.material.name for slot in slots}


def texture(bpy, live, row=0, name="Moss"):
    image = bpy.data.images.new(name, 4, 4)
    live.root.hex_terrain.terrains[row].texture = image.name
    return image


@pytest.mark.parametrize("part", PARTS)
def test_a_chosen_material_survives_rebuilds_and_reaches_new_chunks(bpy, live, part):
    setattr(live.root.hex_terrain.look, part, bpy.data.materials.new("Mine").name)
    bpy.data.materials["Mine"].name = "Renamed"
    edit(live, FAR)
    assert worn(live, part) == {"Renamed"}
    bpy.ops.hex_terrain.set_chunk_size(chunk_size=2)
    bpy.ops.hex_terrain.rebuild()
    assert worn(live, part) == {"Renamed"} == {getattr(live.root.hex_terrain.look, part)}
    setattr(live.root.hex_terrain.look, part, "")
    assert worn(live, part) == {f"Hex {part.title()}"}


@pytest.mark.parametrize("link", ["DATA", "OBJECT"])
@pytest.mark.parametrize("then", ["edit", "rebuild", "button"])
def test_a_material_put_on_one_chunk_becomes_the_maps(bpy, live, link, then):
    slot = chunks(live)[0, 0].material_slots[0]
    mine = slot.material.copy()  # as the button beside a material does
    slot.link = link
    slot.material = mine
    assert live.read().look == Look(ground=mine.name)
    {
        "edit": lambda: edit(live, FAR),
        "rebuild": bpy.ops.hex_terrain.rebuild,
        "button": bpy.ops.hex_terrain.update_look,
    }[then]()
    assert worn(live) == {mine.name} == {live.read_terrain().look.ground}

    chunks(live)[0, 0].material_slots[0].material = bpy.data.materials["Hex Ground"]
    bpy.ops.hex_terrain.update_look()
    assert worn(live) == {"Hex Ground"} and live.read().look == Look()


def test_a_material_put_on_by_hand_offers_to_spread_until_it_has(bpy, live):
    chunk = bpy.context.view_layer.objects.active = chunks(live)[0, 0]
    offers = bpy.types.HEX_TERRAIN_PT_material_reminder.poll
    assert not offers(bpy.context)
    chunk.data.materials[2] = bpy.data.materials.new("Lava")
    assert offers(bpy.context)
    bpy.ops.hex_terrain.update_look()
    assert not offers(bpy.context)


def test_a_material_put_on_by_hand_is_saved_as_the_maps(bpy, live, tmp_path):
    chunks(live)[0, 0].data.materials[2] = bpy.data.materials.new("Lava")
    save(tmp_path / "map.blend")
    assert files.load(tmp_path / "map.blend").look == Look(water="Lava")
    edit(live, FAR)
    assert worn(live, "water") == {"Lava"}


def test_a_freed_name_can_go_to_another_material(bpy, live):
    look = live.root.hex_terrain.look
    look.ground = bpy.data.materials.new("Material").name
    bpy.data.materials["Material"].name = "Moss"
    chunks(live)[0, 0].data.materials[2] = bpy.data.materials.new("Material")
    bpy.ops.hex_terrain.rebuild()
    assert (worn(live), worn(live, "water")) == ({"Moss"}, {"Material"})


def test_renaming_a_stock_material_replaces_nothing(bpy, live):
    texture(bpy, live)
    for material in list(bpy.data.materials):
        material.name += " renamed"
    assert live.read().look == Look()


def test_a_deleted_material_gives_the_stock_one_and_one_warning(bpy, live):
    live.root.hex_terrain.look.ground = bpy.data.materials.new("Mine").name
    bpy.data.materials.remove(bpy.data.materials["Mine"])
    with collecting() as notices:
        edit(live, elevation=1)
        edit(live, elevation=2)
    assert ["'Mine' is not in this file" in notice.message for notice in notices] == [True]
    assert worn(live) == {"Hex Ground"} and live.read().look.ground == "Mine"


def test_the_maps_modifiers_reach_every_chunk_and_leave_a_chunks_own(bpy, live):
    edit(live, plants=100)
    chunks(live)[0, 0].modifiers.new("Own", "WELD")
    bpy.ops.hex_terrain.edit_modifiers()
    holder = bpy.context.object
    holder.modifiers.new("Lift", "DISPLACE").strength = 3
    edit(live, FAR)
    assert {chunk.modifiers[0].strength for chunk in chunks(live).values()} == {3}
    holder.modifiers[0].strength = 5
    bpy.ops.hex_terrain.update_look()
    assert {chunk.modifiers[0].strength for chunk in chunks(live).values()} == {5}
    live.root.hex_terrain.look.modifiers = ""
    assert [m.name for m in chunks(live)[0, 0].modifiers] == ["Hex Instances", "Own"]


def test_a_node_groups_inputs_are_copied(bpy, live):
    tree = bpy.data.node_groups.new("Swell", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    key = tree.interface.new_socket("Shift", socket_type="NodeSocketVector").identifier
    start, move, end = map(
        tree.nodes.new, ("NodeGroupInput", "GeometryNodeSetPosition", "NodeGroupOutput")
    )
    tree.links.new(start.outputs[0], move.inputs[0])
    tree.links.new(start.outputs[1], move.inputs["Offset"])
    tree.links.new(move.outputs[0], end.inputs[0])
    bpy.ops.hex_terrain.edit_modifiers()
    modifier = bpy.context.object.modifiers.new("Swell", "NODES")
    modifier.node_group = tree
    if hasattr(modifier, "properties"):
        getattr(modifier.properties.inputs, key).value = (0, 0, 7)
    else:
        modifier[key][2] = 7
    edit(live, FAR)
    for chunk in chunks(live).values():
        shown = chunk.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        assert shown.vertices[0].co.z - chunk.data.vertices[0].co.z == pytest.approx(7)


def test_a_stroke_dresses_its_new_chunks_and_cancels_without_a_trace(bpy, live):
    texture(bpy, live)
    bpy.ops.hex_terrain.edit_modifiers()
    bpy.context.object.modifiers.new("Lift", "DISPLACE")
    bpy.ops.hex_terrain.update_look()
    before, draft, hex_map = data_blocks(), live.begin(), live.read()
    hex_map.add(FAR)
    draft.show(hex_map)
    assert worn(live) == {"Hex Map Ground"}
    assert all(len(chunk.modifiers) == 1 for chunk in chunks(live).values())
    draft.cancel()
    assert data_blocks() == before


def test_undo_takes_a_look_back(bpy, live):
    bpy.data.materials.new("Mine").use_fake_user = True
    bpy.ops.ed.undo_push(message="Before")
    live.root.hex_terrain.look.ground = "Mine"
    bpy.ops.ed.undo_push(message="After")
    bpy.ops.ed.undo()
    edit(live, FAR)
    assert worn(live) == {"Hex Ground"} and live.read().look == Look()


def test_painting_updates_the_attributes_as_a_rebuild_would(bpy, live):
    def attributes():
        mesh = chunks(live)[0, 0].data
        found = {"hex_terrain": values(mesh, "hex_terrain", "value", 1, np.int32).tolist()}
        found["hex_tint"] = values(mesh, "hex_tint", "value", 1).tolist()
        weights = [layer.name for layer in mesh.attributes if "weights" in layer.name]
        return found | {name: values(mesh, name, "vector", 3).tolist() for name in weights}

    texture(bpy, live)
    for paint, groups in (({"terrain": 4}, 2), ({"color": "#ff0000"}, 2), ({"terrain": 1}, 1)):
        before = attributes()
        chunks(live)[0, 0].data.attributes.new("witness", "INT", "POINT")
        edit(live, (1, 1), **paint)
        painted = attributes()
        assert "witness" in chunks(live)[0, 0].data.attributes  # so it was not remeshed
        bpy.ops.hex_terrain.rebuild()
        assert before != painted == attributes() and len(painted) == 2 + groups


def test_a_texture_outlasts_saving_and_keeps_the_artists_nodes(bpy, live, tmp_path):
    image = bpy.data.images.new("Made", 4, 4)
    image.save(filepath=str(tmp_path / "moss.png"))
    bpy.ops.hex_terrain.open_texture(filepath=str(tmp_path / "moss.png"))
    bpy.data.materials["Hex Map Ground"].node_tree.nodes.new("ShaderNodeBump").name = "Mine"
    live.root.hex_terrain.grid_opacity = 0.5
    reopen(tmp_path / "map.blend")
    bpy.ops.hex_terrain.rebuild()
    nodes = bpy.data.materials["Hex Map Ground"].node_tree.nodes
    assert [node.image.name for node in nodes if node.type == "TEX_IMAGE"] == ["moss.png"]
    assert "Mine" in nodes

    (tmp_path / "torn.png").write_text("no picture")
    with pytest.raises(RuntimeError, match=r"torn\.png: it is not an image"):
        bpy.ops.hex_terrain.open_texture(filepath=str(tmp_path / "torn.png"))
    assert "torn.png" not in bpy.data.images
