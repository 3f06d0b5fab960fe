"""Hashing finds what sorting does, however the keys collide."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.meshing.core.unique_by_hash import distinct, find_edges


def assert_numbered_by_last_occurrence(keys, chosen, numbers):
    last = {key: place for place, key in enumerate(keys.tolist())}
    assert chosen.tolist() == sorted(last.values())
    assert keys[chosen][numbers].tolist() == keys.tolist()


@given(st.data())
def test_any_keys_are_numbered_by_their_last_occurrence(data):
    pool = data.draw(st.lists(st.integers(-(2**63), 2**63 - 1), min_size=1, max_size=40))
    keys = np.array(data.draw(st.lists(st.sampled_from(pool), max_size=120)), np.int64)
    assert_numbered_by_last_occurrence(keys, *distinct(keys))


@pytest.mark.parametrize(("count", "below"), [(5000, 900), (5000, 2**40), (1_100_000, 400_000)])
@pytest.mark.parametrize("is_told", [False, True])
def test_many_keys_are_numbered_alike_whether_or_not_their_range_is_told(count, below, is_told):
    keys = np.random.default_rng(0).integers(0, below, count)
    assert_numbered_by_last_occurrence(keys, *distinct(keys, below if is_told else np.inf))


@given(st.data(), st.sampled_from([16, 2**16, 2**16 + 1, 2**20]))
def test_each_side_of_a_triangle_is_an_edge_and_no_edge_is_listed_twice(data, points):
    vertex = st.sampled_from([0, 1, 2, 12, 13, points - 2, points - 1])
    triangles = data.draw(st.lists(st.lists(vertex, min_size=3, max_size=3, unique=True)))
    ends, corner_edges = find_edges(np.array(triangles, np.int32).ravel(), points)
    edges = [frozenset(pair) for pair in ends.reshape(-1, 2).tolist()]
    sides = [frozenset((t[k], t[(k + 1) % 3])) for t in triangles for k in range(3)]
    assert [edges[number] for number in corner_edges] == sides
    assert len(edges) == len(set(sides))
