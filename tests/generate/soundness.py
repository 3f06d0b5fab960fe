"""What must hold of every generated world."""

import numpy as np

from hex_terrain_addon.gameplay.checks import check
from hex_terrain_addon.gameplay.graph import CellGraph
from hex_terrain_addon.model.surroundings import Surroundings


def land_share(hex_map):
    return 100 * (~Surroundings.of(hex_map, hex_map.cells()).submerged[:, 6]).mean()


def assert_rivers_end_in_water(hex_map):
    graph = CellGraph(hex_map.cells(), hex_map.layout)
    around = Surroundings.of(hex_map, graph.cells)
    flows = around.outflows.any(axis=1)
    ahead = graph.neighbours[graph.nodes, around.outflows.argmax(axis=1)]
    downstream = np.where(flows, ahead, graph.nodes)
    for _ in range(len(graph).bit_length()):
        downstream = downstream[downstream]
    assert not flows[downstream].any(), "a river runs in a circle"
    assert around.submerged[downstream[flows], 6].all()


def assert_sound(hex_map):
    assert check(hex_map) == []
    assert_rivers_end_in_water(hex_map)
    cells = hex_map.cells()
    around = Surroundings.of(hex_map, cells)
    wet = around.submerged[:, 6]
    hangs = around.joined & (around.levels[:, :6] < around.levels[:, 6:])
    assert not hangs[wet].any(), "water stands above its shore"
    layers = hex_map.read(cells, ["water", "wall", "plants", "farms", "buildings"])
    assert (layers.pop("water")[~wet] == hex_map.layers["water"].blank).all()
    assert not any(values[wet].any() for values in layers.values())
