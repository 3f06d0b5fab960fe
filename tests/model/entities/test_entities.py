from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from hex_terrain_addon.editing.entities import catalog_edits as edits
from hex_terrain_addon.editing.entities.queries import (
    add_entity,
    change_entity,
    entity_cells,
    find_entities,
    remove_entity,
)
from hex_terrain_addon.model.entities.catalog import Catalog, Component, EntityType, Field
from hex_terrain_addon.model.entities.entity import Entity, footprint
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.hexmap import ridden
from hex_terrain_addon.model.surface import top_heights
from tests.entity_level import small_level
from tests.entity_strategies import entities


def ids(found):
    return [entity.id for entity in found]


@settings(max_examples=40)
@given(entities)
def test_rounding_is_stable_and_survives_32_bit_floats(entity):
    assert replace(entity) == entity
    position, scale = np.float32([entity.position, entity.scale]).tolist()
    rotation = np.degrees(np.float32(np.radians(entity.rotation)).tolist())
    assert replace(entity, position=position, scale=scale, rotation=rotation) == entity


def test_queries_combine_component_type_cell_and_range():
    level = small_level()
    assert ids(find_entities(level, component="trigger")) == [2]
    assert ids(find_entities(level, component=["loading", "spawn"])) == [1]
    assert ids(find_entities(level, type="Monster")) == [3]
    assert ids(find_entities(level, cell=(1, 0))) == [2]
    assert ids(find_entities(level, cell=(1, 0), radius=2)) == [1, 2]
    assert ids(find_entities(level, cell=(1, 0), radius=3, type="monster")) == [3]


def test_a_removed_id_is_not_given_out_again_and_copies_are_independent():
    level = small_level()
    earlier = level.copy()
    remove_entity(level, 3)
    assert add_entity(level, "spawn").id == 4
    assert ids(earlier.entities) == [1, 2, 3]


def test_fields_come_from_the_entity_then_the_type_then_the_component():
    level = small_level()
    edits.set_type_component(level, "door", "door", {"key": "brass"})
    door = change_entity(level, 2, components={"obstacle": {}, "trigger": {"once": True}})
    assert level.catalog.values_of(door) == {
        "door": {"locked": True, "key": "brass"},
        "loading": {"load_first": False},
        "trigger": {"once": True},
        "obstacle": {},
    }
    assert level.catalog.is_obstacle(door) and not level.catalog.is_spawn(door)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"type": "dragon"}, "no type 'dragon'"),
        ({"cell": (9, 9)}, "not on the map"),
        ({"position": (0, float("nan"), 0)}, "position must be within"),
        ({"size": (1, -1, 1)}, "negative"),
        ({"id": 9}, "'id' is not"),
        ({"polygon": [(0, 0), (1, 1)]}, "at least 3"),
        ({"components": {"door": {"locked": 1}}}, "true or false"),
        ({"components": {"door": {"ajar": True}}}, "no field 'ajar'"),
    ],
)
def test_a_bad_change_is_refused_and_changes_nothing(values, cause):
    level = small_level()
    with pytest.raises(HexTerrainError, match=cause):
        change_entity(level, 2, **values)
    assert level == small_level()


def test_a_footprint_is_the_turned_and_scaled_box_from_above():
    box = Entity(
        type="a", position=(5, 0, 0), size=(2, 1, 6), scale=(-2, 1, 1), rotation=(90, 0, 90)
    )
    assert footprint(box).tolist() == [[2, -2], [8, -2], [8, 2], [2, 2]]


def test_a_polygon_moves_and_turns_with_its_entity():
    level = small_level()
    wall = add_entity(level, "obstacle", position=(0, 0, 0), polygon=[(0, 0), (2, 0), (0, 1)])
    wall = change_entity(level, wall, position=(1, 1, 0), rotation=(0, 0, 90))
    assert footprint(wall).tolist() == [[1, 1], [1, 3], [0, 1]]


@pytest.mark.parametrize("changes", [{"step": 0.5}, {"cell_size": 2.5}, {"orientation": "flat"}])
def test_entities_keep_their_cell_and_stay_on_it_when_settings_change(changes):
    before = small_level()
    after = before.copy()
    after.set((1, 0), elevation=3)
    after.settings = after.settings.replace(**changes)
    after.entities = ridden(before, after)
    cells = entity_cells(after)
    assert np.array_equal(cells, entity_cells(before))
    assert np.allclose(after.entities.positions[:, 2], top_heights(after, cells), atol=1e-4)


def test_an_entity_that_the_same_edit_places_does_not_also_ride():
    before = small_level()
    after = before.copy()
    after.set((1, 0), elevation=3)
    placed = change_entity(after, 2, cell=(1, 0))
    assert ridden(before, after)[1] == placed


def test_renames_in_the_catalog_carry_the_entities_along():
    level = small_level()
    edits.put_type(level, "door", replace(level.catalog.find("door"), name="gate"))
    edits.put_field(level, "door", "locked", Field("barred", "boolean"))
    edits.put_component(level, "door", replace(level.catalog.component("door"), name="portal"))
    [door] = (entity for entity in level.entities if entity.id == 2)
    assert (door.type, door.components) == ("gate", (("portal", (("barred", True),)),))
    with pytest.raises(HexTerrainError, match="in use"):
        edits.put_type(level, "gate", None)


def test_a_catalog_refuses_repeats_and_unknown_components():
    with pytest.raises(HexTerrainError, match="given twice"):
        Catalog((EntityType("orc"), EntityType("Orc")))
    with pytest.raises(HexTerrainError, match="orc: the catalog has no component 'rage'"):
        Catalog((EntityType("orc", ["rage"]),), (Component("calm"),))
