"""Maps with everything that a file can hold, and awkward names."""

import numpy as np
from hypothesis import strategies as st

from hex_terrain_addon.model.layers import KINDS, Layer

from .. import strategies

NAMES = ["=1+1", "'=x", "-dry", "@", "it's", 'a "b", c; d', "森", "é: {0}", "3", "#1", "true"]


@st.composite
def named_maps(draw, own_layers=True):
    hex_map = draw(strategies.maps(side=5))
    random, cells = np.random.default_rng(draw(strategies.seeds)), hex_map.cells()
    for name in draw(st.lists(st.sampled_from(NAMES), unique=True, max_size=4)):
        hex_map.palette = hex_map.palette.added(name, "#123456").moved(name, 0)
    ids = [terrain.id for terrain in hex_map.palette]
    hex_map.set(cells, terrain=random.choice(ids, len(cells)))
    for name, kind in zip(draw(st.permutations(NAMES)), KINDS if own_layers else (), strict=False):
        layer = Layer(name, kind, "About: " + name)
        hex_map.add_layer(layer)
        choices = ids if kind == "terrain" else [layer.blank, *layer.limits]
        hex_map.set(cells, **{name: random.choice(choices, len(cells))})
    return hex_map
