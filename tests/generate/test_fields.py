"""Each quick way of computing a field gives exactly what the plain way does."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.generate import drainage
from hex_terrain_addon.generate.canvas import Canvas
from hex_terrain_addon.generate.dense_noise import dense_noise
from hex_terrain_addon.generate.hollows import filled
from hex_terrain_addon.generate.ranking import ascending, ranks
from hex_terrain_addon.generate.settings import WorldSettings
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.grid.layout import ORIENTATIONS
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.noise import smooth_noise
from hex_terrain_addon.model.settings import Settings
from tests.strategies import seeds


def random_canvas(seed):
    """Whole, holey or in pieces, of either orientation, and with or without a seam."""
    random = np.random.default_rng(seed)
    orientation = ORIENTATIONS[random.integers(2)]
    cells = shapes.rectangle(16, 12, orientation)
    cells = cells[random.random(len(cells)) < random.choice([0.5, 0.9, 1])]
    settings = Settings(orientation=orientation, wrap_columns=16 * int(random.integers(2)))
    return Canvas(HexMap(cells, settings), WorldSettings(), None), random


@given(seeds)
def test_a_patch_is_a_cell_and_its_neighbours(seed):
    canvas, random = random_canvas(seed)
    levels = random.integers(-20_000, 20_000, len(canvas))
    patches = np.vstack([canvas.around(levels), levels])
    assert (canvas.lowest(levels) == patches.min(axis=0)).all()
    assert (canvas.highest(levels) == patches.max(axis=0)).all()
    assert (canvas.beside(levels > 15_000) == (patches > 15_000).any(axis=0)).all()
    assert (canvas.blurred(levels, 5) == canvas.blurred(levels.astype(float), 5)).all()


@given(seeds, st.sampled_from([0, 0.02, 0.3]), st.sampled_from([2, 50]))
def test_water_rises_to_the_highest_pass_on_its_best_way_out(seed, share, height):
    canvas, random = random_canvas(seed)
    levels = random.integers(0, height, len(canvas), np.int32)
    outlets = random.random(len(canvas)) < share
    spill = np.where(outlets, levels, np.inf)
    for _ in range(len(canvas)):
        spill = np.minimum(spill, np.maximum(levels, canvas.around(spill).min(axis=0)))
    assert (
        filled(canvas, levels - 9, outlets) + 9 == np.where(spill < np.inf, spill, levels)
    ).all()


@given(seeds, st.sampled_from([2, 30, 500]))
def test_rain_gathers_from_all_that_is_upstream(seed, stride):
    random = np.random.default_rng(seed)
    downstream = np.maximum(np.arange(1000) - random.integers(0, stride, 1000), 0)
    rain = random.integers(0, 100, 1000).astype(float)
    flow, least = rain.copy(), rain.copy()
    for node in np.flatnonzero(downstream != np.arange(1000))[::-1]:
        flow[downstream[node]] += flow[node]
        least[downstream[node]] = min(least[downstream[node]], least[node])
    assert (drainage.gathered(downstream, rain) == flow).all()
    assert (drainage.least_upstream(downstream, rain) == least).all()


@given(st.lists(st.integers(-3, 3) | st.floats(-1e9, 1e9)), st.integers(0, 9), st.integers(0, 30))
def test_equal_values_keep_their_order(numbers, start, stop):
    values = np.array(numbers, float)
    assert np.array_equal(ascending(values, start, stop), values.argsort(kind="stable")[start:stop])


@given(seeds, st.floats(0, 1), st.floats(0, 1))
def test_ranks_are_exact_between_their_bounds(seed, one, other):
    random, (low, high) = np.random.default_rng(seed), sorted([one, other])
    values, among = random.integers(0, 9, 60).astype(float), random.random(60) < random.random()
    exact, found = np.zeros(60), ranks(values, among, low, high)
    exact[among] = (values[among].argsort(kind="stable").argsort() + 0.5) / among.sum()
    assert ((found == exact) | (found == 0) & (exact < low) | (found == 1) & (exact > high)).all()


@pytest.mark.parametrize("period", [None, (5, -3)])
@pytest.mark.parametrize("spread", [0.1, 30, 1e6])
@pytest.mark.parametrize("count", [1, 4])
def test_dense_noise_is_smooth_noise(period, spread, count):
    points = np.random.default_rng(1).uniform(-spread, spread, (20_000, 2))
    expected = smooth_noise(points, 7, "test", period).T[:count]
    assert np.array_equal(dense_noise(points, 7, "test", period, count), expected)
