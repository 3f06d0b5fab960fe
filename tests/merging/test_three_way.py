import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hex_terrain_addon as ht
from hex_terrain_addon.cli.main import main
from hex_terrain_addon.formats.json.json_map import read_json, write_json
from hex_terrain_addon.merging.three_way import merge_maps
from hex_terrain_addon.model.endless.recipe import Recipe
from hex_terrain_addon.model.entities.entity import numbered


def base_map():
    hex_map = ht.HexMap(ht.shapes.rectangle(12, 4))
    hex_map.add_layer(ht.Layer("owner", "choice").with_choices("Red", "Spare"))
    hex_map.add_layer(ht.Layer("cover", "integer", on="edges"))
    hex_map.add_layer(ht.Layer("gold", "integer"))
    for q in (1, 9):
        ht.add_entity(hex_map, "monster", cell=(q, 1))
    return hex_map


def add_terrain(hex_map, cell, number):
    if (name := f"Terrain {number}") not in hex_map.palette:
        hex_map.palette = hex_map.palette.added(name, "#123456")
    hex_map.set(cell, terrain=name)
    hex_map.movement = hex_map.movement.with_cost(hex_map.palette.find(name).id, number + 2)


def add_choice(hex_map, cell, number):
    hex_map.replace_layer("owner", hex_map.layers["owner"].with_choices(f"Lord {number}"))
    hex_map.set(cell, owner=f"Lord {number}")


def add_layer(hex_map, cell, number):
    if (name := f"layer {number}") not in hex_map.layers:
        hex_map.add_layer(ht.Layer(name, "float"))
    hex_map.set(cell, **{name: 1.5})


def name_monster(hex_map, cell, number):
    key = 1 + (cell[0] > 5)
    named = (replace(e, name=str(number)) if e.id == key else e for e in hex_map.entities)
    hex_map.entities = numbered(named)


EDITS = [
    *(add_terrain, add_choice, add_layer, name_monster),
    lambda m, cell, n: m.set(cell, elevation=n),
    lambda m, cell, n: m.set(cell, road=n, landform="hills"),
    lambda m, cell, n: m.set_edges(cell, n, cover=n),
    lambda m, cell, n: m.remove((cell[0], 3)),
    lambda m, cell, n: m.add((cell[0], -1), elevation=n),
    lambda m, cell, n: ht.add_entity(m, "spawn", cell=cell),
]


def edits(columns):
    cells = st.tuples(st.sampled_from(columns), st.integers(0, 2))
    return st.lists(st.tuples(st.sampled_from(EDITS), cells, st.integers(0, 3)), max_size=6)


def edited(*steps, start=None):
    hex_map = (start or base_map()).copy()
    for edit, *arguments in steps:
        edit(hex_map, *arguments)
    return hex_map


def meaning(hex_map):
    """All that a map says, with names in place of ids."""
    cells = hex_map.cells()
    said = {name: hex_map.get(cells, name).tolist() for name in hex_map.layers}
    said["terrain"] = [hex_map.palette.find(key).name for key in said["terrain"]]
    said["owner"] = [key and hex_map.layers["owner"].choice(key).name for key in said["owner"]]
    costs = {terrain.name: hex_map.movement.cost_of(terrain.id) for terrain in hex_map.palette}
    entities = sorted((e.type, e.name, np.round(e.position, 3).tolist()) for e in hex_map.entities)
    return cells.tolist(), said, costs, entities


@given(edits([0, 1, 2]), edits([8, 9, 10]))
def test_edits_that_do_not_overlap_are_all_kept_in_either_order(west, east):
    for ours, theirs in ((west, east), (east, west)):
        merged = merge_maps(base_map(), edited(*ours), edited(*theirs))
        assert not merged.conflicts
        assert meaning(merged.hex_map) == meaning(edited(*west, *east))


@given(edits([1, 2]), edits([1, 2]))
def test_any_merge_leaves_a_valid_map(ours, theirs):
    merged = merge_maps(base_map(), edited(*ours), edited(*theirs)).hex_map
    assert read_json("".join(write_json(merged))) == merged


def test_a_new_spawn_stands_on_ground_that_the_other_side_raised():
    raised = edited((lambda m: m.set((4, 1), elevation=5),))
    spawned = edited((lambda m: ht.add_entity(m, "spawn", cell=(4, 1)),))
    for ours, theirs in ((raised, spawned), (spawned, raised)):
        merged = merge_maps(base_map(), ours, theirs).hex_map
        height = ht.top_heights(merged, (4, 1))
        assert merged.entities[-1].position[2] == pytest.approx(height, abs=1e-3)


def without_spare(hex_map):
    owner = hex_map.layers["owner"]
    hex_map.replace_layer("owner", replace(owner, choices=owner.choices[:1]))


REMOVALS = [
    (lambda m: m.remove((4, 1)), {"plants": 9}),
    (lambda m: m.remove_layer("gold"), {"gold": 9}),
    (lambda m: setattr(m, "palette", m.palette.without("Mud")), {"terrain": "Mud"}),
    (without_spare, {"owner": "Spare"}),
]


@pytest.mark.parametrize(("remove", "values"), REMOVALS)
def test_a_removal_holds_unless_the_other_side_used_what_it_removed(remove, values):
    elsewhere = (lambda m: m.set((0, 0), elevation=1),)
    merged = merge_maps(base_map(), edited(elsewhere), edited((remove,)))
    assert merged.hex_map == edited(elsewhere, (remove,)) and not merged.conflicts
    using = edited((lambda m: m.set((4, 1), **values),))
    merged = merge_maps(base_map(), using, edited((remove,)))
    assert merged.hex_map == using and "(4, 1)" in merged.conflicts[0]


def test_layers_of_one_name_and_two_kinds_are_both_kept():
    ours, theirs = (edited((ht.HexMap.add_layer, ht.Layer("x", k))) for k in ("float", "boolean"))
    merged = merge_maps(base_map(), ours, theirs)
    assert {"x", "x (theirs)"} <= merged.hex_map.layers.keys() and merged.conflicts


def test_endless_and_wrapping_maps_merge():
    endless, wrapping = ht.HexMap(), base_map()
    endless.endless = Recipe(terrains=(0,) * len(Recipe().terrains))
    wrapping.wrap()
    steps = (add_terrain, (0, 0), 1), (add_terrain, (11, 0), 2)
    for base in (endless, wrapping):
        merged = merge_maps(base, *(edited(step, start=base) for step in steps))
        assert merged.hex_map == edited(*steps, start=base) and not merged.conflicts


@pytest.mark.parametrize("suffix", [".json", ".pb"])
def test_a_conflict_names_its_cells_keeps_ours_and_fails(tmp_path, capfd, suffix):
    maps = [base_map() for _ in range(3)]
    maps[1].set((4, 1), elevation=2)
    maps[2].set([(4, 1), (5, 1)], elevation=3)
    paths = [str(tmp_path / f"{name}{suffix}") for name in ("base", "ours", "theirs")]
    for hex_map, path in zip(maps, paths, strict=True):
        ht.save(hex_map, path)
    assert main(["merge", *paths]) == 1
    assert "elevation at cell (4, 1)" in capfd.readouterr().err
    assert ht.load(paths[1]).get([(4, 1), (5, 1)], "elevation").tolist() == [2, 3]


def test_git_merges_with_it(tmp_path, monkeypatch, missing):
    if not shutil.which("git"):
        missing("git is not installed")

    def git(*words):
        names = "-c", "user.name=Test", "-c", "user.email=test@example.com"
        subprocess.run(["git", *names, *words], cwd=tmp_path, check=True, capture_output=True)

    def commit(*steps):
        ht.save(edited(*steps), tmp_path / "map.json")
        git("add", ".")
        git("commit", "-m", "Edit")

    monkeypatch.setenv("PYTHONPATH", str(Path(ht.__file__).parents[1]))
    (tmp_path / ".gitattributes").write_text("map.json merge=hex-terrain\n")
    git("init", "-b", "ours")
    driver = f'"{Path(sys.executable).as_posix()}" -m hex_terrain_addon merge %O %A %B'
    git("config", "merge.hex-terrain.driver", driver)
    steps = [[(add_terrain, (q, 0), q), (EDITS[-1], (q, 0), 0)] for q in (0, 8)]
    commit()
    git("branch", "theirs")
    commit(*steps[0])
    git("checkout", "theirs")
    commit(*steps[1])
    git("merge", "ours", "-m", "Merge")
    assert meaning(ht.load(tmp_path / "map.json")) == meaning(edited(*steps[0], *steps[1]))
