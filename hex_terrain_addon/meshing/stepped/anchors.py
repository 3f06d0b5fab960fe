"""Where a batch's anchors are, in whole steps of the vertex grid."""

import numpy as np
from numpy.typing import NDArray

from ...model.surface import cell_shapes
from ...model.surface.sculpted import fine_top_heights, top_scale
from ...model.surface.stepped import flat_top_heights
from ..core.batch import Batch
from ..core.vertex_grid import grid_step, origins_of, regular_centres
from .dab_caches import dab_cache
from .points import Frame

_RECENT_CELLS = 3500  # 16 chunks of the default size, with their halos

_recent: dict[tuple, NDArray[np.float32]] = dab_cache()  # by chunk, with the last used last


class Anchors:
    """``ground`` is (A, W, 4): x, y and z of each anchor of each cell, padded for speed.

    They are measured from the origin of the cell's chunk: one of the (K, 2) ``origins``.
    """

    def __init__(self, batch: Batch, frame: Frame) -> None:
        settings = batch.settings
        self.grid, self.origins = grid_step(settings), origins_of(settings, batch.first_cells)
        stops = frame.stops if batch.has_rivers or batch.optional_layers else frame.plain_edge[:-1]
        self.ground = unsculpted = self._remembered(batch, stops)
        tops = flat_top_heights(settings, batch.columns, unsculpted[0, :, 2])
        if batch.sculpts("fine_height"):
            tops = fine_top_heights(batch.surroundings, unsculpted[0, :, 2])
        self.ground[..., 2] = self.snapped(tops)
        if batch.sculpts("edge_river"):
            banks = np.flatnonzero(batch.surroundings.edge_rivers.any(axis=1))
            centres = self.ground[0, banks]
            rims = (self.ground[1:, banks] - centres) * np.float32(top_scale(settings))
            self.ground[1:, banks] = centres + np.rint(rims)

    def snapped(self, lengths: NDArray[np.float32] | np.float32) -> NDArray[np.float32]:
        """Map lengths in grid steps."""
        return np.rint(lengths * np.float32(1 / self.grid)) + np.float32(0)  # no -0.0

    def at_heights(self, heights: NDArray[np.float32]) -> NDArray[np.float32]:
        """The anchors with other heights, (W,) or (A, W) in grid steps."""
        moved = self.ground.copy()
        moved[..., 2] = heights
        return moved

    def to_map_units(self, padded: NDArray[np.float32]) -> NDArray[np.float32]:
        """(V, 3) positions from (V, 4) in grid steps."""
        positions = np.empty((len(padded), 3), np.float32)
        for axis in range(3):  # much faster than one pass over rows of three
            np.multiply(padded[:, axis], np.float32(self.grid), out=positions[:, axis])
        return positions

    def _remembered(self, batch: Batch, stops: tuple[float, ...]) -> NDArray[np.float32]:
        """``_unsculpted``, which no edit changes. A stroke asks for the same chunks many times."""
        firsts = batch.first_cells.tolist()
        keys = [(batch.settings, stops, batch.strip.length, q, r) for q, r in firsts]
        known = [_recent.pop(key, None) for key in keys]
        found = [each for each in known if each is not None]
        if len(found) == len(keys):
            ground = np.concatenate(found, axis=1)
        else:
            ground = self._unsculpted(batch, stops)
            found = [part.copy() for part in np.split(ground, len(keys), axis=1)]
        _recent.update(zip(keys, found, strict=True))
        for key in list(_recent)[: -(_RECENT_CELLS // batch.strip.length) or None]:
            _recent.pop(key, None)
        return ground

    def _unsculpted(self, batch: Batch, stops: tuple[float, ...]) -> NDArray[np.float32]:
        """(A, W, 4), in which z is only the centre's lift by noise, in map units."""
        settings = batch.settings
        shapes = cell_shapes.shapes(settings, batch.cells, stops)
        centres = shapes.centres.T
        rims = centres + (shapes.outlines.transpose(2, 1, 3, 0) - centres) * settings.solid
        origins = self.origins.repeat(batch.strip.length, axis=0)
        regular = regular_centres(settings, batch.cells) - origins / self.grid
        flat = self.snapped(np.concatenate([centres[None], rims.reshape(-1, *centres.shape)]))
        flat += regular.T.astype(np.float32)
        ground = np.zeros((len(flat), len(batch.cells), 4), np.float32)
        ground[..., 0], ground[..., 1], ground[0, :, 2] = flat[:, 0], flat[:, 1], shapes.lifts
        return ground
