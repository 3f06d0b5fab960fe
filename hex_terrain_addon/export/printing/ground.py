"""The areas of a flat map: terrain, shaded relief, realms and water."""

import numpy as np
from numpy.typing import NDArray

from ...gameplay.paths import steps_from
from ...model.cells.layers import NO_COLOR, Layer
from ...model.colors import format_color
from ...model.grid import hexes
from ...model.noise import smooth_noise
from .contours import curves, edge_nodes, outlines, rounded
from .marks import INK, PAPER, Clipped, Raster, Shape, mixed
from .survey import Survey

SHORE = "#4a7896"
SEA_COLORS = ("#c5e2e8", "#b2d6e3", "#a2cadd", "#95c0d8")  # from the shore outwards
_SEA_STEPS = (2, 3, 6)  # from the land, where each further colour begins
_LANDFORM_HEIGHTS = np.array([0, 1.3, 4.5, 0.3, 2.5, 4.5])  # in steps, by landform
_PIXELS, _MOST_PIXELS = 5, 1_500_000  # of the relief: to a cell size, and in all
_SHADOW, _LIGHT = (52, 52, 70), (255, 250, 226)


def printed(color: str) -> str:
    """A terrain's colour as a wash, on which ink can be read."""
    return mixed(color, "#f8f0d4", 0.52)


def terrain(survey: Survey) -> list[Shape]:
    layers = survey.layers
    by_terrain = survey.hex_map.palette.colors_by_id[layers["terrain"]]
    colors = np.where(layers["color"] == NO_COLOR, by_terrain, layers["color"]) + 1
    areas = outlines(survey.graph, survey.spread(colors * ~survey.wet, ~survey.wet))
    shapes = []
    for number in sorted(areas, key=lambda number: -sum(map(len, areas[number]))):
        loops = [rounded(survey.plane.at(loop, 0.2), 0.5) for loop in areas[number]]
        color = printed(format_color(number - 1))
        shapes.append(Shape(loops, color, color, 0.3))  # the stroke fills the gaps at corners
    return [Shape(survey.rim, shape.fill) for shape in shapes[:1]] + shapes


def relief(survey: Survey) -> Raster:
    """Light from the north-west, as shadows and highlights to lay over the terrain."""
    layers, (corner, far) = survey.layers, survey.bounds
    pixels = min(_PIXELS, float(np.sqrt(_MOST_PIXELS / (far - corner).prod())))
    columns, rows = np.maximum((far - corner) * pixels, 2).astype(int)
    points = corner + (np.indices((columns, rows)).T + 0.5) * (far - corner) / (
        columns,
        rows,
    )
    keys = hexes.sort_keys(survey.graph.cells)
    wanted = hexes.sort_keys(survey.plane.cells_at(points))
    nodes = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    is_known = keys[nodes] == wanted
    bulk = _LANDFORM_HEIGHTS[layers["landform"]] * ~survey.wet
    levels = np.maximum(layers["elevation"] + layers["fine_height"], layers["water"] - 0.6) + bulk

    radius = max(round(0.5 * pixels), 1)
    weight = np.maximum(_blurred(is_known.astype(float), radius), 1e-6)
    heights = _blurred(levels[nodes] * is_known, radius) / weight
    crags = 1 - 2 * np.abs(smooth_noise(points.reshape(-1, 2) / 1.7, 1, "relief")[:, 0])
    heights += crags.reshape(rows, columns) * (
        0.05 + 0.16 * _blurred(bulk[nodes] * is_known, radius)
    )
    down, across = np.gradient(heights)
    light = np.tanh((0.75 * across + 0.65 * down) * pixels * 0.55) * is_known
    rgba = np.empty((rows, columns, 4), np.uint8)
    rgba[..., :3] = np.where(light[..., None] > 0, _LIGHT, _SHADOW)
    rgba[..., 3] = np.abs(light) * np.where(light > 0, 150, 100)
    return Raster(rgba, corner, far - corner)


def _blurred(image: NDArray, radius: int) -> NDArray:
    for _ in range(4):  # twice each way, as each pass also transposes
        sums = np.pad(image, ((radius + 1, radius), (0, 0)), "edge").cumsum(axis=0)
        image = (sums[2 * radius + 1 :] - sums[: -2 * radius - 1]).T / (2 * radius + 1)
    return image


def water(survey: Survey) -> list[Shape | Clipped]:
    loops = outlines(survey.graph, survey.wet)[1]
    coasts = [rounded(survey.plane.at(loop, 0.24), 0.35) for loop in loops]
    offshore = steps_from(survey.graph, ~survey.wet, _SEA_STEPS[-1])
    deeps = [
        Shape([rounded(rounded(survey.plane.at(loop), 0.5)[::4], 0.5) for loop in loops], color)
        for steps, color in zip(_SEA_STEPS, SEA_COLORS[1:], strict=True)
        for loops in outlines(survey.graph, offshore >= steps).values()
    ]
    ripples = [
        Shape(coasts, stroke=color, width=width)
        for width, color in (
            (1.16, "#a9cddb"),
            (1.08, "#c9e4e9"),
            (0.56, "#94bfd2"),
            (0.48, "#d8edee"),
        )
    ]
    sea = Clipped(coasts, [Shape(coasts, SEA_COLORS[0]), *deeps, *ripples])
    return [sea, Shape(coasts, stroke=SHORE, width=0.075)] if coasts else []


def realms(survey: Survey, layer: Layer, tint: float) -> list[Clipped]:
    """A band inside each area's border. It goes under the water, which leaves coasts clear."""
    owners = survey.own(layer)
    owners = np.where(survey.wet & (owners == 0), survey.spread(owners, ~survey.wet), owners)
    marks = []
    for number, loops in outlines(survey.graph, owners).items():
        color, lines = (
            layer.choice(number).color,
            [rounded(survey.plane.at(loop)) for loop in loops],
        )
        bands = [
            Shape(lines, stroke=color, width=width, opacity=0.24) for width in (1.3, 0.8, 0.45)
        ]
        edge = Shape(lines, stroke=mixed(color, INK, 0.15), width=0.1)
        marks.append(Clipped(lines, [Shape(lines, color, opacity=tint), *bands, edge]))
    return marks


def frontiers(survey: Survey, layer: Layer) -> list[Shape]:
    """A dotted line along each border, which shows over mountains and water too."""
    graph, owners, wet = survey.graph, survey.own(layer), survey.wet
    beyond = owners[graph.neighbours]
    is_coast = (wet[:, None] != wet[graph.neighbours]) & (beyond == 0)
    links = edge_nodes(graph.cells, (owners[:, None] > beyond) & ~is_coast)
    bends, _ = curves(links, survey.plane.at(links), np.ones(len(links)))
    dots = bends[:, [1, 3]].reshape(-1, 1, 2) + np.array([(0, 0), (0.01, 0)])
    pens = ((PAPER, 0.23), (INK, 0.14))
    return [Shape(dots, stroke=color, width=width, closed=False) for color, width in pens]
