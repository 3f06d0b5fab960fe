"""The sea, lakes and rivers of a relief."""

import numpy as np

from ..gameplay.graph import Nodes, roots
from ..model.cells.layers import NO_WATER
from ..model.grid import hexes
from ..model.notices import warn
from ..model.surroundings import Flags
from . import drainage
from .canvas import Canvas, Field, Levels
from .climate import rainfall
from .hollows import filled
from .landscape.edge_rivers import paint_edge_rivers
from .landscape.springs import choose_springs, course_lengths

_RAIN_UNITS = 16  # on a cell of middling climate
_OUTLET = 12 * _RAIN_UNITS  # the flow at which a lake spills as a river
_LAKE_CELLS = 7
_SPRING = 2.5 * _RAIN_UNITS  # the flow at which a river's head shows


def paint_water(canvas: Canvas) -> None:
    """The sea covers all that is below its level, and each hollow fills until it spills."""
    elevation = canvas.elevation.astype(np.int32)
    levels = np.where(canvas.chosen, np.maximum(elevation, 0), _levels(canvas))
    outlets = (elevation < 0) | canvas.border | ~canvas.chosen
    levels = filled(canvas, levels, outlets)
    canvas.paint(water=np.where(levels > elevation, levels + canvas.world.sea_level, NO_WATER))


def paint_rivers(canvas: Canvas) -> None:
    """Rivers of the kind that is asked for, in place of those of either kind."""
    if canvas.world.river_kind == "edges":
        canvas.paint(river=0)
        paint_edge_rivers(canvas)
    else:
        if canvas.layers["edge_river"].any():
            canvas.paint(edge_river=0)
        _paint_cell_rivers(canvas)
    if canvas.world.rivers > 0 and not canvas.submerged.any():
        warn("there are no rivers, as there is no sea or lake for them to reach")


def _paint_cell_rivers(canvas: Canvas) -> None:
    graph, levels, water = canvas.graph, _levels(canvas), canvas.submerged
    kept, roads = _kept_rivers_and_roads(canvas)
    kept_inflows = graph.facing(kept)
    afloat = water[:, None] & water[graph.neighbours]
    # A new river leaves roads alone, and outside the chosen cells can only join an old one.
    free = (canvas.chosen[:, None] & ~roads & ~kept_inflows) | afloat
    exits = drainage.downhill(canvas, levels) & free | kept

    rain = np.rint(_RAIN_UNITS * (0.4 + 1.2 * rainfall(canvas))) * (~canvas.sea & canvas.chosen)
    courses = drainage.Courses(canvas, levels, exits, canvas.sea, water)
    # Streams wear their beds, and so capture their neighbours.
    wear = np.sqrt(drainage.gathered(courses.downstream(), rain) / _RAIN_UNITS)
    downstream = courses.downstream(0.04 + 1 / (1 + wear))
    flow = drainage.gathered(downstream, rain)

    entering = kept_inflows.any(axis=1)
    spilling = water & ~water[downstream] & (flow >= _OUTLET) & (canvas.world.rivers > 0)
    if canvas.settings.is_landscape:
        springs = choose_springs(canvas, course_lengths(downstream))
    else:
        springs = _large_streams(canvas, downstream, flow)
    heads = springs | entering | spilling
    flowing = drainage.gathered(downstream, heads.astype(np.float64)) > 0
    outflows = graph.edges_to(downstream) & flowing[:, None] & ~afloat
    canvas.paint(river=hexes.pack_directions(outflows))


def _kept_rivers_and_roads(canvas: Canvas) -> tuple[Flags, Flags]:
    """(N, 6) each: the outflows of cells that are not chosen, and the roads that are drawn."""
    if canvas.chosen.all() and not canvas.layers["road"].any():
        return np.zeros_like(canvas.graph.joined), np.zeros_like(canvas.graph.joined)
    around = canvas.surroundings()
    return around.outflows & ~canvas.chosen[:, None], around.drawn_roads


def _levels(canvas: Canvas) -> Levels:
    """The surface of ground or water, in steps above the sea."""
    surface = np.maximum(canvas.layers["water"], canvas.layers["elevation"])
    return surface.astype(np.int32) - canvas.world.sea_level


def _large_streams(canvas: Canvas, downstream: Nodes, flow: Field) -> Flags:
    """Whole streams, from their springs: judging by the flow at a stream's end leaves no stubs."""
    amount, nodes = canvas.world.rivers, canvas.graph.nodes
    drains = downstream != nodes
    claim = flow * len(canvas) + nodes  # the node breaks ties
    strongest = np.zeros(len(canvas))
    np.maximum.at(strongest, downstream[drains], claim[drains])
    continues = (claim == strongest[downstream]) & ~canvas.submerged[downstream]
    ends = roots(np.where(continues, downstream, nodes))

    shows = (flow >= _SPRING) & drains & ~canvas.submerged
    lengths = np.bincount(ends[shows], minlength=len(canvas))[ends]
    shows &= lengths >= min(3, lengths.max())
    # Streams that feed a lake or another stream make a better landscape than lone ones.
    size = (flow * np.select([canvas.sea, canvas.submerged], [1, 2.5], 3)[downstream])[ends]
    land = (~canvas.submerged & canvas.chosen).sum()
    count = int(land * amount * (0.12 + 0.14 * canvas.world.moisture))
    largest = np.sort(size[shows])[::-1][:count]
    is_large = size >= largest.min(initial=np.inf)
    return shows & (is_large | (_chief_feeders(canvas, downstream, flow)[ends] & (amount > 0)))


def _chief_feeders(canvas: Canvas, downstream: Nodes, flow: Field) -> Flags:
    """The mouth of the greatest stream into each lake that is more than a pond."""
    lake = canvas.submerged & ~canvas.sea
    body = canvas.bodies(lake)
    feeds = ~lake & (np.bincount(body)[body] >= _LAKE_CELLS)[downstream]
    greatest = np.zeros(len(canvas))
    np.maximum.at(greatest, body[downstream[feeds]], flow[feeds])
    return feeds & (flow == greatest[body[downstream]])
