import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull, Delaunay

from hex_terrain_addon.meshing.lod.simplify import Reduction, simplify
from tests.strategies import seeds


@given(seeds, st.integers(2, 12))
def test_a_thin_solid_is_left_with_no_doubled_faces(seed, target):
    points = np.random.default_rng(seed).normal(size=(30, 3)) * (1, 0.02, 1)
    faces = ConvexHull(points).simplices
    (fewer,) = simplify([Reduction(points, faces, np.zeros(len(points), bool), target)])
    assert len(np.unique(np.sort(fewer), axis=0)) == len(fewer) < len(faces)


def _sheet(random):
    """On a lattice, so that many collapses cost the same."""
    side = random.integers(3, 14)
    places = np.indices((side, side)).reshape(2, -1).T
    points = np.column_stack([places, random.random(len(places)) < 0.1]).astype(float)
    faces = Delaunay(places).simplices
    locked = None if random.random() < 0.5 else random.random(len(points)) < 0.1
    target = random.integers(2, len(faces) + 5)
    return Reduction(points, faces, locked, target, random.choice([0.05, np.inf]))


@given(seeds)
def test_meshes_are_simplified_together_as_they_are_alone(seed):
    random = np.random.default_rng(seed)
    meshes = [_sheet(random) for _ in range(4)]
    for mesh, together in zip(meshes, simplify(meshes), strict=True):
        assert together.tolist() == next(simplify([mesh])).tolist()
