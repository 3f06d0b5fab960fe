"""Occlusion, baked into the colours of a build."""

import numpy as np
import pytest

import hex_terrain_addon as ht
from hex_terrain_addon.export.chunked.input_hashes import chunk_hash
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.meshing.occlusion import Occlusion
from hex_terrain_addon.model.grid import shapes
from tests.export.gltf_files import Gltf

CLIFF, WOOD, OPEN = (-3, 0), (1, 0), (0, 4)


def level(style="terraced", **settings):
    hex_map = ht.HexMap(shapes.hexagon(5), ht.styled(ht.Settings(**settings), style))
    hex_map.set([CLIFF], elevation=6)
    hex_map.set(shapes.hexagon(1) + WOOD, plants=100)
    return hex_map


def ground(hex_map, path, **options):
    """(N, 4): the position and the green of every corner."""
    ht.build(hex_map, path, props="list", **options)
    file = Gltf(path)
    names = sorted(name for name in file.nodes if name.startswith("ground"))
    rows = [np.dstack([file.triangles(n), file.corners(n, "COLOR_0")[..., 1]]) for n in names]
    return np.concatenate(rows).reshape(-1, 4)


@pytest.mark.parametrize("style", ["terraced", "landscape"])
def test_woods_and_the_foot_of_a_cliff_are_dark_and_chunks_leave_no_seam(bpy, tmp_path, style):
    hex_map, path = level(style, chunk_size=3, prop_set="classic"), tmp_path / "map.glb"
    # The classic props have no stones to shade the open ground.
    plain, shaded = ground(hex_map, path), ground(hex_map, path, occlusion=True)
    light = shaded[:, 3] / plain[:, 3]

    def around(cell, radius):
        return np.linalg.norm(plain[:, :2] - hex_map.layout.to_world(cell), axis=1) < radius

    assert light[around(OPEN, 1)].min() > 0.98
    assert light[around(CLIFF, 0.5)].min() > 0.95
    assert light[around(CLIFF, 1.3) & (plain[:, 2] < 0.3)].mean() < 0.8
    assert 0.3 < light[around(WOOD, 1)].mean() < 0.8
    whole = ground(hex_map, path, occlusion=True, chunk_size=64)
    assert set(map(tuple, whole.tolist())) == set(map(tuple, shaded.tolist()))


def test_a_change_next_door_rebuilds_a_chunk_only_if_it_has_occlusion():
    before, after = level(chunk_size=3), level(chunk_size=3)
    after.set([(-2, 0)], elevation=9)
    for occlusion in (False, True):
        options = BuildOptions(occlusion=occlusion)
        old, new = (chunk_hash(each, (0, 0), options, "", []) for each in (before, after))
        assert (old != new) == occlusion


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_it_closes_up_round_a_globe(orientation):
    settings = ht.Settings(orientation=orientation, wrap_columns=6)
    hex_map = ht.HexMap(shapes.rectangle(6, 6, orientation), settings)
    hex_map.set(hex_map.cells(), elevation=np.arange(36) * 7 % 5)
    points = np.column_stack([np.full(9, -0.8), np.linspace(-6, -1, 9), np.full(9, 0.3)])
    west, east = (
        Occlusion(hex_map, own.min(axis=0)[:2], own.max(axis=0)[:2], np.zeros((0, 4))).at(own)
        for own in (points, points + np.array([hex_map.layout.lap_length, 0, 0]))
    )
    assert west.max() > 0.1 and west == pytest.approx(east, abs=1e-4)
