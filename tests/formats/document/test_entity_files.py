import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hex_terrain_addon.editing.entities.queries import add_entity, change_entity, remove_entity
from hex_terrain_addon.formats.document.catalog import (
    catalog_from_plain,
    load_catalog,
    save_catalog,
)
from hex_terrain_addon.formats.document.entities import entity_to_plain
from hex_terrain_addon.formats.json.json_map import read_json, write_json
from hex_terrain_addon.model.entities.catalog import Catalog, Component, EntityType, Field, Row
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.notices import collecting
from tests.entity_level import small_level

BARE = {"type": "spawn", "position": [1, 2, 0]}
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=5,
)


def by_hand(*entities):
    cells = [{"q": 0, "r": 0}]
    return read_json(json.dumps({"version": 1, "entities": entities, "cells": cells}))


def text_of(hex_map):
    return "".join(write_json(hex_map))


def test_hand_written_entities_get_ids_in_order_and_their_types_size():
    read = by_hand(BARE, {**BARE, "id": 4}, {**BARE, "type": "trigger"}, {**BARE, "type": "ufo"})
    assert [(e.id, e.type) for e in read.entities] == [
        (4, "spawn"),
        (5, "spawn"),
        (6, "trigger"),
        (7, "ufo"),
    ]
    assert read.entities[2].size == (3, 3, 1)
    assert read_json(text_of(read)) == read


def test_moving_an_entity_changes_one_line():
    level = small_level()
    before = text_of(level).splitlines()
    change_entity(level, 2, cell=(0, 1))
    after = text_of(level).splitlines()
    assert sum(a != b for a, b in zip(before, after, strict=True)) == 1


def test_a_file_remembers_the_ids_that_it_has_used():
    level = small_level()
    remove_entity(level, 3)
    assert add_entity(read_json(text_of(level)), "spawn").id == 4


@pytest.mark.parametrize(
    ("entities", "cause"),
    [
        ([{"type": "spawn"}], 'entity number 1: "position" is missing'),
        ([BARE, {**BARE, "position": [1, 2]}], "number 2: position must be a list of 3"),
        ([{**BARE, "id": 1}] * 2, "two entities have the id 1"),
        ([{**BARE, "rotaton": [0, 0, 0]}], '"rotaton" is unknown'),
    ],
)
def test_a_bad_entity_is_refused_with_its_place(entities, cause):
    with pytest.raises(HexTerrainError, match=cause):
        by_hand(*entities)


def test_a_value_that_does_not_fit_is_kept_with_a_warning():
    with collecting() as notices:
        read = by_hand({**BARE, "components": {"spawn": {"team": "red"}}})
    assert "spawn 1: team must be a whole number" in notices[0].message
    assert entity_to_plain(read.entities[0])["components"] == {"spawn": {"team": "red"}}


@settings(max_examples=60)
@given(anything)
def test_any_value_in_any_place_is_read_or_refused_clearly(value):
    keys = [*entity_to_plain(small_level().entities[1]), "polygon"]
    attempts = [(by_hand, {**BARE, key: value}) for key in keys]
    for key in ("name", "components", "size", "rows"):
        attempts.append((catalog_from_plain, {"types": [{"name": "a", key: value}]}))
    for key in ("name", "kind", "default"):
        components = [{"name": "a", "fields": [{"name": "b", key: value}]}]
        attempts.append((catalog_from_plain, {"types": [], "components": components}))
    for read, plain in attempts:
        try:
            read(plain)
        except HexTerrainError as error:
            assert "\n" not in str(error)


def test_a_catalog_file_round_trips_and_a_map_can_lend_its_own(tmp_path):
    health = Component("здоровье", (Field("points", "float", 10),))
    orc = EntityType("orc", {"здоровье": {"points": 2.5}}, (1, 2, 3), (Row(7, "Chief", "Orc"),))
    level = small_level()
    level.catalog = Catalog((orc,), (health,))
    save_catalog(level.catalog, tmp_path / "catalog.json")
    (tmp_path / "map.json").write_text(text_of(level), encoding="utf-8")
    assert load_catalog(tmp_path / "catalog.json") == level.catalog
    assert load_catalog(tmp_path / "map.json") == level.catalog
    with pytest.raises(HexTerrainError, match=r"none\.json: there is no such file"):
        load_catalog(tmp_path / "none.json")
