"""The quick routes give what numpy's plain ones do."""

import numpy as np

from hex_terrain_addon.model.grid.indexing import first_equal, runs_from
from hex_terrain_addon.model.landscape.blending import fraction


def test_a_tie_goes_to_the_first_row():
    rows = np.random.default_rng(0).integers(0, 3, (6, 500))
    assert np.array_equal(first_equal(rows, rows.max(axis=0)), rows.argmax(axis=0))


def test_the_fraction_of_a_negative_number_counts_up_from_the_floor():
    values = np.random.default_rng(0).normal(size=500).astype(np.float32)
    assert np.array_equal(fraction(values), values % 1)


def test_runs_may_be_empty():
    assert runs_from(np.array([5, 9, 1]), np.array([2, 0, 3])).tolist() == [5, 6, 1, 2, 3]
    assert not len(runs_from(np.zeros(0, int), np.zeros(0, int)))
