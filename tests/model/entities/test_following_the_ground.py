"""Outside Blender too, an entity keeps its cell and its height above the ground."""

import sys

import numpy as np
import pytest

import hex_terrain_addon as ht
from hex_terrain_addon.editing.entities.queries import entity_cells
from hex_terrain_addon.model.endless.world import generated_page

CELL = (4, 4)


@pytest.fixture
def level():
    hex_map = ht.HexMap(ht.shapes.hexagon(10))
    ht.add_entity(hex_map, "spawn", cell=CELL)
    return hex_map


def assert_on_its_cell(hex_map):
    assert entity_cells(hex_map).tolist() == [list(CELL)]
    assert hex_map.entities[0].position[2] == pytest.approx(ht.top_heights(hex_map, CELL), abs=2e-4)


def with_settings(**changes):
    return lambda hex_map: setattr(hex_map, "settings", hex_map.settings.replace(**changes))


@pytest.mark.parametrize(
    "edit",
    [
        with_settings(cell_size=2),
        with_settings(orientation="flat"),
        lambda hex_map: hex_map.set(CELL, elevation=7),
        lambda hex_map: ht.apply_brush(hex_map, CELL, strength=5),
    ],
)
def test_an_edit_carries_entities_along_and_leaves_a_copy_alone(level, edit):
    edited, position = level.copy(), level.entities[0].position
    edit(edited)
    assert_on_its_cell(edited)
    assert edited.entities[0].position != position == level.entities[0].position


def test_a_regenerated_world_carries_its_entities_along(level):
    level.set(CELL, elevation=40)
    world = ht.regenerate_world(level, ht.WorldSettings(seed=3))
    assert world.get(CELL, "elevation") != 40
    assert_on_its_cell(world)


def test_loading_in_another_orientation_keeps_the_cell(level, tmp_path):
    ht.save(level, tmp_path / "level.json")
    assert_on_its_cell(ht.load(tmp_path / "level.json", orientation="flat"))


@pytest.mark.parametrize("name", ["world.json", "world.pb"])
def test_reading_an_endless_world_s_edits_moves_no_entity(name, tmp_path):
    world = ht.endless_world()
    ht.add_entity(world, "spawn", cell=CELL)
    world.set(CELL, elevation=40)
    ht.save(world, tmp_path / name)
    assert ht.load(tmp_path / name) == world
    assert_on_its_cell(world)


@pytest.mark.parametrize(
    ("z", "water", "codes"),
    [(0.4, 0, []), (-2, 0, ["entity-buried"]), (3, 0, ["entity-floating"]), (3, 10, [])],
)
def test_check_reports_an_entity_that_is_buried_or_floating(level, z, water, codes):
    level.set((0, 0), water=water)
    ht.add_entity(level, "monster", position=(0, 0, z))
    assert [finding.code for finding in ht.check(level)] == codes


def test_an_entity_on_an_obstacle_does_not_float(level):
    ht.add_entity(level, "obstacle", position=(0, 0, 1.5), size=(2, 2, 3))
    ht.add_entity(level, "monster", position=(0, 0, 3))
    assert not ht.check(level)


def lines_run(work):
    events, earlier = [], sys.gettrace()

    def trace(*_):
        events.append(None)
        return trace

    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(earlier)
    return len(events)


@pytest.mark.parametrize(
    "edit",
    [
        lambda hex_map: ht.add_entity(hex_map, "door", position=(0, 0, 0)),
        lambda hex_map: ht.change_entity(hex_map, 300, table_id=3),
        lambda hex_map: ht.remove_entity(hex_map, 300),
    ],
)
def test_editing_one_entity_runs_no_loop_over_the_others(level, edit):
    counts = []
    for _ in range(2):
        for _ in range(300):
            ht.add_entity(level, "door", position=(0, 0, 0))
        counts.append(lines_run(lambda: edit(level.copy())))
    assert counts[1] <= counts[0]


@pytest.mark.parametrize(
    "edit",
    [
        lambda world, cells: world.set(cells, elevation=50),
        lambda world, cells: world.add(cells),
        lambda world, cells: world.remove(cells),
        lambda world, cells: ht.apply_brush(world, cells[[0, -1]] * (40, 0), radius=0),
    ],
)
def test_too_many_edited_areas_are_refused_before_any_is_generated(edit):
    world, made = ht.endless_world(), generated_page.cache_info().misses
    cells = 64 * np.stack(np.divmod(np.arange(4000), 100)[::-1], axis=1)
    with pytest.raises(ht.HexTerrainError, match="more than 3,900"):
        edit(world, cells)
    assert generated_page.cache_info().misses - made <= 1
