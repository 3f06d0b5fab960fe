"""Moving, cutting and deleting cells with their entities."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hex_terrain_addon as ht
from hex_terrain_addon.editing.brush.settings import Brush
from hex_terrain_addon.editing.brush.stroke import Stroke
from hex_terrain_addon.editing.entities.queries import entity_cells
from hex_terrain_addon.editing.moving import (
    Move,
    PickedUpCells,
    cut_region,
    delete_cells,
    paste_region,
)
from hex_terrain_addon.editing.regions import Placement
from hex_terrain_addon.model.entities.catalog import Catalog, EntityType
from hex_terrain_addon.model.entities.entity import axes
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import styled

HILL = hexes.within((-3, 0), 1)


def level(style="terraced", orientation="pointy"):
    hex_map = ht.HexMap(shapes.hexagon(6), styled(Settings(orientation=orientation), style))
    hex_map.set(hex_map.cells(), elevation=1, terrain="Sand")
    hex_map.set(HILL, elevation=[2, 3, 2, 4, 2, 3, 2], terrain="Stone", plants=40)
    ht.apply_brush(hex_map, [(-3, 0), (-2, 0)], mode="road")
    ht.add_entity(hex_map, "door", cell=(-2, 0), rotation=(0, 0, 20))
    ht.add_entity(hex_map, "spawn", cell=(0, 5))
    return hex_map


@settings(max_examples=12)
@given(
    st.sampled_from(["terraced", "landscape"]),
    st.sampled_from(["pointy", "flat"]),
    st.tuples(st.integers(-5, 9), st.integers(-3, 1)),
    st.integers(-3, 3),
    st.booleans(),
)
def test_an_entity_keeps_its_place_on_cells_however_they_move(style, orientation, by, turns, flip):
    before = level(style, orientation)
    moved, cells = PickedUpCells(before, HILL).put_down(by, Move(turns=turns, flip=flip))
    assert sorted(moved.get(cells, "elevation")) == sorted(before.get(HILL, "elevation"))
    assert len(moved.cells_with("Stone")) == 7
    assert moved.contains(before.cells()).all()
    door, spawn = moved.entities
    home, middle = entity_cells(moved)[0], np.add((-3, 0), by)
    [way] = np.flatnonzero(hexes.unpack_directions(moved.get(middle, "road")))
    assert (middle + hexes.DIRECTIONS[way] == home).all()
    assert door.position[2] == pytest.approx(ht.top_heights(moved, home), abs=2e-3)
    assert (door.id, spawn) == (1, before.entities[1])

    def facing_along_road(hex_map, entity, start):
        return axes(entity)[:2, 1] @ (entity.position[:2] - hex_map.layout.to_world(start))

    wanted = facing_along_road(before, before.entities[0], (-3, 0))
    assert facing_along_road(moved, door, middle) == pytest.approx(wanted, abs=1e-3)


def test_the_ground_closes_behind_moved_cells_unless_a_hole_is_asked_for():
    moved, _ = PickedUpCells(level(), HILL).put_down((5, 0), Move())
    left = moved.read(HILL, ["elevation", "terrain", "plants", "road"])
    assert {name: set(values.tolist()) for name, values in left.items()} == {
        **{"elevation": {1}, "terrain": {1}, "plants": {0}, "road": {0}}
    }
    moved, _ = PickedUpCells(level(), HILL, "hole").put_down((5, 0), Move())
    assert not moved.contains(HILL).any()


def test_deleting_takes_entities_and_the_roads_that_led_there():
    hex_map = level()
    ht.apply_brush(hex_map, [(-2, 0), (0, 0)], mode="road")
    delete_cells(hex_map, HILL)
    assert [entity.type for entity in hex_map.entities] == ["spawn"]
    assert hex_map.get((-1, 0), "road") == 1


def test_a_cut_entity_keeps_its_id_once_and_brings_its_type_to_another_map():
    hex_map = level()
    hex_map.catalog = Catalog((*hex_map.catalog.types, EntityType("chest")))
    ht.add_entity(hex_map, "chest", polygon=[(-6, 0), (-5, -0.5), (-4.6, 0.5)])
    region = cut_region(hex_map, HILL)
    for cell in (2, 0), (2, -3):
        paste_region(hex_map, region, cell, Placement())
    assert [entity.id for entity in hex_map.entities] == [1, 2, 3, 4, 5]
    assert hex_map.entities[2].polygon[0] == pytest.approx((-6 + 5 * 3**0.5, 0), abs=1e-3)
    other = ht.HexMap(shapes.hexagon(3), Settings(cell_size=2))
    paste_region(other, region, (0, 0), Placement())
    assert entity_cells(other).tolist() == [[1, 0], [0, 0]]
    assert other.catalog.find("chest")


def test_cells_and_entities_move_over_the_seam_of_a_wrapping_map():
    hex_map = ht.HexMap(shapes.rectangle(8, 3), Settings(wrap_columns=8))
    hex_map.set([(7, 0), (0, 0)], elevation=[2, 3])
    for cell in (7, 0), (0, 0):
        ht.add_entity(hex_map, "spawn", cell=cell)
    moved, _ = PickedUpCells(hex_map, [(7, 0), (0, 0)]).put_down((2, 0), Move())
    assert entity_cells(moved).tolist() == [[1, 0], [2, 0]]
    assert moved.get(entity_cells(moved), "elevation").tolist() == [2, 3]


@pytest.mark.parametrize("mode", ["raise", "paint", "road", "edge_river", "erase"])
def test_a_selection_masks_the_brush(mode):
    before, after = level(), level()
    Stroke(after, Brush(mode=mode, radius=3), HILL).draw([(-3, -3), (-3, 3)])
    changed = after.changes_since(before).cells
    assert len(changed)
    assert hexes.distance(changed, (-3, 0)).max() <= 1
