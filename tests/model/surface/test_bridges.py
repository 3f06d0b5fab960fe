import numpy as np
import pytest

import hex_terrain_addon as ht
from hex_terrain_addon.model.surface import surface_of
from hex_terrain_addon.model.surface.bridges import bridge_crowns
from tests.gameplay.valley import CROSSING, valley


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("seed", range(3))
def test_only_a_crossing_has_a_crown_and_it_is_on_the_deck(orientation, seed):
    hex_map = valley()
    cells = hex_map.cells()
    assert np.isnan(bridge_crowns(hex_map, cells)).all()
    settings = hex_map.settings.replace(orientation=orientation, seed=seed, cell_size=2)
    hex_map.settings = ht.styled(settings, "landscape")
    crowns = bridge_crowns(hex_map, cells)
    is_bridged = np.isfinite(crowns[:, 0])
    assert cells[is_bridged].tolist() == [list(CROSSING)]
    turns = np.linspace(0, 2 * np.pi, 12)
    ring = crowns[is_bridged] + 0.3 * np.c_[np.cos(turns), np.sin(turns)]
    heights = surface_of(hex_map).ground_heights
    assert heights(crowns[is_bridged]) > max(heights(ring).min() + 0.3, 0)
