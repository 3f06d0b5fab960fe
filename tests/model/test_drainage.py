import numpy as np
import pytest
from hypothesis import given, settings

from hex_terrain_addon import HexMap, Layer, hexes, shapes
from hex_terrain_addon.model.cells.layers import NO_WATER
from hex_terrain_addon.model.drainage import FLOW_REACH, MAX_FLOW, river_flows
from hex_terrain_addon.model.surroundings import Surroundings

from ..strategies import seeds

ROW = np.array([(q, 0) for q in range(14)])
SOUTH_EDGES = 0b110000  # counter-clockwise round a cell, these run east


def plain():
    return HexMap(hexes.within((7, 0), 12))


def eastward_flows(hex_map, cells=ROW):
    return river_flows(hex_map, cells).along[:, 4:].ravel()


def tangle(seed, columns=24):
    """Winding rivers of both kinds, on land that is level for long stretches."""
    random = np.random.default_rng(seed)
    hex_map = HexMap(shapes.rectangle(columns, 20))
    hex_map.wrap()
    count = len(hex_map)

    def masks(share):
        return hexes.pack_directions(random.random((count, 6)) < share)

    hex_map.set(
        hex_map.cells(),
        elevation=random.random(count) < random.choice([0, 0.05, 0.5]),
        water=np.where(random.random(count) < random.choice([0, 0.03]), 1, NO_WATER),
        river=masks(random.choice([0, 0.05, 0.2])),
        edge_river=masks(random.choice([0.1, 0.3, 0.5])),
    )
    hex_map.remove(hex_map.cells()[random.random(count) < 0.02])
    return hex_map, random


def test_without_rivers_nothing_flows():
    hex_map = plain()
    hex_map.add_layer(Layer("edge_river", "integer"))
    hex_map.set(ROW, edge_river=63)
    flows = river_flows(hex_map, ROW)
    assert not flows.through.any() and not flows.along.any()
    assert river_flows(hex_map, ()).along.shape == (0, 6)


def test_on_a_plain_an_edge_river_runs_with_the_naming_cell_on_its_left_and_grows():
    hex_map = plain()
    hex_map.set(ROW, edge_river=SOUTH_EDGES)
    assert eastward_flows(hex_map) == pytest.approx(np.minimum(np.arange(1, 29) / 10, 1))


def test_an_edge_river_runs_downhill_whichever_side_names_it():
    hex_map = plain()
    hex_map.set(hex_map.cells(), elevation=hex_map.cells()[:, 0] // 4)
    hex_map.set(ROW, edge_river=SOUTH_EDGES)
    assert (eastward_flows(hex_map) < 0).all()


def test_a_level_edge_river_runs_to_the_sea():
    hex_map = plain()
    hex_map.set((-1, 0), elevation=-1, water=0)
    hex_map.set(ROW[:4], edge_river=SOUTH_EDGES)
    assert (eastward_flows(hex_map, ROW[:4]) < 0).all()


def test_edge_rivers_add_up_where_they_join():
    hex_map = plain()
    hex_map.set(ROW, edge_river=SOUTH_EDGES)
    hex_map.set((8, 0), edge_river=SOUTH_EDGES | 0b1100)
    assert eastward_flows(hex_map)[15:17] == pytest.approx([1, 1.2])


def test_ordinary_rivers_grow_and_add_up():
    hex_map = plain()
    hex_map.set(ROW[:-1], river=0b1)
    hex_map.set([(8, -2), (8, -1)], river=1 << 5)
    assert river_flows(hex_map, ROW).through[:9] * 6 == pytest.approx([1, 2, 3, 4, 5, 6, 6, 6, 8])


def test_either_kind_of_river_feeds_the_other():
    hex_map = plain()
    hex_map.set(ROW[:4], edge_river=SOUTH_EDGES)
    hex_map.set((0, 0), river=1 << 4)  # it ends just across the edge river's first edge
    assert eastward_flows(hex_map, ROW[:4]).min() >= 1
    hex_map.set((0, 0), river=0)
    hex_map.set([(3, 0), (3, 1)], river=1 << 5)  # it runs on across the last edge
    assert river_flows(hex_map, [(3, 1)]).through > 1


@settings(max_examples=25)
@given(seeds)
def test_both_banks_agree_and_no_river_runs_uphill(seed):
    hex_map, _ = tangle(seed)
    cells = hex_map.cells()
    flows, around = river_flows(hex_map, cells), Surroundings.of(hex_map, cells)
    assert ((flows.along != 0) == around.edge_rivers).all()
    assert ((flows.through > 0) == around.rivers.any(axis=1)).all()
    assert max(np.abs(flows.along).max(), flows.through.max()) <= MAX_FLOW
    rise = flows.corner_levels - np.roll(flows.corner_levels, 1, axis=1)
    assert (rise * flows.along <= 0).all()
    for way in range(6):  # some of these neighbours are across the seam
        other = river_flows(hex_map, cells + hexes.DIRECTIONS[way])
        assert (other.along[:, (way + 3) % 6] == -flows.along[:, way]).all()
        assert (other.corner_levels[:, (way + 2) % 6] == flows.corner_levels[:, way]).all()


@settings(max_examples=25)
@given(seeds)
def test_a_flow_depends_only_on_the_cells_in_reach(seed):
    hex_map, random = tangle(seed)
    cells = hex_map.cells()
    whole = river_flows(hex_map, cells)
    for index in random.choice(len(cells), 8):
        patch = hex_map.copy()
        patch.remove(cells[hex_map.layout.distance(cells, cells[index]) > FLOW_REACH])
        far_lap = cells[index] + np.multiply(hex_map.layout.period, 1000)
        for alone, among_all in zip(
            river_flows(patch, [cells[index], far_lap]), whole, strict=True
        ):
            assert (alone == among_all[index]).all()
