"""Realms that grow from their towns until they meet, which is mostly at rivers and ranges."""

import numpy as np
from numpy.typing import NDArray

from ...editing.entities.labels import add_labels, labels_of
from ...editing.entities.queries import remove_entity
from ...gameplay.graph import Nodes, roots
from ...gameplay.paths import cheapest_paths, steps_from
from ...model.cells.layers import Choice, Layer
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.names import fold
from ..canvas import Canvas, spread_out
from ..landscape.springs import course_lengths
from .names import Namer

REALM = "realm"
# Told apart on grass, sand and snow, and on paper.
_COLORS = (
    *("#d8403a", "#3d6fe0", "#f2b722", "#9c4dcc", "#f07f24", "#e860a8"),
    *("#1fb5b0", "#7a3b1e", "#27306e", "#b7d433", "#8a1c48", "#e9e4d4"),
)
# The cost of entering, where a step over open land costs about 2.
_RIVER, _MOUNTAIN, _CLIFF, _WATER = 16, 14, 10, 12
_NAMED_RIVERS, _SHORTEST_NAMED = 6, 7


def found_realms(hex_map: HexMap, canvas: Canvas) -> NDArray[np.int64]:
    """Write the realm layer and the labels. Returns (N,): each cell's realm, or 0."""
    towns = _town_centres(canvas)
    seats = _seats(canvas, towns)
    owners = _grown(canvas, seats)
    namer = Namer(canvas.world.seed)
    names = [namer.realm(number) for number in range(1, len(seats) + 1)]
    _replace_layer(hex_map, names)
    hex_map.set(canvas.graph.cells, **{REALM: owners})

    cells, kept = canvas.graph.cells, labels_of(hex_map)
    hearts = zip(names, _hearts(canvas, owners, seats, towns), strict=True)
    labels = [(name, cells[node], "region") for name, node in hearts]
    places = [label.position[:2] for label in kept if label.kind == "place"]
    is_named = canvas.beside(
        canvas.graph.among(hex_map.layout.to_cell(np.reshape(places, (-1, 2))))
    )
    labels += [(namer.town(owners[t]), cells[t], "place") for t in towns if not is_named[t]]
    if all(label.kind != "river" for label in kept):
        labels += [(namer.river(owners[n]), cells[n], "river") for n in _river_middles(canvas)]
    add_labels(hex_map, labels)
    return owners


def _town_centres(canvas: Canvas) -> Nodes:
    """The most built-up cell of each walled town."""
    walled = np.flatnonzero(canvas.layers["wall"] & ~canvas.submerged)
    walled = walled[np.argsort(-canvas.layers["buildings"][walled].astype(int), kind="stable")]
    _, firsts = np.unique(canvas.bodies(canvas.layers["wall"])[walled], return_index=True)
    return walled[firsts]


def _seats(canvas: Canvas, towns: Nodes) -> Nodes:
    """Where each realm starts: in a town, or where there are too few, in open country."""
    wanted, land = canvas.world.realms, ~canvas.submerged
    if canvas.symmetry and wanted % len(canvas.symmetry):
        players = len(canvas.symmetry)
        raise HexTerrainError(
            f"{wanted} realms cannot be alike for {players} players: use a multiple of {players}"
        )
    merit = land * (0.1 + canvas.blurred(land, 3)) * (1 + canvas.random("seats")) * 1e-4
    merit[towns] = 1
    seats = spread_out(canvas, merit, wanted, canvas.span, 0.9)
    if len(seats) < wanted:
        raise HexTerrainError(f"there is land for only {len(seats)} of {wanted} realms")
    return np.array(seats, np.intp)


def _grown(canvas: Canvas, seats: Nodes) -> NDArray[np.int64]:
    graph, around = canvas.graph, canvas.surroundings()
    entering = 1 + canvas.firmness / 2 + _MOUNTAIN * canvas.steep_landforms
    entering += _RIVER * around.rivers.any(axis=1) + _WATER * canvas.submerged
    entering[canvas.layers["wall"]] = 0.05  # a town is never divided
    costs = entering[graph.neighbours] + _RIVER * around.edge_rivers + _CLIFF * around.cliffs
    costs += 1.5 * np.abs(around.rise)
    paths = cheapest_paths(graph, np.where(graph.joined, costs, np.inf), seats)
    numbers = np.zeros(len(graph), np.int64)
    numbers[seats] = np.arange(1, len(seats) + 1)
    owners = numbers[roots(paths.previous)] * ~canvas.sea
    if canvas.symmetry:  # a cell that is as near to a realm as to its image belongs to neither
        is_agreed = np.ones(len(graph), bool)
        for images in canvas.symmetry.images:
            is_agreed &= owners[images] == np.append(0, numbers[images[seats]])[owners]
        owners *= is_agreed[canvas.symmetry.images].all(axis=0)
    return owners


def _replace_layer(hex_map: HexMap, names: list[str]) -> None:
    """The labels that named the old realms go with them."""
    for old in [layer for layer in hex_map.layers.values() if fold(layer.name) == REALM]:
        if old.kind != "choice" or old.on_edges:
            raise HexTerrainError(f"the map's layer {old.name} holds no names; rename it first")
        gone = {choice.name for choice in old.choices}
        for label in labels_of(hex_map):
            if label.kind == "region" and label.text in gone:
                remove_entity(hex_map, label.id)
        hex_map.remove_layer(old.name)
    choices = (Choice(n, *each) for n, each in enumerate(zip(names, _COLORS, strict=False), 1))
    layer = Layer(REALM, "choice", "Who rules the cell", choices=tuple(choices))
    hex_map.add_layer(layer.with_choices(*names))


def _hearts(canvas: Canvas, owners: NDArray, seats: Nodes, towns: Nodes) -> list[int]:
    """For each realm's name, a cell that is deep inside it and clear of its towns."""
    rim = (canvas.around(owners) != owners).any(axis=0) | canvas.border
    depth = canvas.blurred(np.minimum(steps_from(canvas.graph, rim, 30), 30), 2)
    clear = steps_from(canvas.graph, np.isin(canvas.graph.nodes, towns), 5)
    merit = (1 + depth) * (1 + clear) * (1 - 0.4 * canvas.blurred(canvas.steep_landforms, 2))
    return [int((merit * (owners == owners[seat])).argmax()) for seat in seats]


def _river_middles(canvas: Canvas) -> list[int]:
    """A cell half way down each of the longest rivers."""
    graph, around = canvas.graph, canvas.surroundings()
    if (banks := around.edge_rivers.any(axis=1)).any():
        river = canvas.bodies(banks)
        courses = [np.flatnonzero(river == each) for each in np.unique(river[banks])]
        courses.sort(key=len, reverse=True)
        return [
            int(c[len(c) // 2]) for c in courses[:_NAMED_RIVERS] if len(c) > 2 * _SHORTEST_NAMED
        ]
    flows = around.outflows & ~canvas.submerged[:, None]
    downstream = np.where(
        flows.any(axis=1), graph.neighbours[graph.nodes, flows.argmax(axis=1)], graph.nodes
    )
    ends = downstream
    for _ in range(len(graph).bit_length()):
        ends = ends[ends]
    # A river that an artist drew in a ring has no end, and no length.
    downstream = np.where(downstream[ends] == ends, downstream, graph.nodes)
    lengths, middles = course_lengths(downstream), list[int]()
    while len(middles) < _NAMED_RIVERS and lengths.max() >= _SHORTEST_NAMED:
        node = source = lengths.argmax()
        for _ in range(lengths[source] // 2):
            node = downstream[node]
        middles.append(int(node))
        lengths[ends == ends[source]] = 0
    return middles
