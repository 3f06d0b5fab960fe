import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull

from hex_terrain_addon.meshing.lod.simplify import simplify
from tests.strategies import seeds


@given(seeds, st.integers(2, 12))
def test_a_thin_solid_is_left_with_no_doubled_faces(seed, target):
    points = np.random.default_rng(seed).normal(size=(30, 3)) * (1, 0.02, 1)
    faces = ConvexHull(points).simplices
    fewer = simplify(points, faces, np.zeros(len(points), bool), target)
    assert len(np.unique(np.sort(fewer), axis=0)) == len(fewer) < len(faces)
