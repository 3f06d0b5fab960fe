"""Works out the attributes that the ground offers to shaders and Geometry Nodes."""

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import NO_COLOR
from ..core.attribute_names import (
    CELL,
    ELEVATION,
    NEARNESS,
    TERRAIN,
    TINT,
    weights_attribute,
    without_unused_weights,
)
from .edge_river_anchors import between_rims
from .landform_colors import cover_of
from .plan import Site
from .stencils import Stamped

BED_TINT = 0.75

_WHOLE = 4096  # ``place`` rounds, so weights go through it as whole numbers


def shape_attributes(site: Site, sheet: Stamped) -> dict[str, NDArray]:
    """Those that painting leaves alone."""
    batch = site.batch
    found = {
        CELL: site.cell_names.take(sheet.nearest_cells, axis=0),
        ELEVATION: batch.columns["elevation"].astype(np.int32).take(sheet.nearest_cells),
    }
    if batch.has_weights:
        # Of any three cells at a corner, (q - r) % 3 is 0 for one, 1 for one and 2 for one.
        kinds = (batch.cells[:, 0] - batch.cells[:, 1]) % 3
        marks = np.zeros_like(site.sculpted)
        marks[..., :2] = (kinds[:, None] == (0, 1)) * _WHOLE
        if site.channels:
            between = between_rims(marks, batch, site.frame, site.channels)
            marks[site.frame.channel_anchor(0, 0, 0) :][: len(between)] = between
        nearness = sheet.place(marks)[:, :3] / np.float32(_WHOLE)
        nearness[:, 2] = 1 - nearness[:, 0] - nearness[:, 1]
        found[NEARNESS] = nearness
    return found


def paint_attributes(site: Site, sheet: Stamped) -> dict[str, NDArray]:
    """Those that painting changes."""
    batch = site.batch
    terrains = batch.columns["terrain"]
    found = {TERRAIN: terrains.astype(np.int32).take(sheet.nearest_cells)}
    if not batch.has_weights:
        return found
    painted = batch.columns["color"] != NO_COLOR
    shades = np.zeros((3, len(terrains), 4), np.float32)
    shades[..., 3] = np.maximum.outer((0.0, site.settings.cliff_tint, BED_TINT), painted)
    for group in np.unique(terrains[batch.in_reach] // 3).tolist():
        shades[..., :3] = terrains[:, None] == 3 * group + np.arange(3)
        weights = sheet.paint(shades)
        found[weights_attribute(3 * group)[0]] = np.ascontiguousarray(weights[:, :3])
    tints = np.ascontiguousarray(weights[:, 3])
    if site.landforms:  # rock, snow and lava show over a terrain's texture
        tints = np.maximum(tints, np.abs(cover_of(site, sheet)[:, :2]).max(axis=1))
    return without_unused_weights(found) | {TINT: tints}
