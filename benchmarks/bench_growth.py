"""ten times the cells, in the Landscape with every layer: time and memory"""

from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import collecting

from .bench_scaling import growth_of_a_fresh_process
from .maps import Staged, landscape_with_every_layer
from .measure import Report, megabytes, take_turns, typical_pair

SIDES = (114, 36)
COPIES = (5, 2)  # of the small map, across and down


def run(report: Report) -> None:
    small = landscape_with_every_layer(SIDES[1])
    with collecting():  # some of the castles have no site
        rebuilds = [Staged(each).live.rebuild for each in (tiled(small, SIDES[1]), small)]
        times = typical_pair(take_turns(*rebuilds, rounds=3).T)
    report.ratio("Landscape rebuild: time", *times, 11)
    if all(memory := [growth_of_a_fresh_process("landscape", side) for side in SIDES]):
        report.ratio("Landscape rebuild: memory", *memory, 11, unit=megabytes)


def tiled(square: HexMap, side: int) -> HexMap:
    """``COPIES`` of a map. A larger piece of the same noise would have more mountains a cell."""
    result = HexMap(shapes.rectangle(side * COPIES[0], side * COPIES[1]), square.settings)
    cells, layout = result.cells(), square.layout
    originals = layout.from_offset(layout.to_offset(cells) % side)
    result.set(cells, **square.read(originals, filter(square.uses, square.layers)))
    return result
