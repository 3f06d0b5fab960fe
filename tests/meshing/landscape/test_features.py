import numpy as np
import pytest

from hex_terrain_addon import hexes
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.parts import linear
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_collider
from hex_terrain_addon.model.surface import surface_of
from tests.meshing.props.placed import placed
from tests.meshing.sheet import corners_of, heights_at, mesh_all

from .maps import link, plain

LEVEL = 0.2  # of ``plain``


def heights(hex_map, axial):
    return surface_of(hex_map).ground_heights(hex_map.layout.to_world(axial))


def line(start, end, count=101):
    return np.linspace(start, end, count)


def top_of(hex_map, part, axial):
    """The part's highest z over each point, or minus infinity."""
    found = heights_at(corners_of(mesh_all(hex_map), part), hex_map.layout.to_world(axial))
    return np.nan_to_num(found, nan=-np.inf).max(axis=1)


@pytest.mark.parametrize(
    ("landform", "least", "most"),
    [
        ("hills", 0.2, 0.6),
        ("mountain", 0.8, 2),
        ("dunes", 0.08, 0.4),
        ("mesa", 0.55, 0.75),
        ("volcano", 0.9, 1.5),
    ],
)
def test_a_lone_landform_rises_in_its_cell_and_leaves_its_neighbours_centres_alone(
    landform, least, most
):
    hex_map, points = plain(), hexes.within((0, 0), 8) / 12
    bare = hex_map.copy()
    hex_map.set([(0, 0)], landform=landform)
    assert least < (heights(hex_map, points) - heights(bare, points)).max() < most
    around = hexes.neighbours((0, 0))
    assert heights(hex_map, around) == pytest.approx(heights(bare, around), abs=0.02)


def test_neighbouring_mountains_join_in_a_saddle_that_is_lower_than_both_peaks():
    lone, pair = plain(), plain()
    lone.set([(0, 0)], landform="mountain")
    pair.set([(0, 0), (1, 0)], landform="mountain")
    across = line((0.75, -0.5), (0.25, 0.5))
    saddle = heights(pair, across).max()
    assert heights(lone, across).max() + 0.1 < saddle < heights(pair, [(0, 0), (1, 0)]).min()


def test_relief_scales_landforms():
    tops = []
    for relief in (1, 2):
        hex_map = plain(relief=relief)
        bare = heights(hex_map, (0, 0))
        hex_map.set([(0, 0)], landform="mountain")
        tops.append(heights(hex_map, (0, 0)) - bare)
    assert tops[1] == pytest.approx(2 * tops[0], rel=0.01)


def test_a_cliff_is_sheer_and_a_step_is_a_slope():
    steepest = {}
    for rise in (1, 2):
        hex_map = plain()
        hex_map.set(hex_map.cells()[hex_map.cells()[:, 1] > 0], elevation=1 + rise)
        steepest[rise] = np.diff(heights(hex_map, line((0, 0), (0, 1)))).max() / (3**0.5 / 100)
    assert steepest[1] < 0.5 < 1.2 < steepest[2]


def test_a_fine_height_moves_the_centre_by_that_share_of_a_step():
    hex_map = plain()
    before = heights(hex_map, (0, 0))
    hex_map.set([(0, 0)], fine_height=0.4)
    assert heights(hex_map, (0, 0)) - before == pytest.approx(0.4 * 0.2, rel=0.2)


def test_snow_follows_the_snow_line_and_has_a_crisp_edge():
    def snowy_corners(snow_line):
        hex_map = plain(2, snow_line=snow_line, snow_color="#ff00ff")
        hex_map.set([(0, 0)], landform="mountain")
        colors = corners_of(mesh_all(hex_map), "ground")[..., 3:6]
        return (colors[..., 1] == 0) & (colors[..., 0] > 0.5)

    low, high = snowy_corners(0.8), snowy_corners(4)
    assert low.all(axis=1).sum() > 50
    assert not high.any()
    # Only where three covers meet is a triangle of more than one.
    assert (low.any(axis=1) & ~low.all(axis=1)).sum() < 0.05 * low.all(axis=1).sum()


def test_a_lake_is_level_and_has_a_beach():
    hex_map = plain()
    hex_map.set(hexes.within((0, 0), 1), elevation=0, water=1)
    chunks = mesh_all(hex_map)
    assert np.unique(corners_of(chunks, "water")[..., 2]) == pytest.approx([0.1], abs=0.001)
    ground = corners_of(chunks, "ground").reshape(-1, 7)
    is_sand = np.abs(ground[:, 3:6] - linear(hex_map.settings.sand_color)[:3]).max(axis=1) < 0.1
    beach = np.hypot(*ground[is_sand & (ground[:, 2] > 0.105), :2].T)
    assert len(beach) > 30
    assert beach.max() < 3.1


def test_a_river_widens_falls_and_reaches_the_sea_without_a_gap():
    hex_map = plain(5)
    cells = hex_map.cells()
    hex_map.set(cells[cells[:, 0] < 0], elevation=4)
    hex_map.set(cells[cells[:, 0] > 3], elevation=0, water=1)
    link(hex_map, "river", *((q, 0) for q in range(-4, 5)))
    water = corners_of(mesh_all(hex_map), "river", "water")
    widths, tops = [], []
    for q in np.arange(-3.5, 4.1, 0.25):
        points = hex_map.layout.to_world((q, 0)) + line((0, -0.9), (0, 0.9), 181)
        near = water[np.abs(water[:, 0, 0] - points[0, 0]) < 1.5]
        found = np.fmax.reduce(heights_at(near, points), axis=1)
        widths.append(np.isfinite(found).sum() / 100)
        tops.append(np.nanmedian(found))
    assert min(widths) > 0.08
    assert np.median(widths[18:26]) > 1.2 * np.median(widths[:6])
    assert (np.diff(tops) < 0.02).all()
    assert [tops[0], tops[-1]] == pytest.approx([0.7, 0.1], abs=0.01)


@pytest.mark.parametrize("kind", ["river", "edge_river"])
def test_a_road_crosses_either_kind_of_river_on_a_deck_that_things_stand_on(kind):
    hex_map = plain(meander=0)
    link(hex_map, "road", *((q, 0) for q in range(-2, 3)))
    if kind == "river":
        link(hex_map, "river", (1, -2), (1, -1), (0, 0), (-1, 1), (-2, 2))
    else:
        hex_map.set([(0, 0)], edge_river=0b100011)
    middle = (0, 0) if kind == "river" else (0.5, 0)
    water = top_of(hex_map, "river", [middle])
    colliders = {key: mesh_collider(Window(hex_map, key)) for key in chunks_of(hex_map)}
    deck = np.nanmax(heights_at(corners_of(colliders, "deck"), hex_map.layout.to_world([middle])))
    assert 0 < water < deck - 0.1
    assert heights(hex_map, middle) == pytest.approx(deck, abs=0.02)


def test_a_road_lies_on_the_ground_over_hills_and_takes_a_pass_through_a_mountain():
    hex_map = plain()
    hex_map.set([(-1, 0), (1, 0)], landform="hills")
    hex_map.set([(0, 0)], landform="mountain")
    link(hex_map, "road", *((q, 0) for q in range(-3, 4)))
    road = corners_of(mesh_all(hex_map), "road")[..., :3].reshape(-1, 3)
    lifts = road[:, 2] - surface_of(hex_map).ground_heights(road[:, :2])
    assert ((lifts > 0) & (lifts < 0.03)).all()
    assert road[:, 2].max() < LEVEL + 0.5


def test_a_wall_stands_in_the_ground_and_leaves_its_gate_open():
    hex_map = plain()
    hex_map.set([(0, 0)], wall=True)
    hex_map.set([(-1, 0)], landform="hills")
    link(hex_map, "road", (0, 0), (1, 0))
    middles = hexes.DIRECTIONS / 2
    colliders = {key: mesh_collider(Window(hex_map, key)) for key in chunks_of(hex_map)}
    barrier = heights_at(corners_of(colliders, "barrier"), hex_map.layout.to_world(middles))
    assert np.isnan(barrier[0]).all()
    assert (np.nanmin(barrier[1:], axis=1) < heights(hex_map, middles[1:])).all()
    assert (top_of(hex_map, "wall", middles) > heights(hex_map, middles) + 0.25).all()


def test_props_stand_on_the_ground_and_keep_off_water_roads_and_peaks():
    hex_map = plain(3)
    hex_map.set(hex_map.cells(), plants=100)
    hex_map.set([(0, -2)], landform="mountain")
    hex_map.set([(2, 0)], elevation=0, water=1)
    link(hex_map, "river", (-2, 0), (-1, 0), (0, 0), (1, 0), (2, 0))
    link(hex_map, "road", (-3, 2), (-2, 2), (-1, 2), (0, 2))
    chunks = mesh_all(hex_map)
    props = np.array([prop.position for prop in placed(hex_map, "plants")])  # reeds may wade
    sunk = surface_of(hex_map).ground_heights(props[:, :2]) - props[:, 2]
    assert len(props) > 300
    assert ((sunk > -0.002) & (sunk < 0.11)).all()
    assert np.isnan(heights_at(corners_of(chunks, "water", "river", "road"), props[:, :2])).all()
    assert props[:, 2].max() < LEVEL + 0.65


def test_grid_lines_lie_where_two_cells_are_equally_near():
    hex_map = plain(2, grid_opacity=1, chunk_size=64)
    for chunk in mesh_all(hex_map).values():
        ground = chunk.parts["ground"]
        points = ground.positions[:, :2] + np.array(chunk.origin[:2])
        centres = hex_map.layout.to_world(hexes.within((0, 0), 3))
        away = np.sort(np.square(points[:, None] - centres).sum(axis=-1), axis=1)
        nearness = np.sort(ground.attributes["hex_nearness"], axis=1)
        to_border = (away[:, 1] - away[:, 0]) / (2 * 3**0.5)
        assert (nearness[:, 2] - nearness[:, 1]) * 3**0.5 / 2 == pytest.approx(to_border, abs=0.002)


def test_vertices_in_one_place_name_one_cell():
    hex_map = plain(2, chunk_size=64)
    hex_map.set([(0, 0), (1, 0)], landform="mountain", terrain=1)
    for chunk in mesh_all(hex_map).values():
        ground = chunk.parts["ground"]
        named = np.hstack([ground.positions, ground.attributes["hex_cell"]])
        assert len(np.unique(named, axis=0)) == len(np.unique(ground.positions, axis=0))
