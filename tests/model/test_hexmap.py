import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.model import noise
from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings

around_page_corners = st.sampled_from([-65, -64, -1, 0, 63, 64])
edits = st.tuples(
    st.sampled_from(["add", "set", "remove"]),
    st.lists(st.tuples(around_page_corners, around_page_corners), max_size=8),
    st.integers(-2, 2),
)


@given(st.lists(edits, max_size=12))
def test_a_map_behaves_as_a_dictionary_and_reports_what_changed(script):
    hex_map, plain = HexMap(), {}
    for action, cells, value in script:
        before, was = hex_map.copy(), dict(plain)
        if action == "remove":
            hex_map.remove(cells)
            plain = {cell: kept for cell, kept in plain.items() if cell not in cells}
        else:
            getattr(hex_map, action)(cells, elevation=value)
            plain |= {cell: value for cell in cells if action == "add" or cell in plain}
        for state, expected in ((hex_map, plain), (before, was)):
            found = state.cells()
            values = state.get(found, "elevation").tolist()
            assert dict(zip(map(tuple, found.tolist()), values, strict=True)) == expected
        changed = {cell for cell in plain | was if plain.get(cell) != was.get(cell)}
        assert set(map(tuple, hex_map.changes_since(before).cells.tolist())) == changed
        assert (hex_map == before) == (not changed)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"elevation": 40_000}, "from -10,000 to 10,000, not 40000"),
        ({"elevation": 1.5}, "whole number"),
        ({"elevation": float("nan")}, "not nan"),
        ({"elevation": [1, 2]}, "2 values for 7 cells"),
        ({"terrain": "Lava"}, "no terrain 'Lava'"),
        ({"color": "red"}, "not a colour"),
        ({"hight": 1}, "no layer 'hight'"),
    ],
)
def test_a_refused_edit_names_its_cause_and_changes_nothing(values, cause):
    hex_map = HexMap(shapes.hexagon(1))
    with pytest.raises(HexTerrainError, match=cause):
        hex_map.set(hex_map.cells(), wall=True, **values)
    assert hex_map == HexMap(shapes.hexagon(1))


def test_editing_the_palette_repaints_nothing():
    hex_map = HexMap([(0, 0)])
    hex_map.set((0, 0), terrain="sand")
    hex_map.palette = hex_map.palette.edited("Sand", name="Dune").moved("Dune", 4).without("Grass")
    assert hex_map.palette.find(int(hex_map.get((0, 0), "terrain"))).name == "Dune"
    with pytest.raises(HexTerrainError, match="1 cells are Dune"):
        hex_map.palette = hex_map.palette.without("Dune")


def test_the_id_of_a_removed_terrain_is_not_reused():
    palette = HexMap().palette
    gone = palette.terrains[-1]
    assert palette.without(gone.id).added("Ash", "#333333").find("Ash").id == gone.id + 1


def test_a_layer_can_be_added_and_removed_with_its_values():
    hex_map = HexMap([(0, 0)])
    hex_map.add_layer(Layer("rocks", "density"))
    hex_map.set((0, 0), rocks=40)
    assert hex_map.get((0, 0), "rocks") == 40
    hex_map.remove_layer("rocks")
    assert hex_map == HexMap([(0, 0)])


@pytest.mark.parametrize(
    "values", [{"terraces": 1.5}, {"noise": 9}, {"noise": float("nan")}, {"seed": True}, {"x": 1}]
)
def test_settings_refuse_what_they_do_not_allow(values):
    with pytest.raises(HexTerrainError, match=next(iter(values))):
        Settings.from_dict(values)


def test_settings_survive_float32():
    assert Settings(step=float(np.float32(0.3))) == Settings(step=0.3)


def test_the_noise_that_stored_maps_rely_on_does_not_change():
    assert noise.hash_points([(0, 0), (-3, 1_000_000)], 7, "ground").tolist() == [
        3069245898,
        3713318636,
    ]
