"""Random maps, questions and edits, with the library's answers. Every kit is given the same ones.

A step is a verb and its numbers, and its answer is a flat list of numbers.
"""

import json
from functools import cache

import numpy as np

import hex_terrain_addon as ht
from hex_terrain_addon.export.contents.data_file import write_data
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.model.surface import surface_of
from hex_terrain_addon.model.surroundings import Surroundings
from tests.strategies import scribble

_MAPS, _ROUNDS = 8, 10
_CLOSED = -1
_NOWHERE = (0, 999)  # no cell, as when a pick misses the map


def write_cases(folder, preset):
    """Writes cases.json and the data files that it names, and returns the answers."""
    options, plan, answers = BuildOptions(preset=preset), [], []
    for seed in range(_MAPS):
        hex_map, steps, own = _case(seed)
        path = folder / f"case_{seed}.data.json"
        write_data(hex_map, path, options, [])
        random = np.random.default_rng(seed)
        cells = hex_map.cells()
        laps = random.integers(-2, 3, (len(cells), 1)) * hex_map.layout.period
        places = surface_of(hex_map).standing_places(cells)
        places[:, :2] += hex_map.layout.to_world(laps) + random.uniform(-0.4, 0.4, (len(cells), 2))
        steps = [["at", *point] for point in options.engine_space.points(places).tolist()] + steps
        answers.append(cells.tolist() + own)
        plan.append({"file": str(path), "steps": steps})
    plan += _first_release(folder, options, answers)
    (folder / "cases.json").write_text(json.dumps(plan))
    return answers


def write_bad_files(folder):
    """Paths, and what the message about each must say. Call it after ``write_cases``."""
    text = (folder / "case_0.data.json").read_text()
    data = json.loads(text)
    contents = {
        "cut": (text[: len(text) // 2], "cut short"),
        "empty": ("", "cut short"),
        "newer": (json.dumps(data | {"version": 2}), "version 2, newer"),
        "other": ('{"name": "a game"}', "not the data"),
        "listed": ("[1]", "not the data"),
        "short": (json.dumps(data | {"cells": data["cells"] | {"r": [0]}}), "damaged"),
    }
    for name, (content, _) in contents.items():
        (folder / f"{name}.data.json").write_text(content)
    return {str(folder / f"{name}.data.json"): words for name, (_, words) in contents.items()}


def assert_same(found, expected, folder):
    plan = json.loads((folder / "cases.json").read_text())
    for case, ours, theirs in zip(plan, expected, found, strict=True):
        for step, wanted, given in zip(case["steps"], ours, theirs, strict=True):
            is_same = len(given) == len(wanted) and np.allclose(given, wanted, rtol=1e-9, atol=0)
            assert is_same, (case["file"], step, given, wanted)


def assert_refused(messages, bad_files):
    for message, (path, words) in zip(messages, bad_files.items(), strict=True):
        assert path in message and words in message, message


def _first_release(folder, options, answers):
    """A file without the keys that came later still gives paths. It has a BOM, as editors leave."""
    hex_map, path = _map(1), folder / "old.data.json"
    write_data(hex_map, path, options, [])
    data = json.loads(path.read_text())
    del data["rules"], data["cells"]["built"], data["cells"]["top"]
    path.write_text(json.dumps(data), "utf-8-sig")
    steps = [["costs", *cell] for cell in hex_map.cells().tolist()]
    answers.append([_answer(hex_map, *step) for step in steps])
    return [{"file": str(path), "steps": steps}]


def _map(seed):
    random, orientation = np.random.default_rng(seed), ("pointy", "flat")[seed % 2]
    wraps = seed % 4 >= 2
    settings = ht.Settings(
        orientation=orientation, wrap_columns=10 * wraps, cliff_steps=2 + seed % 2
    )
    cells = ht.shapes.rectangle(10, 8, orientation) - (0 if wraps else np.array((3, 4)))
    hex_map = ht.HexMap(cells[random.random(len(cells)) < 0.96], settings)
    cells = hex_map.cells()
    if seed == 4:
        hex_map.add_layer(ht.Layer("landform", "integer"))  # the user's own, which is no landform
        hex_map.set(cells, landform=2)
    # Calm maps have long paths and many ties, and wild ones have every barrier.
    scribbled = cells[random.random(len(cells)) < (0.9, 0.3, 0.5)[seed % 3]]
    scribble(hex_map, scribbled, random)
    if seed != 4:
        for layer, end in (("landform", 6), ("edge_river", 64)):
            hex_map.set(random.choice(cells, 12), **{layer: random.integers(1, end, 12)})
    for cell in random.choice(cells, 2):
        ht.add_entity(hex_map, "obstacle", cell, size=(1, 1, random.uniform(0.1, 2)))
    hex_map.set(random.choice(cells, 4), walkable=[True, True, True, False])
    costs = {"road_cost": 0.3, "slope_cost": 0.1 * seed, "hills_cost": 0.7, "river_cost": 1.5}
    hex_map.movement = hex_map.movement.replace(**costs).with_cost(2, 2.5)
    return hex_map


@cache
def _case(seed):
    first, random = _map(seed), np.random.default_rng(seed)
    hex_map, cells = first.copy(), first.cells()
    terrains = [terrain.id for terrain in hex_map.palette]

    def cell():
        return random.choice(cells).tolist()

    everywhere = [["costs", *each] for each in cells.tolist()]
    steps = [*everywhere]
    steps += [["range", *_NOWHERE, 3], ["path", *_NOWHERE, *cell()], ["path", *cell(), *_NOWHERE]]
    for _ in range(_ROUNDS):
        steps += [["path", *cell(), *cell()] for _ in range(3)]
        steps += [["sight", *cell(), *cell(), float(random.choice([0, 0.5, 2]))] for _ in range(8)]
        steps += [["road", *cell(), int(random.integers(6)), n % 3] for n in range(6)]
        steps += [
            ["range", *cell(), float(random.choice([0.9, 3, 6]))],
            ["walkable", *cell(), int(random.integers(-1, 2))],
            ["terrain", *cell(), int(random.choice(terrains))],
            ["terrain_cost", int(random.choice(terrains)), float(random.choice([0.1, 1, 4]))],
        ]
    steps += everywhere
    return first, steps, [_answer(hex_map, *step) for step in steps]


def _answer(hex_map, verb, *numbers):
    cell = numbers[:2]
    match verb:
        case "costs":
            found = ht.walkability(hex_map, cell)
            return [int(found.walkable[0]), *np.nan_to_num(found.costs[0], posinf=_CLOSED)]
        case "path" | "range" if _NOWHERE in (numbers[:2], numbers[2:]):
            return []
        case "path":
            route = ht.find_path(hex_map, cell, numbers[2:])
            return [route.cost, *route.cells.ravel()] if route else []
        case "range":
            reach = ht.movement_range(hex_map, cell, numbers[2])
            return np.column_stack([reach.cells, reach.costs]).ravel().tolist()
        case "sight":
            return list(ht.line_of_sight(hex_map, cell, numbers[2:4], numbers[4]).blocked_at or ())
        case "road":
            return [_set_road(hex_map, cell, *numbers[2:])]
        case "walkable":
            hex_map.set(cell, walkable=(False, True, None)[numbers[2]])
        case "terrain":
            hex_map.set(cell, terrain=numbers[2])
        case "terrain_cost":
            hex_map.movement = hex_map.movement.with_cost(*numbers)
    return []


def _set_road(hex_map, cell, direction, is_built):
    other = hexes.DIRECTIONS[direction] + cell
    if not hex_map.contains(other):
        return 0
    for end, side in ((cell, direction), (other, (direction + 3) % 6)):
        others = int(hex_map.get(end, "road")) & ~(1 << side)
        hex_map.set(end, road=others | bool(is_built) << side)
    return int(not is_built or Surroundings.of(hex_map, cell).roads[0, direction])
