"""Levels of detail: lighter, without a gap, and with roads and water still showing."""

import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import Phase, given, settings

from hex_terrain_addon.export.build import BuildOptions, build
from hex_terrain_addon.generate.settings import WorldSettings
from hex_terrain_addon.generate.world import generate
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.outlines import open_edges
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.lod.simplify import Reduction, simplify
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import styled
from tests.export.gltf_files import Gltf
from tests.export.lopsided import lopsided
from tests.strategies import maps

LEVELS = ("", "_LOD1", "_LOD2")


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    path = tmp_path_factory.mktemp("lods") / "world.glb"
    hex_map = generate(shapes.rectangle(32, 16), WorldSettings(seed=7))
    with collecting() as notices:
        build(hex_map, path, BuildOptions(lods=2, props="list"))
    assert not [notice for notice in notices if notice.is_warning]
    return Gltf(path)


def outline(triangles):
    """The edges of (T, 3, 3) triangles that have a face on one side only, by exact position."""
    points, faces = np.unique(triangles.reshape(-1, 3) + 0.0, axis=0, return_inverse=True)
    return {frozenset(map(tuple, e)) for e in points[open_edges(faces.reshape(-1, 3))].tolist()}


def heights(triangles, points):
    from mathutils.bvhtree import BVHTree

    faces = np.arange(len(triangles) * 3).reshape(-1, 3).tolist()
    tree = BVHTree.FromPolygons(triangles.reshape(-1, 3).tolist(), faces)
    hits = [tree.ray_cast((x, y, 20), (0, 0, -1))[0] for x, y, _ in points.tolist()]
    return np.array([hit.z if hit else np.nan for hit in hits])


def test_each_level_has_at_most_half_the_triangles(world):
    for prefix in ("", "ground_0_0", "ground_1_0"):
        counts = [0] * len(LEVELS)
        for name, node in world.nodes.items():
            if name.startswith(prefix):
                counts[node["extras"]["lod"]] += len(world.triangles(name))
        assert counts[0] / 2 >= counts[1] >= 2 * counts[2] > 0


@pytest.mark.parametrize("part", ["ground", "water", "road", "river", "skirt"])
def test_any_two_levels_of_neighbouring_chunks_share_their_whole_seam(world, part):
    names = [name for name in world.nodes if re.fullmatch(rf"{part}_\d_\d", name)]
    chunks = [[outline(world.triangles(name + level)) for level in LEVELS] for name in names]
    seams = [(one[0] & other[0], one + other) for one, other in combinations(chunks, 2)]
    assert any(seam for seam, _ in seams)
    assert all(seam <= edges for seam, levels in seams for edges in levels)


def test_the_skirt_meets_the_ground_at_every_level(world):
    ground, skirt = (outline(world.triangles(f"{part}_0_0")) for part in ("ground", "skirt"))
    assert len(rim := ground & skirt) > 100
    for level in LEVELS:
        assert outline(world.triangles(f"ground_0_0{level}")) == ground
        assert rim <= outline(world.triangles(f"skirt_0_0{level}"))


@pytest.mark.parametrize("part", ["road", "river", "water"])
def test_what_lies_on_the_ground_stays_clear_of_it(world, part):
    full = world.triangles(f"{part}_0_0")
    points = np.einsum("tc,tcx->tx", np.random.default_rng(1).dirichlet([1] * 3, len(full)), full)
    points = points[points[:, 2] - heights(world.triangles("ground_0_0"), points) > 0.01]
    for level in LEVELS[1:]:
        over, under = (world.triangles(f"{name}_0_0{level}") for name in (part, "ground"))
        gaps = heights(over, points) - heights(under, points)
        assert np.isnan(gaps).mean() < 0.15  # outlines are simplified too
        assert (gaps < 0.004).mean() < 0.03


@pytest.mark.parametrize("style", ["rolling", "low_poly"])
def test_lighter_styles_are_halved_too(bpy, tmp_path, style):
    hex_map = lopsided(chunk_size=16)
    hex_map.settings = styled(hex_map.settings, style)
    build(hex_map, tmp_path / "map.glb", BuildOptions(lods=1, props="list"))
    gltf, counts = Gltf(tmp_path / "map.glb"), [0, 0]
    for name, node in gltf.nodes.items():
        if "mesh" in node:
            counts[node["extras"]["lod"]] += len(gltf.triangles(name))
    assert counts[0] >= 2 * counts[1] > 0


def test_a_landscape_is_halved_across_its_colour_borders_and_keeps_its_rivers(bpy, tmp_path):
    landscape = styled(Settings(), "landscape")
    hex_map = generate(shapes.rectangle(24, 12), WorldSettings(seed=7), landscape)
    build(hex_map, tmp_path / "map.glb", BuildOptions(lods=2, props="list"))
    gltf, counts, river_areas = Gltf(tmp_path / "map.glb"), np.zeros(3), np.zeros(3)
    for name, node in gltf.nodes.items():
        triangles, extras = gltf.triangles(name), node["extras"]
        counts[extras["lod"]] += len(triangles)
        if extras["part"] == "river":
            a, b, c = triangles.swapaxes(0, 1)
            river_areas[extras["lod"]] += np.abs(np.cross(b - a, c - a)[:, 2]).sum()
    assert counts[0] / 2 >= counts[1] >= 2 * counts[2] > 0
    assert river_areas[2] > 0.9 * river_areas[0]
    outlines = [outline(gltf.triangles(f"ground_0_0{level}")) for level in LEVELS]
    assert outlines[0] == outlines[1] == outlines[2]


def test_a_level_that_cannot_halve_is_named_in_a_warning(bpy, tmp_path, sand):
    with collecting() as notices:
        build(sand, tmp_path / "map.glb", BuildOptions(lods=6))
    assert ["not half" in notice.message for notice in notices if notice.is_warning] == [True]


@settings(max_examples=15, phases=[Phase.generate])
@given(hex_map=maps(side=4))
def test_simplified_ground_covers_the_same_area_once(hex_map):
    hex_map.settings = hex_map.settings.replace(gap=0)
    ground = mesh_chunk(Window(hex_map, chunks_of(hex_map)[0])).parts["ground"]
    points = ground.positions.astype(np.float64) / hex_map.settings.cell_size
    border = open_edges(ground.triangles)
    locked = np.isin(np.arange(len(points)), border)
    (faces,) = simplify([Reduction(points, ground.triangles, locked, len(ground.triangles) // 4)])

    def areas(some):
        a, b, c = points[some.T]
        return np.cross(b - a, c - a)[:, 2]

    assert sorted(open_edges(faces).tolist()) == sorted(border.tolist())
    assert areas(faces).min() > 0 or areas(ground.triangles).min() <= 0
    assert areas(faces).sum() == pytest.approx(areas(ground.triangles).sum())
