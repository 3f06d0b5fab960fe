import json
import shutil
import subprocess

import numpy as np
import pytest

from hex_terrain_addon.files import save_protobuf
from hex_terrain_addon.gameplay.routes import find_path
from hex_terrain_addon.gameplay.walkability import walkability
from hex_terrain_addon.generate.world import WorldSettings, generate
from hex_terrain_addon.model.grid import shapes
from tools.generated import FORMATS, ROOT


@pytest.mark.parametrize("version", [1, 2])
def test_node_finds_paths_of_the_same_cost_from_the_proto_alone(tmp_path, missing, version):
    if not shutil.which("node") or not (ROOT / "node_modules/protobufjs").is_dir():
        missing("node or protobufjs is not installed")
    hex_map = generate(shapes.hexagon(22), WorldSettings(preset="island"))  # on four pages
    hex_map.movement = hex_map.movement.with_cost(0, 1.3).replace(slope_cost=0.7)
    save_protobuf(hex_map, tmp_path / "map.pb", version)
    cells = hex_map.cells()
    pairs = np.random.default_rng(0).choice(cells[walkability(hex_map, cells).walkable], (30, 2))
    pairs[0, 0] = cells[0]  # out at sea
    ends = [f"{q},{r}" for q, r in pairs.reshape(-1, 2)]
    command = ["node", ROOT / "examples/node/find_path.js", FORMATS / "hex_map.proto"]
    lines = subprocess.check_output([*command, tmp_path / "map.pb", *ends]).splitlines()
    theirs = [path and path["cost"] for path in map(json.loads, lines)]
    routes = [find_path(hex_map, *pair) for pair in pairs]
    assert theirs == [None if r is None else pytest.approx(r.cost, rel=1e-6) for r in routes]
    assert None in theirs and sum(map(bool, theirs)) >= 3
