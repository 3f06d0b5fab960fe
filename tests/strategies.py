"""Random maps for property tests."""

import numpy as np
from hypothesis import strategies as st

from hex_terrain_addon.model.cells.landforms import LANDFORM_NAMES
from hex_terrain_addon.model.cells.landmarks import LANDMARK_NAMES
from hex_terrain_addon.model.cells.layers import (
    KINDS,
    NO_COLOR,
    NO_WATER,
    RESERVED_KINDS,
    STUDIO_KINDS,
    Layer,
)
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.limits import MAX_COORDINATE
from hex_terrain_addon.model.settings import Settings

REACH = MAX_COORDINATE - 100
seeds = st.integers(0, 2**31 - 1)
places = st.tuples(st.integers(-70, 70), st.integers(-70, 70)) | st.tuples(
    st.integers(-REACH, REACH), st.integers(-REACH, REACH)
)


def allowed(spec):
    """Any value that a setting allows, with its default and its limits often."""
    if spec.choices:
        return st.sampled_from(spec.choices)
    if spec.subtype == "color":
        return st.integers(0, 0xFFFFFF).map("#{:06x}".format)
    if isinstance(spec.default, bool):
        return st.booleans()
    if not spec.limits:
        return st.just(spec.default)
    between = st.integers if isinstance(spec.default, int) else st.floats
    usual = spec.soft_limits or spec.limits
    return st.sampled_from([spec.default, *spec.limits]) | between(*usual)


_FIXED = ("wrap_columns", "surface")


def any_settings():
    """Those of a stepped map that does not wrap, as wrapping depends on its cells."""
    specs = {name: spec for name, spec in Settings.specs().items() if name not in _FIXED}
    return st.builds(Settings, **{name: allowed(spec) for name, spec in specs.items()})


def scribble(hex_map, cells, random, every_layer=True, with_optional=False):
    """Give cells random values, whether or not the ground allows them.

    ``with_optional`` adds landforms, fine heights, edge rivers and landmarks to ``every_layer``.
    """
    count = len(cells)

    def sometimes(share, values, blank=0):
        return np.where(random.random(count) < share, values, blank)

    hex_map.set(
        cells,
        elevation=random.integers(-1, random.choice([1, 2, 3, 6]), count),
        terrain=random.choice([terrain.id for terrain in hex_map.palette], count),
        color=sometimes(0.2, random.integers(0, 1 << 24, count), NO_COLOR),
    )
    if every_layer:
        hex_map.set(
            cells,
            water=sometimes(random.choice([0.1, 0.5]), random.integers(0, 4, count), NO_WATER),
            river=sometimes(0.4, random.integers(0, 64, count)),
            road=sometimes(0.4, random.integers(0, 64, count)),
            wall=random.random(count) < 0.3,
            plants=sometimes(0.4, random.integers(0, 101, count)),
            farms=sometimes(0.2, random.integers(0, 101, count)),
            buildings=sometimes(0.2, random.integers(0, 101, count)),
        )
    if every_layer and with_optional:
        # Each is often left out, as maps without it take other paths through the code.
        landforms, fine_heights, edge_rivers = random.choice([0, 0.15, 0.6], 3)
        hex_map.set(
            cells,
            landform=sometimes(landforms, random.integers(1, len(LANDFORM_NAMES), count)),
            fine_height=sometimes(fine_heights, random.uniform(-0.6, 0.6, count).clip(-0.5, 0.5)),
            edge_river=sometimes(edge_rivers, random.integers(0, 64, count)),
        )
        landmarks = random.integers(1, len(LANDMARK_NAMES), count)
        hex_map.set(cells, landmark=sometimes(random.choice([0, 0.1, 0.4]), landmarks))


OWN_LAYERS = [(kind, "cells") for kind in KINDS if kind not in ("terrain", *RESERVED_KINDS)]
OWN_LAYERS += [(kind, "edges") for kind in STUDIO_KINDS]


def add_own_layers(hex_map, random, names=None):
    """Give a map a painted layer of every kind, on cells and on edges, as in "float edges"."""
    cells = hex_map.cells()
    for number, (kind, on) in enumerate(OWN_LAYERS):
        layer = Layer(names[number] if names else f"{kind} {on}", kind, f"About {kind}", on)
        values = [layer.blank, *layer.limits]
        if kind == "choice":
            layer, values = layer.with_choices(*(names or ["Red", "Blue"])[:2]), [0, 1, 2]
        if kind == "float":
            values += [1e-40, -0.0, 3.0, *random.normal(size=3)]
        hex_map.add_layer(layer)
        if on == "cells":
            hex_map.set(cells, **{layer.name: random.choice(values, len(cells))})
        for way in range(6 * layer.on_edges):
            hex_map.set_edges(cells, way, **{layer.name: random.choice(values, len(cells))})


@st.composite
def maps(draw, settings=None, every_layer=True, side=8, with_optional=False):
    """Small maps with holes, anywhere, at any setting."""
    chosen = draw(any_settings() if settings is None else settings)
    random = np.random.default_rng(draw(seeds))
    cells = shapes.rectangle(*random.integers(1, side + 1, 2), chosen.orientation) + draw(places)
    kept = random.random(len(cells)) >= draw(st.sampled_from([0, 0.1, 0.4]))
    kept[0] = True
    hex_map = HexMap(cells[kept], chosen)
    scribble(hex_map, hex_map.cells(), random, every_layer, with_optional)
    return hex_map
