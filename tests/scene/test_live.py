"""Editing a map in the open file."""

import numpy as np
import pytest
from hypothesis import given, settings

from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.scene.live import active_map, create_map
from hex_terrain_addon.session import Event, reset
from tests import strategies
from tests.scene.inspection import (
    add_map,
    assert_holds,
    assert_shows,
    chunks,
    data_blocks,
    edit,
    mark_chunks,
    select_only,
    values,
)


@settings(max_examples=12)
@given(strategies.maps(side=5, with_optional=True), strategies.seeds)
def test_after_any_edits_the_local_rebuild_equals_a_full_one(bpy, hex_map, seed):
    random = np.random.default_rng(seed)
    live = create_map(bpy.context, hex_map)
    for _ in range(3):
        cells = hex_map.cells()
        some = cells[random.random(len(cells)) < 0.2]
        hex_map.add(some + random.integers(-2, 3, 2))
        strategies.scribble(hex_map, some, random, every_layer=random.random() < 0.5)
        hex_map.remove(cells[random.random(len(cells)) < 0.1])
        live.write(hex_map)
        reset(Event.LOAD)
        assert_holds(live, hex_map)
        assert all(chunk.data.vertices for chunk in chunks(live).values())


def test_a_dab_meshes_only_the_chunks_that_it_reaches(bpy):
    live = add_map(radius=8)
    remeshed = mark_chunks(live)
    edit(live, (1, 1), elevation=9)
    assert remeshed() == {(0, 0)}
    edit(live, (3, 1), elevation=9)
    assert remeshed() == {(0, 0), (1, 0)}


def test_painting_and_palette_colours_recolour_without_remeshing(live):
    def colors():
        return [values(c.data, "Color", "color", 4).tolist() for c in chunks(live).values()]

    remeshed, before = mark_chunks(live), colors()
    hex_map = edit(live, shapes.hexagon(2), terrain="Snow")
    hex_map.palette = hex_map.palette.edited("Snow", color="#ff0000")
    live.write(hex_map)
    assert not remeshed()
    painted = colors()
    live.rebuild()
    assert before != painted == colors()


def test_chunks_are_valid_flat_shaded_and_show_their_colours(bpy, live):
    for chunk in chunks(live).values():
        mesh = chunk.data
        assert not mesh.validate()
        assert not any(face.use_smooth for face in mesh.polygons)
        assert mesh.color_attributes.active_color_name == "Color"
        assert mesh.color_attributes.default_color_name == "Color"
        for material in mesh.materials:
            shader = material.node_tree.nodes["Principled BSDF"]
            assert shader.inputs["Base Color"].links[0].from_node.layer_name == "Color"
            assert shader.inputs["Alpha"].is_linked == (material.name in ("Hex Water", "Hex River"))
    areas = [area for area in bpy.data.screens["Layout"].areas if area.type == "VIEW_3D"]
    assert areas[0].spaces[0].shading.color_type == "VERTEX"


def test_a_replaced_material_survives_edits_and_rebuilds(bpy, live):
    chunks(live)[0, 0].data.materials[0] = mine = bpy.data.materials.new("Mine")
    edit(live, elevation=5)
    live.rebuild()
    assert chunks(live)[0, 0].data.materials[0] == mine


def test_long_layer_names_zero_bytes_and_far_pages_are_stored(live):
    hex_map, name = live.read(), "é" * 150
    hex_map.add_layer(Layer(name, "density"))
    hex_map.add([(0, 0), (-900_000, 900_000)], **{name: [0, 100]})
    live.write(hex_map)
    reset(Event.LOAD)
    assert_holds(live, hex_map)


def test_erasing_frees_chunks_and_pages(bpy, live):
    before = len(bpy.data.texts), len(bpy.data.objects), len(bpy.data.meshes)
    hex_map = edit(live, (500, 500))
    hex_map.remove((500, 500))
    live.write(hex_map)
    assert (len(bpy.data.texts), len(bpy.data.objects), len(bpy.data.meshes)) == before
    live.write(hex_map.blank_copy())
    assert not live.root.children and not len(live.read())


@pytest.mark.parametrize(
    ("name", "value", "stored"),
    [
        ("cell_size", 2, 2.0),
        ("noise", 0.2, 0.2),
        ("chunk_size", 2, 2),
        ("orientation", "FLAT", "flat"),
        ("cliff_color", (1, 0, 0), "#ff0000"),
    ],
)
def test_a_setting_set_on_the_root_rebuilds_the_map(live, name, value, stored):
    expected = live.read()
    expected.settings = expected.settings.replace(**{name: stored})
    setattr(live.root.hex_terrain, name, value)
    assert_holds(live, expected)
    assert len(live.root.children) == len([c for c in live.root.children if c.data.vertices])
    shown = getattr(live.root.hex_terrain, name)
    assert (tuple(shown) if name == "cliff_color" else shown) == pytest.approx(value)


def test_a_setting_on_an_object_that_is_no_map_only_warns(bpy):
    bpy.ops.mesh.primitive_cube_add()
    with collecting() as notices:
        bpy.context.object.hex_terrain.cell_size = 2
    assert "Cube" in notices[0].message
    assert bpy.context.object.hex_terrain.cell_size == 1


def test_too_many_chunks_are_refused_before_any_is_made(bpy):
    before = data_blocks()
    with pytest.raises(HexTerrainError, match="larger chunk size"):
        create_map(bpy.context, HexMap(shapes.rectangle(101, 100) * 4, Settings(chunk_size=2)))
    assert data_blocks() == before


def test_a_solid_map_of_too_many_chunks_streams(bpy):
    assert create_map(
        bpy.context, HexMap(shapes.rectangle(101, 100), Settings(chunk_size=1))
    ).stream


def _sweeping_draft(live):
    """It adds a chunk and a page, empties a chunk, and changes others."""
    hex_map, draft = live.read(), live.begin()
    hex_map.add((200, 0))
    draft.show(hex_map)
    hex_map.remove([cell for cell in hex_map.cells() if cell[1] < 0])
    hex_map.set((0, 0), elevation=7, terrain="Snow")
    draft.show(hex_map)
    assert_shows(live, hex_map)
    return draft, hex_map


def test_a_cancelled_draft_leaves_exactly_what_it_found(live):
    stored, before = live.read(), data_blocks()
    _sweeping_draft(live)[0].cancel()
    assert data_blocks() == before
    assert_holds(live, stored)


@pytest.mark.parametrize("linked", [False, True])
def test_a_cancelled_draft_on_a_duplicate_leaves_exactly_what_it_found(bpy, live, linked):
    select_only(live.root, *(live.root.children if linked else ()))
    bpy.ops.object.duplicate(linked=linked)
    before = data_blocks()
    _sweeping_draft(active_map(bpy.context))[0].cancel()
    assert data_blocks() == before
    assert_shows(live)


def test_a_cancelled_draft_takes_back_the_materials_that_it_needed(bpy):
    live = create_map(bpy.context, HexMap())
    before, draft = data_blocks(), live.begin()
    draft.show(HexMap((0, 0)))
    assert bpy.data.materials
    draft.cancel()
    assert data_blocks() == before


def test_a_committed_draft_is_stored_and_frees_what_it_emptied(live):
    stored = live.read()
    draft, hex_map = _sweeping_draft(live)
    assert live.read() == stored
    assert np.array_equal(draft.commit().cells, hex_map.changes_since(stored).cells)
    assert_holds(live, hex_map)
    assert all(chunk.data.vertices for chunk in chunks(live).values())


def test_a_draft_that_ends_where_it_began_changes_no_data_block(live):
    stored, before = live.read(), data_blocks()
    draft, _ = _sweeping_draft(live)
    draft.show(stored)
    assert not draft.commit()
    assert data_blocks() == before
    assert_holds(live, stored)
