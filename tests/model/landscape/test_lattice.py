"""The tables of the fine lattice agree with the triangles that they stand for."""

from itertools import product

import numpy as np
import pytest

from hex_terrain_addon.model.landscape import lattice


@pytest.mark.parametrize("level", lattice.LEVELS)
def test_a_place_is_a_blend_of_the_corners_of_the_triangle_found_for_it(level):
    random, table = np.random.default_rng(level), lattice.sectors()
    places = random.uniform(-0.6, 0.6, (2, 2000)).astype(np.float32)
    edge_levels = random.choice([n for n in lattice.LEVELS if n >= level], 2000)
    levels = np.full(2000, level)
    kinds = lattice.sector_kind(levels, edge_levels, last_row_only=False)
    directions, outward, along = lattice.sector_of(places)
    triangles, weights = lattice.triangle_at(levels, kinds, outward, along)
    corners = table.triangles[:, table.first_triangle[kinds] + triangles]
    spots = table.spots.ravel()[corners + table.spots_start(kinds, directions)]
    assert weights.min() > -1e-4
    assert np.allclose((lattice.SPOT_PLACES[:, spots] * weights).sum(axis=1), places, atol=1e-5)


def test_every_spot_of_a_sector_is_among_those_of_its_levels():
    table = lattice.sectors()
    for levels in product(lattice.LEVELS, repeat=2):
        kind = lattice.sector_kind(*np.array(levels), last_row_only=False)
        spots = table.spots[:, table.first_spot[kind] + np.arange(table.spot_count[kind])]
        possible, ranks = lattice.spots_of(levels)
        assert np.array_equal(possible[ranks[spots]], lattice.OWNERS_SPOT[spots])
