"""What is wrong with a level. A new check is one entry in ``CHECKS``."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..editing.entities.queries import entity_cells
from ..model.cells.pages import cells_of_page
from ..model.entities.entity import Entity, axes, describe
from ..model.grid import hexes
from ..model.hexmap import HexMap
from ..model.landmarks.problems import landmark_cells
from ..model.landmarks.siting import unbuilt_landmarks
from ..model.notices import inform, long_step
from ..model.surface import surface_of
from ..model.surroundings import Flags, Surroundings
from .balance import Balance
from .obstacles import obstacle_tops
from .routes import connected_regions
from .walkability import walkability, why_blocked

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Finding:
    """One problem. Scripts may rely on ``code``; ``message`` names the place and the cause."""

    severity: Severity
    code: str
    message: str
    cell: tuple[int, int]
    entity: int | None = None  # the id of the entity that it is about


@long_step("Checking")
def check(hex_map: HexMap) -> list[Finding]:
    """Every problem of a map: errors first, and then by row and column."""
    findings = [finding for find in CHECKS for finding in find(hex_map)]
    return sorted(findings, key=lambda f: (f.severity != "error", f.cell[1], f.cell[0]))


def unfair_spawns(balance: Balance) -> list[Finding]:
    """It is not among ``CHECKS``, since most games do not mean their spawns to be equal."""
    if balance.is_fair:
        return []
    poorest = min(balance.shares, key=lambda share: share.land)
    return [Finding("warning", "spawns-unfair", str(balance), poorest.cell, poorest.entity)]


def _misfit_entities(hex_map: HexMap) -> Iterator[Finding]:
    cells = entity_cells(hex_map)
    for entity, cell, on_map in zip(hex_map.entities, cells, hex_map.contains(cells), strict=True):
        if not on_map:
            yield _about(entity, cell, "error", "entity-off-map", "is off the map")
        if hex_map.catalog.find(entity.type) is None:
            fault = "has a type that is not in the catalog"
            yield _about(entity, cell, "error", "entity-unknown-type", fault)


def _entities_off_the_ground(hex_map: HexMap) -> Iterator[Finding]:
    """Those whose box lies wholly under the ground, or clear above all that could carry it."""
    cells = entity_cells(hex_map)
    has_box = np.array([not entity.polygon for entity in hex_map.entities], bool)
    chosen = np.flatnonzero(has_box & hex_map.contains(cells))
    if not len(chosen):
        return
    entities, cells = [hex_map.entities[index] for index in chosen], cells[chosen]
    surface, positions = surface_of(hex_map), np.array([entity.position for entity in entities])
    ground = surface.ground_heights(positions[:, :2])
    support = np.maximum(ground, surface.water_heights(cells))
    is_obstacle = np.array([hex_map.catalog.is_obstacle(entity) for entity in entities])
    support = np.where(is_obstacle, support, np.maximum(support, obstacle_tops(hex_map, cells)))
    half_heights = np.array([np.abs(axes(entity)[2]) @ entity.size / 2 for entity in entities])
    reach, z = np.maximum(half_heights, hex_map.settings.step_height / 2) + 1e-3, positions[:, 2]
    for index in np.flatnonzero(z + reach < ground):
        fault = f"is buried {ground[index] - z[index]:.3g} under the ground"
        yield _about(entities[index], cells[index], "warning", "entity-buried", fault)
    for index in np.flatnonzero(z - reach > support):
        fault = f"floats {z[index] - ground[index]:.3g} above the ground"
        yield _about(entities[index], cells[index], "warning", "entity-floating", fault)


def _stranded_spawns(hex_map: HexMap) -> Iterator[Finding]:
    """Those that are blocked, and those outside the region that has the most spawns."""
    cells = entity_cells(hex_map)
    is_spawn = np.array([hex_map.catalog.is_spawn(entity) for entity in hex_map.entities], bool)
    spawns = np.flatnonzero(is_spawn & hex_map.contains(cells))
    walkable = walkability(hex_map, cells[spawns]).walkable
    for index in spawns[~walkable]:
        fault = f"is on a blocked cell: it is {why_blocked(hex_map, cells[index])}"
        yield _about(hex_map.entities[index], cells[index], "warning", "spawn-blocked", fault)
    spawns = spawns[walkable]
    if len(spawns) > 1 and hex_map.is_endless:
        inform("paths between spawns are not checked on an endless map; freeze a region for that")
    elif len(spawns) > 1:
        regions = connected_regions(hex_map).label_of(cells[spawns])
        together = regions == Counter(regions.tolist()).most_common(1)[0][0]
        first = spawns[together][0]
        fault = f"has no path to {_placed(hex_map.entities[first], cells[first])}"
        for index in spawns[~together]:
            yield _about(hex_map.entities[index], cells[index], "warning", "spawn-cut-off", fault)


def _placed(entity: Entity, cell: hexes.Cells) -> str:
    return f"{describe(entity)} at {tuple(cell.tolist())}"


def _about(entity: Entity, cell: hexes.Cells, severity: Severity, code: str, fault: str) -> Finding:
    q, r = cell.tolist()
    return Finding(severity, code, f"{_placed(entity, cell)} {fault}", (q, r), entity.id)


# A code, its wording, and the (N, 6) edges that it holds for. The first that holds is reported.
_Cause = tuple[str, str, Flags]


def _unbuilt_rivers(hex_map: HexMap) -> Iterator[Finding]:
    for cells, around in _cells_that_store(hex_map, "river"):
        uphill = around.levels[:, :6] > around.levels[:, 6:]
        causes = [
            ("river-off-map", "it runs off the map", ~around.joined),
            ("river-uphill", "it runs uphill", uphill),
            ("river-head-on", "it meets another head on", _owns_edge(around, "river")),
        ]
        unbuilt = around.drawn_outflows & ~around.outflows
        yield from _explained(hex_map, "river", cells, unbuilt, causes)


def _unbuilt_roads(hex_map: HexMap) -> Iterator[Finding]:
    for cells, around in _cells_that_store(hex_map, "road"):
        causes = [
            ("road-off-map", "it runs off the map", ~around.joined),
            ("road-under-water", "it runs under water", ~around.dry_edges),
            ("road-over-cliff", "it runs over a cliff", around.cliffs),
            ("road-along-river", "a river runs through the same edge", around.rivers),
        ]
        unbuilt = _owns_edge(around, "road") & ~around.roads
        yield from _explained(hex_map, "road", cells, unbuilt, causes)


def _unbuilt_edge_rivers(hex_map: HexMap) -> Iterator[Finding]:
    """Only those under water: one on the rim is what cropping leaves of a river."""
    if hex_map.uses("edge_river"):
        for cells, around in _cells_that_store(hex_map, "edge_river"):
            causes = [("edge-river-in-water", "it runs along or under water", around.joined)]
            unbuilt = _owns_edge(around, "edge_river") & ~around.edge_rivers
            yield from _explained(hex_map, "river on the edge", cells, unbuilt, causes)


def _cells_that_store(hex_map: HexMap, layer: str) -> Iterator[tuple[hexes.Cells, Surroundings]]:
    """The cells with a value in ``layer``, a page at a time so that memory stays small."""
    keys = list(hex_map.pages)
    if hex_map.is_endless:  # what is generated is sound, unless it leads into an edited page
        keys = [(q, r) for q, r in hexes.unique(hexes.within(keys, 1)).tolist()]
    for key in keys:
        if layer in (page := hex_map.page(key)):
            cells = cells_of_page(key, page[layer] != 0)
            yield cells, Surroundings.of(hex_map, cells)


def _owns_edge(around: Surroundings, layer: str) -> Flags:
    """(N, 6): the cell stores this edge. Where both ends do, only one of them counts."""
    masks = around.read(layer)
    also_facing = (masks[:, :6] >> hexes.OPPOSITE) & 1 == 1
    return hexes.unpack_directions(masks[:, 6]) & ~(also_facing & (np.arange(6) >= 3))


def _explained(
    hex_map: HexMap, thing: str, cells: hexes.Cells, unbuilt: Flags, causes: list[_Cause]
) -> Iterator[Finding]:
    for code, reason, holds in causes:
        which, directions = np.nonzero(unbuilt & holds)
        unbuilt = unbuilt & ~holds
        ends = hex_map.layout.wrapped(cells[which] + hexes.DIRECTIONS[directions])
        for (q, r), end in zip(cells[which].tolist(), ends.tolist(), strict=True):
            message = f"the {thing} from {(q, r)} to {tuple(end)} is not built: {reason}"
            yield Finding("warning", code, message, (q, r))


def _unbuilt_landmarks(hex_map: HexMap) -> Iterator[Finding]:
    if len(cells := landmark_cells(hex_map)):
        for cell, message in unbuilt_landmarks(hex_map, cells):
            yield Finding("warning", "landmark-cannot-stand", message, cell)


CHECKS: tuple[Callable[[HexMap], Iterator[Finding]], ...] = (
    _misfit_entities,
    _entities_off_the_ground,
    _stranded_spawns,
    _unbuilt_rivers,
    _unbuilt_edge_rivers,
    _unbuilt_roads,
    _unbuilt_landmarks,
)
