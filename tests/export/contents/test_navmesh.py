import json
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import numpy as np

from hex_terrain_addon.export.build import build
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.gameplay.routes import find_path
from hex_terrain_addon.gameplay.walkability import walkability
from hex_terrain_addon.meshing.core.chunks import chunks_holding, chunks_of
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.surface import cell_shapes, top_heights
from hex_terrain_addon.scene.live import create_map
from tests.export.gltf_files import ROOT, Gltf, validator_errors
from tests.gameplay.valley import CROSSING, GATE, MESA, TOWN, valley

START, SEALED = (0, 0), (9, 8)


def centres_of(hex_map, cells):
    """(N, 2): where noise has put them."""
    return hex_map.layout.to_world(cells) + cell_shapes.shapes(hex_map.settings, cells).centres


def three_paths(hex_map, path, trips, missing):
    """For each pair of cells, three-pathfinding's (N, 2) corners in map space, or None."""
    if not shutil.which("node") or not (ROOT / "node_modules/three-pathfinding").is_dir():
        missing("three-pathfinding is not installed; it needs Node.js, then `make setup`")
    cells = np.reshape(trips, (-1, 2))
    x, y = centres_of(hex_map, cells).T
    points = np.stack([x, top_heights(hex_map, cells), -y], axis=1).reshape(-1, 2, 3)
    script = Path(__file__).with_name("find_paths.mjs")
    found = json.loads(subprocess.check_output(["node", script, path, json.dumps(points.tolist())]))
    return [corners and np.array(corners)[:, ::2] * (1, -1) for corners in found]


def cells_along(hex_map, corners):
    """The cells whose tops a path runs over, in order."""
    points = np.concatenate([np.linspace(a, b, 200) for a, b in pairwise(corners)])
    cells = hex_map.cells()
    gaps = np.linalg.norm(points[:, None] - centres_of(hex_map, cells), axis=2)
    nearest = gaps.argmin(axis=1)[gaps.min(axis=1) < 0.85]
    return cells[nearest[np.append(True, np.diff(nearest) != 0)]]


def test_three_pathfinding_walks_the_exported_navmesh(bpy, tmp_path, missing):
    hex_map, path = valley(), tmp_path / "valley.glb"
    hex_map.set(SEALED, wall=True)
    create_map(bpy.context, hex_map)
    assert bpy.ops.hex_terrain.export_scene(filepath=str(path), navmesh=True) == {"FINISHED"}
    assert validator_errors(path, missing) == []
    names = {name for name in Gltf(path).nodes if name.startswith("navmesh")}
    assert names == {f"navmesh_{i}_{j}" for i, j in chunks_of(hex_map)}

    behind_the_town = (12, 4)
    trips = [(START, TOWN), (TOWN, behind_the_town), (START, MESA), (MESA, START), (TOWN, SEALED)]
    trips += np.random.default_rng(1).choice(hex_map.cells(), (60, 2)).tolist()
    trips = [trip for trip in trips if walkability(hex_map, trip).walkable.all()]
    paths = three_paths(hex_map, path, trips, missing)
    assert [found is not None for found in paths] == [bool(find_path(hex_map, *t)) for t in trips]
    assert [found is not None for found in paths[:5]] == [True, True, False, False, False]

    to_town, out_of_town = (cells_along(hex_map, corners) for corners in paths[:2])
    assert len(chunks_holding(hex_map.settings, to_town)) >= 3
    assert list(CROSSING) in to_town.tolist()
    assert list(GATE) in to_town.tolist() and list(GATE) in out_of_town.tolist()
    for corners in paths:
        if corners is not None:
            cells = cells_along(hex_map, corners)
            moves = (np.diff(cells, axis=0)[:, None] == hexes.DIRECTIONS).all(axis=2)
            assert walkability(hex_map, cells[:-1]).open_edges[moves].all()


def test_fbx_has_the_navmesh_only_when_it_is_asked_for(bpy, sand, tmp_path):
    for navmesh in False, True:
        build(sand, tmp_path / "sand.fbx", BuildOptions(navmesh=navmesh))
        assert (b"navmesh_-1_0" in (tmp_path / "sand.fbx").read_bytes()) == navmesh


def test_a_map_with_nowhere_to_walk_warns(bpy, sand, tmp_path):
    sand.set(sand.cells(), water=1)
    with collecting() as notices:
        build(sand, tmp_path / "sea.glb", BuildOptions(navmesh=True))
    assert ["no walkable cell" in n.message for n in notices if n.is_warning] == [True]
