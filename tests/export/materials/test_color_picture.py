"""Colours that change at every vertex, as a picture from above."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from hex_terrain_addon.export.materials.color_picture import picture_of
from hex_terrain_addon.meshing.core.parts import Part
from tests.export.lopsided import sampled


def lattice(columns, rows, seed=0, scale=1.0):
    """A slanted sheet of equal triangles, whose colours roll gently."""
    i, j = np.indices((columns, rows)).reshape(2, -1)
    places = np.column_stack([i + j / 2, j * 0.866, np.sin(i)])
    a = np.flatnonzero((i < columns - 1) & (j < rows - 1))
    triangles = np.vstack([np.c_[a, a + rows, a + 1], np.c_[a + 1, a + rows, a + rows + 1]])
    waves = np.random.default_rng(seed).uniform(-0.15, 0.15, (3, 4))
    colors = 0.5 + 0.3 * np.sin(places @ waves)
    return Part((places * scale).astype("f4"), triangles.astype("i4"), colors.astype("f4"))


@settings(max_examples=15)
@given(st.integers(2, 40), st.integers(2, 40), st.integers(0, 99), st.sampled_from([0.01, 1, 500]))
def test_the_picture_gives_the_colors_at_every_vertex_and_between(columns, rows, seed, scale):
    part = lattice(columns, rows, seed, scale)
    picture, colors = picture_of(part), part.colors[part.triangles]
    uvs = picture.uvs_of(part).astype(float)
    assert uvs.min() > 0 and uvs.max() < 1
    assert np.abs(sampled(picture.pixels, uvs) - colors).max() < 0.04
    assert np.abs(sampled(picture.pixels, uvs.mean(axis=1)) - colors.mean(axis=1)).max() < 0.02


def test_it_takes_few_pixels_and_has_no_blank_one_for_a_mipmap_to_mix_in():
    part = lattice(160, 160)
    pixels = picture_of(part).pixels
    assert pixels[..., 0].size < 12 * len(part.triangles)  # a swatch has 64
    assert pixels.min() > 45


def test_a_sheet_that_is_all_wall_still_gets_a_color():
    positions = np.array([(0, 0, 0), (0, 1, 0), (0, 0, 1)], "f4")
    part = Part(positions, np.array([(0, 1, 2)], "i4"), np.ones((3, 4), "f4"))
    assert (picture_of(part).pixels == 255).all()
