"""Landscapes to test on."""

from itertools import pairwise

import numpy as np
from hypothesis import strategies as st

from hex_terrain_addon import HexMap, Settings, hexes, shapes, styled
from tests.strategies import any_settings, maps, scribble, seeds

LANDSCAPE = styled(Settings(), "landscape")


def any_landscape_settings(**fixed):
    """Mostly at the lower details, which have the same code and far fewer triangles."""
    details = st.sampled_from([1, 1, 1, 2, 2, 2, 3, 4])
    return st.builds(
        lambda settings, detail: settings.replace(surface="landscape", detail=detail).replace(
            **fixed
        ),
        any_settings() | st.just(LANDSCAPE),
        details,
    )


def landscapes(side=5, **fixed):
    return maps(any_landscape_settings(**fixed), side=side, with_optional=True)


@st.composite
def wrapping_landscapes(draw):
    columns = 2 * draw(st.integers(2, 4))
    settings = draw(any_landscape_settings(wrap_columns=columns))
    hex_map = HexMap(shapes.rectangle(columns, 3, settings.orientation), settings)
    scribble(hex_map, hex_map.cells(), np.random.default_rng(draw(seeds)), with_optional=True)
    return hex_map


def plain(radius=4, **settings):
    """Level land at elevation 1, round the origin."""
    hex_map = HexMap(hexes.within((0, 0), radius), LANDSCAPE.replace(**settings))
    hex_map.set(hex_map.cells(), elevation=1)
    return hex_map


def link(hex_map, layer, *path):
    """Draw a river or a road through these neighbouring cells."""
    for start, end in pairwise(path):
        way = hexes.DIRECTIONS.tolist().index(np.subtract(end, start).tolist())
        hex_map.set([start], **{layer: int(hex_map.get([start], layer)[0]) | 1 << way})
