import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.model.cells.cell_set import CellSet
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.model.hexmap import HexMap

# Round the corners at which four pages meet.
_PLACES = st.sampled_from([-2, -1, 0, 1, 62, 63, 64, 65])
_CELLS = st.sets(st.tuples(_PLACES, _PLACES))


@given(_CELLS, _CELLS, st.booleans())
def test_the_outline_is_where_cells_of_the_map_lack_a_chosen_neighbour(chosen, mapped, as_masks):
    given = HexMap([*chosen]).stored_set() if as_masks else CellSet(hexes.as_cells([*chosen]))
    found, both = given.on(HexMap([*mapped])), chosen & mapped
    assert (len(found), {*map(tuple, found.cells.tolist())}) == (len(both), both)
    cells, is_open = found.outline()
    edges = [(*cells[cell].tolist(), way) for cell, way in np.argwhere(is_open).tolist()]
    steps = list(enumerate(hexes.DIRECTIONS.tolist()))
    wanted = [(q, r, way) for q, r in both for way, (a, b) in steps if (q + a, r + b) not in both]
    assert sorted(edges) == sorted(wanted)
