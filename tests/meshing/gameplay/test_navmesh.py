import numpy as np
import pytest
from hypothesis import given

from hex_terrain_addon.gameplay.routes import connected_regions
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.gameplay.navmesh import CLEARANCE, NAVMESH, welded
from hex_terrain_addon.meshing.mesher import mesh_chunk, mesh_gameplay
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import STYLES, styled
from hex_terrain_addon.model.surface import cell_shapes
from tests.gameplay.levels import components, levels
from tests.gameplay.valley import valley


def navmesh_of(hex_map, gap=0.0):
    """(V, 3) in map space, and (T, 3)."""
    windows = [Window(hex_map, key) for key in chunks_of(hex_map)]
    whole = welded(mesh_gameplay(windows, collider=False, navmesh=True, gap=gap))
    if not whole.parts:
        return np.empty((0, 3)), np.empty((0, 3), int)
    return whole.parts[NAVMESH].positions + np.array(whole.origin), whole.parts[NAVMESH].triangles


def sides_of(triangles):
    return np.stack([triangles, np.roll(triangles, -1, axis=1)], axis=-1).reshape(-1, 2)


def cross(a, b):
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def heights_under(points, corners):
    """(P, T): the z of each of (T, 3, 3) triangles at (P, 2) points, or nan beside it."""
    flat = corners[None, :, :, :2] - points[:, None, None]
    weights = cross(np.roll(flat, -1, axis=2), np.roll(flat, -2, axis=2))
    total = weights.sum(axis=2)
    inside = (weights >= -1e-9 * total[..., None]).all(axis=2) & (total > 0)
    return np.where(inside, (weights * corners[..., 2]).sum(axis=2), np.nan) / total


def same_groups(one, other):
    return len(set(zip(one, other, strict=True))) == len(set(one)) == len(set(other))


def assert_sound(positions, triangles):
    a, b, c = positions[triangles.T]
    assert (cross(b - a, c - a) > 0).all()
    assert len(np.unique(sides_of(triangles), axis=0)) == triangles.size


@given(levels())
def test_cells_are_connected_on_the_navmesh_exactly_when_the_graph_connects_them(hex_map):
    positions, triangles = navmesh_of(hex_map)
    regions = connected_regions(hex_map)
    assert bool(len(triangles)) == bool(len(regions.cells))
    if not len(triangles):
        return
    assert_sound(positions, triangles)

    # A vertex is on the top of the cell whose outline it lies in.
    cells = hex_map.cells()
    outlines = cell_shapes.shapes(hex_map.settings, cells, (0, 0.2, 0.5, 0.8)).outlines
    rims = outlines.reshape(len(cells), -1, 2) + hex_map.layout.to_world(cells)[:, None]
    corners = outlines[:, :, 0] + hex_map.layout.to_world(cells)[:, None]

    def winding(polygons):
        spokes = (polygons[None] - positions[:, None, None, :2]) @ (1, 1j)
        return np.angle(np.roll(spokes, -1, axis=2) / spokes).sum(axis=2)

    straight, bowed = winding(corners), winding(rims)
    owners = cells[(2 * straight + bowed).argmax(axis=1)]
    assert (hexes.unique(owners) == regions.cells).all()

    expected = regions.label_of(owners[triangles[:, 0]])
    numbers = np.repeat(np.arange(len(triangles)), 3)
    _, sides = np.unique(np.sort(sides_of(triangles)), axis=0, return_inverse=True)
    for shared in sides.ravel(), triangles.ravel():
        assert same_groups(components(numbers, shared + len(triangles))[: len(triangles)], expected)


@given(levels())
def test_the_welded_navmesh_does_not_depend_on_the_chunk_size(hex_map):
    meshes = []
    for size in 2, 16:
        hex_map.settings = hex_map.settings.replace(chunk_size=size)
        positions, triangles = navmesh_of(hex_map)
        meshes.append(sorted(positions[triangles].reshape(-1, 9).tolist()))
    assert meshes[0] == meshes[1]


def test_every_shape_of_river_and_road_gives_one_sound_piece():
    cases = [(rivers, roads) for rivers in range(1, 64) for roads in (1, 9, 21, 36, 42, 63)]
    centres = np.array([(5 * (n % 20), 5 * (n // 20)) for n in range(len(cases))])
    hex_map = HexMap(hexes.within(centres, 1), Settings(noise=0.2, chunk_size=128))
    hex_map.set(centres, river=[c[0] for c in cases], road=[c[1] for c in cases])
    positions, triangles = navmesh_of(hex_map)
    assert_sound(positions, triangles)
    pieces = components(*sides_of(triangles).T)
    assert len(set(pieces)) == len(connected_regions(hex_map).sizes)


@pytest.mark.parametrize("style", STYLES)
def test_the_navmesh_is_light_whole_and_close_to_the_surface(style):
    hex_map = valley()
    hex_map.settings = settings = styled(hex_map.settings, style)
    positions, triangles = navmesh_of(hex_map)
    # A landscape has no flat tops, so each triangle is cut in four to follow it.
    assert len(triangles) < 12 * len(hex_map) * (4 if settings.is_landscape else 1)
    assert len(set(components(*sides_of(triangles).T))) == len(connected_regions(hex_map).sizes)

    chunks = [mesh_chunk(Window(hex_map, key)) for key in chunks_of(hex_map)]
    parts = [(c.origin, c.parts[n]) for c in chunks for n in ("ground", "road") if n in c.parts]
    ground = np.concatenate([part.positions[part.triangles] + at for at, part in parts])
    middles = positions[triangles].mean(axis=1)
    gaps = []
    for point in middles:
        near = ground[(np.abs(ground[:, 0, :2] - point[:2]) < 1.5).all(axis=1)]
        with np.errstate(invalid="ignore"):
            under = heights_under(point[None, :2], near)
        if np.isfinite(under).any():
            gaps.append(point[2] - CLEARANCE - np.nanmax(under))
        else:
            assert settings.gap
    # Between a board's tiles the ground has a sheer step, which the navmesh ramps over.
    # In a landscape, it ramps over the bends of rivers, which meander under it.
    steps = 0.8 if settings.gap or settings.is_landscape else 0.3
    assert np.abs(gaps).max() < steps * settings.step_height
    assert np.median(np.abs(gaps)) < 0.005


def test_water_that_is_forced_open_is_walked_at_its_surface():
    hex_map = HexMap(shapes.hexagon(1))
    hex_map.set(hex_map.cells(), elevation=-9, water=2)
    assert not len(navmesh_of(hex_map)[1])
    hex_map.set((0, 0), walkable=True)
    positions, triangles = navmesh_of(hex_map)
    assert len(triangles) == 4
    assert positions[:, 2] == pytest.approx(1.5 * 0.3 + CLEARANCE, abs=1e-3)


@given(levels())
def test_a_wider_gap_at_closed_edges_keeps_the_chunks_joined_and_folds_nothing(hex_map):
    usual, (positions, triangles) = (
        navmesh_of(hex_map, share * hex_map.settings.cell_size) for share in (0, 0.6)
    )
    assert (positions.shape, triangles.shape) == (usual[0].shape, usual[1].shape)
    if len(triangles):
        assert_sound(positions, triangles)


def test_the_sides_of_a_cliff_are_as_far_apart_as_asked():
    hex_map = HexMap([(0, 0), (1, 0)], Settings(cell_size=0.5, noise=0, chunk_size=2))
    hex_map.set((1, 0), elevation=3)
    gaps = [np.diff(np.sort(navmesh_of(hex_map, gap)[0][:, 0]))[5] for gap in (0, 0.25)]
    assert gaps[0] < 0.25 < gaps[1] < 0.33
