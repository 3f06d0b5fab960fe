import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hex_terrain_addon import HexMap, WorldSettings, generate_world, hexes, shapes
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk, mesh_chunks, mesh_collider, mesh_navmesh
from hex_terrain_addon.model.surface import surface_of
from tests.meshing.sheet import (
    Welded,
    assert_one_sheet,
    assert_unbroken,
    corners_of,
    heights_at,
    mesh_all,
    plan_areas,
)
from tests.strategies import scribble, seeds

from .maps import LANDSCAPE, any_landscape_settings, landscapes, plain, wrapping_landscapes

few = settings(max_examples=settings().max_examples // 2)


def triangles_of(hex_map, name):
    """Positions, colours and normals, in an order that does not depend on the chunks."""
    found = []
    for chunk in mesh_all(hex_map).values():
        if part := chunk.parts.get(name):
            values = [part.positions + np.array(chunk.origin), part.colors]
            values += [] if part.normals is None else [part.normals]
            found.append(np.hstack(values)[part.triangles].reshape(len(part.triangles), -1))
    rows = np.vstack(found) if found else np.zeros((0, 1))
    return rows[np.lexsort(rows.T)]


def in_chunks_of(hex_map, size):
    other = hex_map.copy()
    other.settings = other.settings.replace(chunk_size=size)
    return other


@given(landscapes(chunk_size=3) | wrapping_landscapes())
def test_the_ground_is_one_sheet_and_every_part_is_sound(hex_map):
    hex_map = in_chunks_of(hex_map, max(hex_map.settings.chunk_size, 3))
    chunks = mesh_all(hex_map)
    assert_one_sheet(hex_map, chunks)
    for part in (part for chunk in chunks.values() for part in chunk.parts.values()):
        arrays = [part.positions, part.colors, part.uvs, part.normals]
        assert all(np.isfinite(a).all() and a.dtype == np.float32 for a in arrays if a is not None)
        assert ((part.colors >= 0) & (part.colors <= 1.2)).all()
        assert (part.triangles != np.roll(part.triangles, 1, axis=1)).all()


@settings(max_examples=12)
@given(landscapes(side=4), st.sampled_from([1, 2, 3]))
def test_every_part_has_the_same_bits_at_any_chunk_size(hex_map, size):
    small, large = in_chunks_of(hex_map, size), in_chunks_of(hex_map, 64)
    for name in ("ground", "water", "river", "road", "wall"):
        assert np.array_equal(triangles_of(small, name), triangles_of(large, name)), name


@few
@given(landscapes(chunk_size=2, detail=1))
def test_chunks_meshed_together_are_as_when_meshed_alone(hex_map):
    windows = Window.of_each(hex_map, chunks_of(hex_map))
    for together, alone in zip(mesh_chunks(windows), map(mesh_chunk, windows), strict=True):
        assert list(together.parts) == list(alone.parts)
        for a, b in zip(together.parts.values(), alone.parts.values(), strict=True):
            assert np.array_equal(a.positions, b.positions)
            assert np.array_equal(a.triangles, b.triangles)
            assert np.array_equal(a.colors, b.colors)


@few
@given(any_landscape_settings(chunk_size=2), seeds)
def test_a_chunk_with_the_same_stamp_has_the_same_mesh(chosen, seed):
    random, before = np.random.default_rng(seed), HexMap(hexes.within((0, 0), 7), chosen)
    scribble(before, before.cells(), random, with_optional=True)
    window, after = Window(before, (0, 0)), before.copy()
    steps = hexes.distance(before.cells()[:, None], window.cells[window.own]).min(axis=1)
    outside = before.cells()[steps > 3]
    scribble(after, outside, random, with_optional=True)
    changed = Window(after, (0, 0))
    if changed.shape_stamp != window.shape_stamp:  # only the flow of rivers reaches further
        for hex_map in (before, after):
            hex_map.set(hex_map.cells(), river=0, edge_river=0)
        window, changed = Window(before, (0, 0)), Window(after, (0, 0))
    assert changed.shape_stamp == window.shape_stamp
    for a, b in zip(*(mesh_chunk(w).parts.values() for w in (window, changed)), strict=True):
        assert np.array_equal(a.positions, b.positions)
        assert np.array_equal(a.colors, b.colors)


@few
@given(landscapes(chunk_size=3), seeds)
def test_the_surface_gives_the_height_of_the_mesh_and_of_the_collider(hex_map, seed):
    hex_map.set(hex_map.cells(), road=0)  # a bridge would count as ground
    random, size = np.random.default_rng(seed), hex_map.settings.cell_size
    cells = hex_map.cells()[random.integers(0, len(hex_map), 6)]
    points = hex_map.layout.to_world(cells) + random.uniform(-0.6, 0.6, (6, 2)) * size
    colliders = {key: mesh_collider(Window(hex_map, key)) for key in chunks_of(hex_map)}
    collider = corners_of(colliders, "collider")
    assert_unbroken(hex_map, collider)
    asked = surface_of(hex_map).ground_heights(points)
    for corners in (collider, corners_of(mesh_all(hex_map), "ground")):
        # Vertices are rounded to a grid, which shows most on the face of a tall cliff.
        slack = 0.01 * size * (1 + 3 * hex_map.settings.step + hex_map.settings.relief)
        assert np.nanmax(heights_at(corners, points), axis=1) == pytest.approx(asked, abs=slack)


@few
@given(landscapes(side=4, chunk_size=12))
def test_a_dry_centre_is_dry_a_wet_one_is_wet_and_each_is_in_its_own_terrain(hex_map):
    cells = hex_map.cells()
    hex_map.set(cells, river=0, edge_river=0)
    chunks, centres = mesh_all(hex_map), hex_map.layout.to_world(cells)
    is_wet = hex_map.get(cells, "water") > hex_map.get(cells, "elevation")
    water = heights_at(corners_of(chunks, "water"), centres)
    assert np.array_equal(np.isfinite(water).any(axis=1), is_wet)
    surface = surface_of(hex_map)
    assert (surface.ground_heights(centres) < surface.water_heights(cells))[is_wet].all()
    grounds = [(chunk.origin, chunk.parts["ground"]) for chunk in chunks.values()]
    places = np.vstack([part.positions[:, :2] + np.array(at[:2]) for at, part in grounds])
    terrains = np.concatenate([part.attributes["hex_terrain"] for _, part in grounds])
    nearest = np.square(places - centres[:, None]).sum(axis=-1).argmin(axis=1)
    assert np.array_equal(terrains[nearest], hex_map.get(cells, "terrain"))


@few
@given(landscapes(chunk_size=3))
def test_the_navmesh_faces_up_and_lies_over_the_ground(hex_map):
    corners = corners_of({key: mesh_navmesh(hex_map, key) for key in chunks_of(hex_map)}, "navmesh")
    assert (plan_areas(corners) > 0).all()
    Welded.of(corners).open_edges()
    points = corners[..., :3].reshape(-1, 3)
    assert (points[:, 2] > surface_of(hex_map).ground_heights(points[:, :2])).all()


def test_a_coarse_chunk_has_far_fewer_triangles_and_meets_a_fine_one():
    hex_map = plain(chunk_size=5)
    hex_map.set([(1, 1), (0, 1), (-1, 1)], landform="mountain")
    fine = mesh_all(hex_map)
    coarse = mesh_chunks([Window(hex_map, (0, 0))], is_coarse=True)[0]
    assert len(coarse.parts["ground"].triangles) < len(fine[0, 0].parts["ground"].triangles) / 2
    ground = Welded.of(corners_of({0: fine[0, 0]}, "ground"))
    border = ground.points[ground.open_edges()[:, 0]]
    border = border[hex_map.layout.distance(hex_map.layout.to_cell(border[:, :2]), (0, 0)) < 3]
    heights = heights_at(corners_of(fine | {(0, 0): coarse}, "ground"), border[:, :2])
    assert np.nanmax(heights, axis=1) - np.nanmin(heights, axis=1) == pytest.approx(0, abs=0.002)


@pytest.mark.parametrize("seed", [8, 82])
def test_a_generated_world_has_at_most_200_ground_triangles_a_cell(seed):
    world = generate_world(shapes.rectangle(64, 40), WorldSettings(seed=seed), LANDSCAPE)
    chunks = mesh_chunks(Window.of_each(world, chunks_of(world)))
    assert sum(len(chunk.parts["ground"].triangles) for chunk in chunks) <= 200 * len(world)


def test_a_chunk_is_the_same_in_a_batch_of_thousands_of_cells():
    hex_map = HexMap(shapes.rectangle(48, 48), LANDSCAPE.replace(detail=1))
    scribble(hex_map, hex_map.cells(), np.random.default_rng(0), with_optional=True)
    windows = Window.of_each(hex_map, chunks_of(hex_map))
    together, alone = mesh_chunks(windows)[-1], mesh_chunk(windows[-1])
    for name, part in alone.parts.items():
        assert np.array_equal(together.parts[name].positions, part.positions)
        assert np.array_equal(together.parts[name].colors, part.colors)
