"""What the parts of a chunk share, and what each hands back."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...model.settings import Settings
from ...model.surface.landform_lattice import RIM, lattice_of
from ...model.surface.landforms import Landforms, landforms_of
from ..core.attribute_names import CELL
from ..core.batch import Batch
from ..core.parts import Part
from . import joins
from .anchors import Anchors
from .board import board_of
from .edge_river_anchors import Channels, channels_of, dig_channels
from .landform_anchors import raise_landforms
from .points import Frame
from .rim import stamp_rim
from .stencils import Pieces, Stamped, stamp

Found = TypeVar("Found")


@dataclass(frozen=True)
class Plan:
    """A part whose colours are known. Its geometry waits, as painting has no need of it."""

    colors: NDArray[np.float32]
    chunks: NDArray[np.intp]  # (V,) which of the batch's chunks each vertex belongs to
    build: Callable[[], Part]
    attributes: Mapping[str, NDArray] = field(default_factory=dict)  # those that painting changes


@lru_cache(maxsize=8)
def _frame(settings: Settings) -> Frame:
    return Frame(
        settings.segments, settings.terraces, board=board_of(settings), lattice=lattice_of(settings)
    )


class Site:
    """A batch while it is being meshed. What it keeps does not depend on colours."""

    def __init__(self, batch: Batch, frame: Frame | None = None) -> None:
        self.batch, self.settings = batch, batch.settings
        self.frame = frame or _frame(self.settings)
        self._found: dict[Callable, Any] = {}

    def repainted(self, batch: Batch) -> "Site":
        """For a batch of the same shape. It keeps all that has been worked out."""
        site = copy(self)
        site.batch, site.settings = batch, batch.settings
        return site

    def once(self, work: Callable[["Site"], Found]) -> Found:
        """The result of work that depends on the batch's shape alone."""
        if work not in self._found:
            self._found[work] = work(self)
        return self._found[work]

    @cached_property
    def anchors(self) -> Anchors:
        return Anchors(self.batch, self.frame)

    @cached_property
    def grades(self) -> NDArray[np.int16]:
        return joins.grades(self.batch)

    @cached_property
    def rim(self) -> Stamped | None:
        carved = self.edge_rivers if self.channels else None
        return stamp_rim(self.batch, self.frame, self.grades, self.edge_details, carved)

    @cached_property
    def rim_positions(self) -> NDArray[np.float32]:
        assert self.rim
        return self.on_ground(self.rim)

    @cached_property
    def rivers(self) -> NDArray[np.bool_]:
        """(W, 6): ``Surroundings.rivers``, at no cost where there are none."""
        around = self.batch.surroundings
        return around.rivers if self.batch.has_rivers else np.zeros_like(around.joined)

    @cached_property
    def landforms(self) -> Landforms | None:
        batch = self.batch
        if not batch.sculpts("landform"):
            return None
        return landforms_of(self.settings, batch.cells, batch.surroundings)

    @cached_property
    def channels(self) -> Channels | None:
        """Those of the edge rivers."""
        return channels_of(self.batch) if self.batch.sculpts("edge_river") else None

    @cached_property
    def edge_rivers(self) -> NDArray[np.bool_]:
        """(W, 6)"""
        around = self.batch.surroundings
        return around.edge_rivers if self.channels else np.zeros_like(around.joined)

    @cached_property
    def edge_details(self) -> NDArray:
        """(W, 6): ``CROSSED``, ``DETAILED`` or 0."""
        if not (self.landforms or self.channels):
            return self.rivers
        detailed = self.edge_rivers | self.landforms.ridges if self.landforms else self.edge_rivers
        return np.where(self.rivers, joins.CROSSED, detailed * joins.DETAILED)

    @cached_property
    def sculpted(self) -> NDArray[np.float32]:
        """(A, W, 4): the ground's anchors with landforms and edge rivers. Structures keep level."""
        flat = self.anchors.ground
        if not (self.landforms or self.channels):
            return flat
        count = self.frame.anchor_count if self.landforms else self.frame.lattice_anchor(RIM)
        sculpted = np.zeros((count, *flat.shape[1:]), np.float32)
        sculpted[: len(flat)] = flat
        if self.landforms:
            raise_landforms(sculpted, self.anchors, self.frame, self.landforms)
        if self.channels:
            dig_channels(sculpted, self.anchors, self.batch, self.frame, self.channels)
        return sculpted

    def sculpted_at(self, heights: NDArray[np.float32]) -> NDArray[np.float32]:
        """``sculpted``, with other (W,) or (A, W) heights for the centres and rims."""
        moved = self.sculpted.copy()
        moved[: len(self.anchors.ground), :, 2] = heights
        return moved

    def on_ground(self, stamped: Stamped) -> NDArray[np.float32]:
        """(V, 4) in grid steps: pieces of the ground itself, whose lifts are in river depths."""
        depth = self.settings.river_depth * self.settings.step_height / self.anchors.grid
        is_carved = self.batch.has_rivers or self.frame.board
        return stamped.place(self.sculpted, depth if is_carved else 0)

    def plan_uvs(
        self, positions: NDArray[np.float32], chunks: NDArray[np.intp]
    ) -> NDArray[np.float32]:
        """(V, 2): x and y in map space, in cell sizes."""
        uvs = self.anchors.origins.astype(np.float32).take(chunks, axis=0)
        for axis in range(2):
            uvs[:, axis] += positions[:, axis]
        if self.settings.cell_size != 1:
            uvs /= np.float32(self.settings.cell_size)
        return uvs

    @cached_property
    def cell_names(self) -> NDArray[np.float32]:
        """(W, 2): the values of ``hex_cell``."""
        return self.settings.layout.wrapped(self.batch.cells).astype(np.float32)

    def cell_attribute(self, cells: Callable[[], NDArray[np.intp]]) -> dict[str, NDArray]:
        """``hex_cell``, if the batch asks for it, from each vertex's place in the batch."""
        return {CELL: self.cell_names.take(cells(), axis=0)} if self.batch.names_cells else {}

    def stamp(self, *pieces: Pieces) -> Stamped | None:
        return stamp(self.batch, self.frame, *pieces)

    def everywhere(self, colors: ArrayLike) -> NDArray[np.float32]:
        """(S, W, 4) shades from (S, 4) colours that are the same for all cells."""
        return np.array(colors, np.float32)[:, None].repeat(len(self.batch.cells), axis=1)

    def plan(
        self,
        stamped: Stamped | None,
        shades: NDArray[np.float32],
        *,
        at: Callable[[], NDArray[np.float32]] | None = None,
        lift_unit: float = 0,
        own_uvs: bool = False,
    ) -> Plan | None:
        """Stamped pieces on the ground, or ``at`` other anchors. ``lift_unit`` is in map units."""
        if stamped is None:
            return None
        colors = stamped.paint(shades)

        def build() -> Part:
            anchors = self.anchors
            moved = anchors.ground if at is None else at()
            positions = anchors.to_map_units(stamped.place(moved, lift_unit / anchors.grid))
            uvs = stamped.uvs if own_uvs else self.plan_uvs(positions, stamped.chunks)
            attributes = self.cell_attribute(lambda: stamped.nearest_cells)
            return Part(positions, stamped.faces, colors, uvs, attributes)

        return Plan(colors, stamped.chunks, build)
