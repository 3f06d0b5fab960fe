"""Random maps to walk over, and SciPy's view of graphs."""

import numpy as np
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.model.cells.layers import NO_WATER, NOT_FORCED
from hex_terrain_addon.model.movement import Movement
from tests.strategies import maps, seeds


@st.composite
def levels(draw, side=8, settings=None):
    """Random maps with costs, forced cells and an obstacle, and from few barriers to many."""
    hex_map = draw(maps(settings, side=side))
    random, cells = np.random.default_rng(draw(seeds)), hex_map.cells()
    cleared = cells[random.random(len(cells)) < random.choice([0.2, 0.6, 0.9])]
    hex_map.set(cleared, elevation=0, water=NO_WATER, river=0, wall=False)
    hex_map.set(cells, walkable=random.choice([NOT_FORCED, 0, 1], len(cells), p=[0.86, 0.04, 0.1]))
    movement = Movement(slope_cost=random.choice([0, 1.5]), road_cost=random.choice([0, 0.1, 0.5]))
    for terrain in hex_map.palette:
        movement = movement.with_cost(terrain.id, random.choice([0.3, 1, 2, 40]))
    hex_map.movement = movement
    size = random.random(3) * 4 * hex_map.settings.cell_size
    add_entity(hex_map, "obstacle", random.choice(cells), size=size, rotation=(0, 0, 25))
    return hex_map


def components(starts, ends):
    """The connected component of each node, by SciPy."""
    count = max(starts.max(), ends.max()) + 1
    links = coo_array((np.ones(len(starts)), (starts, ends)), shape=(count, count))
    return connected_components(links, directed=False)[1]
