"""What is wrong with a level. A new check is one entry in ``CHECKS``."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..model import hexes
from ..model.hexmap import HexMap
from ..model.pages import cells_of_page
from ..model.surroundings import Flags, Surroundings


@dataclass(frozen=True, slots=True)
class Finding:
    """One problem. Scripts may rely on ``code``; ``message`` names the place and the cause."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    cell: tuple[int, int]


def check(hex_map: HexMap) -> list[Finding]:
    """Every problem of a map: errors first, and then by row and column."""
    findings = [finding for find in CHECKS for finding in find(hex_map)]
    return sorted(findings, key=lambda f: (f.severity != "error", f.cell[1], f.cell[0]))


# A code, its wording, and the (N, 6) edges that it holds for. The first that holds is reported.
_Cause = tuple[str, str, Flags]


def _unbuilt_rivers(hex_map: HexMap) -> Iterator[Finding]:
    for cells, around in _cells_that_store(hex_map, "river"):
        uphill = around.levels[:, :6] > around.levels[:, 6:]
        causes = [
            ("river-off-map", "it runs off the map", ~around.joined),
            ("river-uphill", "it runs uphill", uphill),
            ("river-head-on", "it meets another head on", _speaks_for_edge(around, "river")),
        ]
        yield from _explained("river", cells, around.drawn_outflows & ~around.outflows, causes)


def _unbuilt_roads(hex_map: HexMap) -> Iterator[Finding]:
    for cells, around in _cells_that_store(hex_map, "road"):
        causes = [
            ("road-off-map", "it runs off the map", ~around.joined),
            ("road-under-water", "it runs under water", ~around.dry_edges),
            ("road-over-cliff", "it runs over a cliff", around.cliffs),
            ("road-along-river", "a river runs through the same edge", around.rivers),
        ]
        yield from _explained(
            "road", cells, _speaks_for_edge(around, "road") & ~around.roads, causes
        )


def _cells_that_store(hex_map: HexMap, layer: str) -> Iterator[tuple[hexes.Cells, Surroundings]]:
    """The cells with a value in ``layer``, a page at a time so that memory stays small."""
    for key, page in hex_map.pages.items():
        if layer in page:
            cells = cells_of_page(key, page[layer] != 0)
            yield cells, Surroundings.of(hex_map, cells)


def _speaks_for_edge(around: Surroundings, layer: str) -> Flags:
    """(N, 6): the cell stores this edge. Where both ends do, only one of them speaks for it."""
    masks = around.read(layer)
    also_facing = (masks[:, :6] >> hexes.OPPOSITE) & 1 == 1
    return hexes.unpack_directions(masks[:, 6]) & ~(also_facing & (np.arange(6) >= 3))


def _explained(
    thing: str, cells: hexes.Cells, unbuilt: Flags, causes: list[_Cause]
) -> Iterator[Finding]:
    for code, reason, holds in causes:
        which, directions = np.nonzero(unbuilt & holds)
        unbuilt = unbuilt & ~holds
        ends = cells[which] + hexes.DIRECTIONS[directions]
        for (q, r), end in zip(cells[which].tolist(), ends.tolist(), strict=True):
            message = f"the {thing} from {(q, r)} to {tuple(end)} is not built: {reason}"
            yield Finding("warning", code, message, (q, r))


CHECKS: tuple[Callable[[HexMap], Iterator[Finding]], ...] = (_unbuilt_rivers, _unbuilt_roads)
