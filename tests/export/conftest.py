import numpy as np
import pytest

from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from tests.strategies import scribble


@pytest.fixture
def hills():
    """A lopsided map with every layer, on both sides of the origin, in several chunks."""
    hex_map = HexMap(shapes.rectangle(9, 6) - (2, 1), Settings(chunk_size=4))
    scribble(hex_map, hex_map.cells(), np.random.default_rng(5))
    hex_map.set((0, 0), elevation=6)
    return hex_map


@pytest.fixture
def sand():
    hex_map = HexMap(shapes.hexagon(3))
    hex_map.set(hex_map.cells(), terrain="Sand")
    return hex_map
