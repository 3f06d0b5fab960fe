"""Maps with everything that a file can hold, and awkward names."""

import numpy as np
from hypothesis import strategies as st

from hex_terrain_addon.model.entities.entity import Entity, numbered

from .. import strategies

NAMES = ["=1+1", "'=x", "-dry", "@", "it's", 'a "b", c; d', "森", "é: {0}", "3", "#1", "true"]
NAMES += ["غابة", "वन", "🌲 лес", "o\u0301", "a[6]"]


def entities_on(hex_map, random):
    def entity():
        name = str(random.choice(NAMES))
        x, y = hex_map.layout.to_world(random.choice(hex_map.cells()))[:2] + random.normal(size=2)
        values = {"door": {"key": name, "locked": True}, "monster": {"respawn_seconds": 2.0}}
        return Entity(
            type=str(random.choice(["spawn", "door", "obstacle", name])),
            name=name,
            table_id=int(random.integers(-5, 2**31)),
            position=(x, y, random.normal()),
            rotation=tuple(random.uniform(-180, 180, 3)),
            scale=tuple(random.uniform(0.5, 2, 3)),
            size=tuple(random.uniform(0, 3, 3)),
            function_name=name,
            components=values if random.random() < 0.5 else (),
        )

    return numbered([entity() for _ in range(random.integers(4))], int(random.integers(1, 9)))


@st.composite
def named_maps(draw, own_layers=True, settings=None):
    hex_map = draw(strategies.maps(settings, side=5, with_optional=True))
    random, cells = np.random.default_rng(draw(strategies.seeds)), hex_map.cells()
    for name in draw(st.lists(st.sampled_from(NAMES), unique=True, max_size=4)):
        hex_map.palette = hex_map.palette.added(name, "#123456").moved(name, 0)
    ids = [terrain.id for terrain in hex_map.palette]
    hex_map.set(cells, terrain=random.choice(ids, len(cells)))
    hex_map.set(cells, walkable=random.choice([-1, -1, 0, 1], len(cells)))
    if own_layers:
        strategies.add_own_layers(hex_map, random, random.permutation(NAMES).tolist())
        hex_map.entities = entities_on(hex_map, random)
        hex_map.movement = hex_map.movement.with_cost(ids[0], random.uniform(0, 5))
    return hex_map
