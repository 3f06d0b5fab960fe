"""A tiled chunk: an instance of a tile on each cell, and fillers wherever it would float.

 ____
|____|____       Fillers reach down to the foot of the lowest neighbour, or at the map's rim to
|_fi_|____|      that of a tile at elevation 0. They are squeezed a little to end there exactly.
"""

from math import pi

import numpy as np
from numpy.typing import NDArray

from ...model.grid.layout import Layout
from ..core.batch import Batch
from ..core.instances import Instances
from ..core.parts import Part
from ..stepped.anchors import Anchors
from ..stepped.plan import Plan, Site

RIVER_DEPTH = 0.2  # of a collider, in steps: modelled rivers are shallow
_MOST_FILLERS = 16  # under one cell; a deeper drop stretches them
_THINNEST = 0.05  # in steps
_WATERLINE = -0.06  # in steps: lower than this on a coast tile is the beach


def plan_tiles(site: Site) -> Plan | None:
    """The kit's set of models comes after those of the props."""
    batch = site.batch
    own = np.flatnonzero(batch.own)
    if not len(own):
        return None
    tiling = batch.tiling
    standing: list[NDArray] = [own, tiling.tiles[own], tiling.poses[own], tiling.levels[own]]
    columns = zip(
        [*standing, np.ones(len(own))], _fillers(batch, own), _overlays(batch, own), strict=True
    )
    which, tiles, poses, levels, stretches = (np.concatenate(column) for column in columns)
    chunks = which // batch.strip.length

    def build() -> Part:
        kit, settings = batch.hex_map.kit, batch.settings
        wide, tall = settings.cell_size / kit.size, stretches * settings.step_height / kit.step
        places = settings.layout.to_world(batch.cells[which]) - site.anchors.origins[chunks]
        heights = levels * settings.step_height - kit.top * tall
        sixths = poses % 6 + ((kit.orientation == "flat") - (settings.orientation == "flat")) / 2
        scales = np.stack([np.full(len(which), wide), np.where(poses < 6, wide, -wide), tall], 1)
        sets = np.full(len(which), len(batch.density_layers) + 1)
        positions = np.column_stack([places, heights])
        return Instances.of(batch.cells[which], positions, sets, tiles, sixths * pi / 3, scales)

    return Plan(np.ones((len(which), 4), np.float32), chunks, build)


def lay_on_tiles(anchors: Anchors, batch: Batch) -> None:
    """Move the anchors up or down to the tiles' own surface, for whatever stands on it."""
    offsets = anchors.ground[..., :2] - anchors.ground[:1, :, :2]
    axial = Layout(batch.settings.orientation, batch.settings.cell_size / anchors.grid).to_axial
    steps = batch.tiling.ground_at(np.arange(len(batch.cells)), axial(offsets))
    heights = (batch.columns["elevation"] + steps) * batch.settings.step_height
    anchors.ground[..., 2] = anchors.snapped(heights.astype(np.float32))


def footing_on_tiles(batch: Batch, which: NDArray, spots: NDArray) -> tuple[NDArray, NDArray]:
    """The height at points of a flat drawing of cells, in cell sizes, and whether it is free."""
    tiling, settings = batch.tiling, batch.settings
    steps = tiling.ground_at(which, Layout().to_axial(np.column_stack([spots.real, spots.imag])))
    tiles, tables = tiling.tiles[which], tiling.tables
    taken = tables.is_water[tiles] | tables.has_river[tiles] | tables.is_feature[tiles]
    taken |= tables.has_coast[tiles] & (steps < _WATERLINE)
    return (batch.columns["elevation"][which] + steps) * settings.step_height, ~taken


def _overlays(batch: Batch, own: NDArray[np.intp]) -> tuple[NDArray, ...]:
    """As ``_fillers``, for roads that lie with their feet on a tile's ground."""
    tiling = batch.tiling
    which, tiles, poses = tiling.overlays(own)
    levels = tiling.levels[which] + np.median(tiling.heights[which], axis=1)
    return which, tiles, poses, levels + tiling.tables.depths[tiles], np.ones(len(which))


def _fillers(batch: Batch, own: NDArray[np.intp]) -> tuple[NDArray, ...]:
    """The cell, tile, pose, level and stretch of each filler. Heights are in steps."""
    tiling, around = batch.tiling, batch.surroundings
    tables = tiling.tables
    shown = around.levels if tables.has_water else around.read("elevation")
    beside = np.where(around.joined[own], shown[own, :6], 0).min(axis=1)
    feet = tiling.levels[own] - tables.depths[tiling.tiles[own]]
    drops = feet - (beside - tables.usual_depth)
    hidden = around.joined[own].all(axis=1) & (feet <= beside + tables.heights.min())
    floats = (drops > _THINNEST) & ~hidden
    which, feet, drops = own[floats], feet[floats], drops[floats]

    tiles, poses = tiling.fillers(which)
    thickness = np.maximum(tables.tops[tiles] + tables.depths[tiles], _THINNEST)
    counts = np.clip(np.ceil(drops / thickness - 0.01), 1, _MOST_FILLERS).astype(np.intp)
    stretches = drops / (counts * thickness)
    stack = np.repeat(np.arange(len(which)), counts)
    down = np.arange(len(stack)) - (np.cumsum(counts) - counts)[stack]
    levels = feet[stack] - (down * thickness[stack] + tables.tops[tiles[stack]]) * stretches[stack]
    return which[stack], tiles[stack], poses[stack], levels, stretches[stack]
