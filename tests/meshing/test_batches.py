"""A chunk's arrays depend on its window alone, not on what is meshed with it or before it."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.meshing import stencils
from hex_terrain_addon.meshing.chunks import chunks_of
from hex_terrain_addon.meshing.mesher import mesh_chunk, mesh_chunks
from hex_terrain_addon.meshing.window import Window
from hex_terrain_addon.model import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from tests.strategies import maps

looks = st.builds(
    Settings,
    orientation=st.sampled_from(["pointy", "flat"]),
    chunk_size=st.sampled_from([2, 3, 4]),
    smooth=st.booleans(),
    gap=st.sampled_from([0, 0, 0.1]),
    blend_weights=st.booleans(),
)


def bytes_of(chunk):
    return chunk.origin, [
        (part_name, name, values.shape, values.tobytes())
        for part_name, part in chunk.parts.items()
        for name, values in sorted({**vars(part), **part.attributes}.items())
        if isinstance(values, np.ndarray)
    ]


@given(maps(looks))
def test_chunks_are_the_same_meshed_together_or_alone(hex_map):
    keys = [*chunks_of(hex_map), (5, 5000)]
    together = mesh_chunks([Window(hex_map, key) for key in keys])
    for key, chunk in zip(keys, together, strict=True):
        assert bytes_of(chunk) == bytes_of(mesh_chunk(Window(hex_map, key)))


def test_meshing_a_spring_leaves_no_foam_at_the_end_of_another_river():
    def meshed(cell, direction):
        hex_map = HexMap(shapes.rectangle(2, 1), Settings(chunk_size=1, segments=5))
        hex_map.set(cell, river=1 << direction)
        return bytes_of(mesh_chunk(Window(hex_map, (0, 0))))

    end = meshed((1, 0), 3)
    stencils._stencils.cache_clear()
    meshed((0, 0), 0)
    assert meshed((1, 0), 3) == end
