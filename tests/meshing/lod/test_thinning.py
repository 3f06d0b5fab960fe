import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from hex_terrain_addon.meshing.core.outlines import open_edges
from hex_terrain_addon.meshing.lod.thinning import thinned

SIDE = 13


def sheet():
    """(P, 3) level places a quarter apart, and their faces."""
    numbers = np.arange(SIDE**2).reshape(SIDE, SIDE)
    a, b, c, d = (
        n.ravel() for n in (numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:])
    )
    positions = np.pad(np.indices((SIDE, SIDE)).reshape(2, -1).T / 4, ((0, 0), (0, 1)))
    return positions, np.vstack([np.stack([a, b, c], 1), np.stack([a, c, d], 1)])


def areas(positions, faces):
    a, b, c = positions[faces.T]
    return np.cross(b - a, c - a)[:, 2] / 2


@settings(max_examples=25)
@given(st.integers(0, 1000), st.floats(0, 0.3), st.floats(0.001, 1))
def test_a_sheet_keeps_its_outline_and_never_folds(seed, roughness, tolerance):
    (positions, faces), random = sheet(), np.random.default_rng(seed)
    positions += random.uniform(-1, 1, positions.shape) * (0.04, 0.04, roughness)
    shades, places = random.random((len(positions), 2)), np.arange(len(positions))
    left, _ = thinned(
        positions, shades, places, faces, np.full(len(places), tolerance), np.zeros(len(places))
    )
    assert sorted(open_edges(left).tolist()) == sorted(open_edges(faces).tolist())
    assert areas(positions, left).min() > 0
    assert np.isclose(areas(positions, left).sum(), areas(positions, faces).sum())


def test_level_ground_is_merged_but_for_a_peak_a_spot_and_a_crisp_border():
    positions, faces = sheet()
    count, peak, spot = len(positions), 3 * SIDE + 3, 9 * SIDE + 9
    positions[peak, 2] = 0.2
    is_east = positions[faces, 0].mean(axis=1) > 1.5
    shades = np.repeat([[0.0], [9.0]], count, axis=0)
    shades[count + spot] = 0
    places = np.tile(np.arange(count), 2)
    left, kept = thinned(
        positions,
        shades,
        places,
        faces + count * is_east[:, None],
        np.full(count, 0.01),
        np.zeros(count),
    )
    assert len(left) < len(faces) / 3 and peak in left and count + spot in left
    assert ((left >= count) == is_east[kept, None]).all()
    assert np.isclose(areas(positions, places[left[is_east[kept]]]).sum(), 4.5)
