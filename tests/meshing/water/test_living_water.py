"""The attributes of living water, and the tints of terrains."""

import numpy as np
import pytest
from hypothesis import given

from hex_terrain_addon.meshing.core.attribute_names import FLOW, FOAM, SHORE, WATER_KIND
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunks
from hex_terrain_addon.meshing.water.shore_distance import SHORE_REACH, shore_distances
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import STYLES, styled
from tests.strategies import seeds

STYLE = pytest.mark.parametrize("style", STYLES)


def islands(style, **settings):
    hex_map = HexMap(shapes.hexagon(6), styled(Settings(living_water="on", **settings), style))
    hex_map.set(hex_map.cells(), elevation=0, water=1)
    hex_map.set([*shapes.hexagon(1), (3, -1), (-2, 4), (-1, 4)], elevation=1)
    return hex_map


def vertices(hex_map, name):
    """The positions in map space, the colours and the attributes of one part of all chunks."""
    chunks = [
        c for c in mesh_chunks(Window.of_each(hex_map, chunks_of(hex_map))) if name in c.parts
    ]
    parts = [chunk.parts[name] for chunk in chunks]
    found = {key: np.concatenate([p.attributes[key] for p in parts]) for key in parts[0].attributes}
    found["color"] = np.concatenate([part.colors for part in parts])
    return np.concatenate([c.parts[name].positions + np.array(c.origin) for c in chunks]), found


@given(seed=seeds)
def test_the_distance_is_that_to_the_nearest_of_all_segments(seed):
    random = np.random.default_rng(seed)
    points, starts = random.integers(-600, 600, (2, 2, 40)).astype("f4")
    spans = random.integers(-60, 60, (2, 40)).astype("f4")
    chunks = np.zeros(40, int)
    found = shore_distances(points, chunks, np.stack([starts, starts + spans]), chunks, 100)
    along = starts[..., None] + spans[..., None] * np.linspace(0, 1, 100)
    nearest = np.hypot(*(points[..., None] - along.reshape(2, 1, -1))).min(axis=1) / 100
    assert found == pytest.approx(np.minimum(nearest, SHORE_REACH), abs=0.005)


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("style", ["landscape", "terraced"])
def test_the_shore_distance_is_the_true_one_to_the_meshed_waterline(style, orientation):
    hex_map = islands(style, orientation=orientation, chunk_size=4)
    water, data = vertices(hex_map, "water")
    level = np.median(water[:, 2])
    is_white = data["color"][:, 0] > 0.6
    line = water[is_white if style == "terraced" else data[SHORE] < 0.01, :2]
    inner = (np.hypot(*water[:, :2].T) < 8.5) & (water[:, 2] == level)
    # The reference goes to vertices, and so is itself up to half an edge too long.
    true = np.linalg.norm(water[inner, None, :2] - line, axis=2).min(axis=1)
    assert np.abs(data[SHORE][inner] - np.minimum(true, SHORE_REACH)).max() < 0.15
    assert data[SHORE].max() == SHORE_REACH


@STYLE
def test_the_shore_distance_does_not_depend_on_the_chunks(style):
    def rows(chunk_size):
        positions, data = vertices(islands(style, chunk_size=chunk_size), "water")
        return set(map(tuple, np.column_stack([positions, data[SHORE]]).tolist()))

    assert rows(2) == rows(12)


@STYLE
def test_a_river_flows_downstream_and_foams_where_it_falls(style):
    hex_map = HexMap(shapes.hexagon(4), styled(Settings(living_water="on"), style))
    course = np.array([(q, 0) for q in range(-3, 3)])
    hex_map.set(hex_map.cells()[hex_map.cells()[:, 0] < 0], elevation=4)
    hex_map.set(course, river=1)
    positions, data = vertices(hex_map, "river")
    x = positions[:, 0]
    calm = (np.abs(x - 2.5) < 1.5) | (np.abs(x + 3.2) < 0.8)
    assert data[FLOW][calm, 0].mean() > 0.7 and (data[FLOW][calm, 0] > 0).all()
    assert data[FOAM][calm].max() == 0 and data[FOAM][np.abs(x + 0.87) < 0.5].max() > 0.9


@STYLE
def test_a_terrain_colours_the_water_over_it_and_no_other(style):
    hex_map = islands(style)
    hex_map.palette = hex_map.palette.edited("Mud", water="lava")
    stamps, (_, before) = Window(hex_map, (0, -1)).shape_stamp, vertices(hex_map, "water")
    hex_map.set(shapes.hexagon(1) + np.array([3, -4]), terrain="Mud")
    positions, after = vertices(hex_map, "water")
    away = np.linalg.norm(positions[:, :2] - hex_map.layout.to_world((3, -4)), axis=1)
    assert (after["color"][away < 1, 0] > 0.9).all() and (
        after[WATER_KIND][away < 1, 2] > 0.99
    ).all()
    assert (after["color"] == before["color"])[away > 4.5].all()
    assert Window(hex_map, (0, -1)).shape_stamp != stamps


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_tint_does_not_cross_a_strip_of_land(way):
    hex_map = HexMap(shapes.hexagon(2), Settings(living_water="on"))
    hex_map.palette = hex_map.palette.edited("Mud", water="murky")
    hex_map.set(hex_map.cells(), elevation=1)
    hex_map.set([way, np.negative(way)], elevation=0, water=1, terrain=["Mud", "Sand"])
    positions, data = vertices(hex_map, "water")
    is_swamp = positions[:, :2] @ hex_map.layout.to_world(way) > 0
    assert data[WATER_KIND][:, 0] == pytest.approx(is_swamp * 1.0)


@STYLE
def test_calm_water_has_no_surf(style):
    hex_map = islands(style)
    hex_map.palette = hex_map.palette.edited("Grass", water="calm", water_color="#008080")
    _, data = vertices(hex_map, "water")
    assert data["color"][:, 0].max() < 0.01
    assert data[WATER_KIND][:, 0] == pytest.approx(0.55, abs=0.001)


@pytest.mark.parametrize(("water", "keeps_its_sand"), [("calm", True), ("murky", False)])
def test_only_murky_water_turns_the_beach_to_mud(water, keeps_its_sand):
    hex_map = islands("landscape")
    before = vertices(hex_map, "ground")[1]["color"]
    hex_map.palette = hex_map.palette.edited("Grass", water=water)
    after = vertices(hex_map, "ground")[1]["color"]
    assert np.allclose(before, after, atol=0.001) == keeps_its_sand


def test_only_the_landscape_has_living_water_unasked():
    for style in STYLES:
        hex_map = islands(style)
        hex_map.settings = hex_map.settings.replace(living_water="auto")
        assert (SHORE in vertices(hex_map, "water")[1]) == (style == "landscape")
