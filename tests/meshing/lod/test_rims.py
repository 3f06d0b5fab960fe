import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import Delaunay

from hex_terrain_addon.meshing.core.outlines import open_edges, rim_of
from hex_terrain_addon.meshing.lod.rims import rim_and_outline
from tests.strategies import seeds


@given(seeds, st.integers(0, 5))
def test_holes_and_turned_or_doubled_faces_give_the_same_rim_as_counting_every_edge(seed, flaws):
    random = np.random.default_rng(seed)
    faces = random.permutation(Delaunay(random.random((60, 2))).simplices).astype(np.intp)[flaws:]
    faces[:flaws] = faces[:flaws, ::-1]
    faces = np.vstack([faces, random.permutation(faces)[:flaws]])
    rim, outline = rim_and_outline(faces, 60)
    assert rim.tolist() == rim_of(faces, 60).tolist()
    assert outline.tolist() == open_edges(faces).tolist()
