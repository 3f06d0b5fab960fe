"""Keeps the overview's patches around the viewer up to date, with holes for loaded chunks."""

from collections.abc import Collection
from hashlib import blake2b
from math import dist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...generate.endless import glance
from ...meshing.core.chunks import ChunkKey
from ...meshing.streaming.overview import Patch, Patchwork, Relief, mesh_patch
from ...meshing.streaming.ranges import Place
from ...model.cells.pages import PRESENT
from ...model.grid import hexes
from ...model.hexmap import HexMap
from ..chunk_filling import refill
from ..chunks.objects import PATCHES, Journal
from ..chunks.part_materials import material_for
from .pool import Pool

_PART = "overview"
_FILLED_IN_A_SLICE = 2
_SAMPLED = (PRESENT, "elevation", "terrain", "water", "color", "plants", "landform", "fine_height")


class FarView:
    def __init__(self) -> None:
        self.pool = Pool(PATCHES, "hex_terrain_patch")
        self._patchwork: Patchwork | None = None
        self._anchor: Place | None = None
        self._wanted: list[Patch] = []
        self._reliefs: dict[Patch, tuple[Relief, str]] = {}  # each with its stamp
        self._outdated: set[Patch] = set()  # an edit has changed what they show
        self._changed_under_chunks: set[Patch] = set()  # edited only where chunks hide them
        self._chunks: set[ChunkKey] = set()  # those that were last live
        self._covered_by: tuple[set, set] | None = None  # the chunks and the patches

    @property
    def size(self) -> int:
        return self._patchwork.most_wanted if self._patchwork else 0

    def start_over(self, patchwork: Patchwork | None) -> None:
        """The old patches stay in view until each has been made anew."""
        self._patchwork, self._anchor, self._wanted = patchwork, None, []
        self._reliefs, self._covered_by = {}, None

    def survey(self, root: Any, journal: Journal | None) -> None:
        self.pool.survey(root, journal)
        self._covered_by = None
        for item in self.pool.objects(root) if journal else ():
            if not item.data.materials:
                item.data.materials.append(material_for(_PART))

    def note_edits(self, edited: Collection[ChunkKey], live: Collection[ChunkKey]) -> None:
        if self._patchwork is None:
            return
        keys = hexes.as_cells(list(edited))
        # Even under a live chunk, a patch shows where the next one is not live.
        near = ((i + a, j + b) for i, j in edited for a in (-1, 0, 1) for b in (-1, 0, 1))
        marked = self._changed_under_chunks if all(key in live for key in near) else self._outdated
        marked.update(self._patchwork.touched(list(self._reliefs), keys))

    def look_from(self, place: Place, exactly: bool) -> None:
        if self._patchwork is None:
            return
        if exactly or self._anchor is None or dist(place, self._anchor) > self._patchwork.stride:
            self._anchor, self._wanted = place, self._patchwork.wanted(place)

    def step(self, root: Any, hex_map: HexMap) -> bool:
        """Sample one patch, if any needs it. ``make_way`` then shows it."""
        for patch in self.pool.held.keys() - self._wanted:
            self.pool.give_up(root, patch)
        for patch in self._reliefs.keys() - self._wanted:
            del self._reliefs[patch]
        for patch in self._wanted:
            if patch not in self.pool.held and not self.pool.take(root, patch):
                continue
            if patch not in self._reliefs or patch in self._outdated:
                self._sample(patch, hex_map)
                return True
        return False

    def make_way(self, root: Any, chunks: Collection[ChunkKey], slowly: bool) -> bool:
        """Refill the patches whose samples or cover have changed. False if ``slowly`` left some."""
        if self._chunks.difference(chunks):
            self._outdated |= self._changed_under_chunks
        self._chunks = set(chunks)
        shown = {patch for patch in self._reliefs if patch in self.pool.held}
        if self._patchwork is None or self._covered_by == (self._chunks, shown):
            return not self._outdated & shown
        keys, looked_at = hexes.as_cells(list(chunks)), sorted(shown)
        if self._covered_by and self._covered_by[1] == shown:
            changed = hexes.as_cells(list(self._covered_by[0].symmetric_difference(chunks)))
            looked_at = self._patchwork.touched(looked_at, changed)
        self._covered_by, filled = None, 0
        for patch in looked_at:
            if slowly and filled == _FILLED_IN_A_SLICE:
                return False
            finer = [other for other in shown if other.level < patch.level]
            filled += self._fill(root, patch, self._patchwork.cover(patch, keys, finer))
        self._covered_by = set(chunks), shown
        return not self._outdated & shown

    def _sample(self, patch: Patch, hex_map: HexMap) -> None:
        assert self._patchwork is not None
        cells = self._patchwork.cells(patch)
        values = (
            glance(hex_map, cells) if hex_map.is_endless else hex_map.read_built_in(cells, _SAMPLED)
        )
        relief = self._patchwork.relief(patch, hex_map, values)
        arrays = np.array(relief.origin), relief.positions, relief.colors, relief.solid
        self._reliefs[patch], self._covered_by = (relief, _stamp(*arrays)), None
        self._outdated.discard(patch)
        self._changed_under_chunks.discard(patch)

    def _fill(self, root: Any, patch: Patch, cover: NDArray) -> bool:
        relief, stamp = self._reliefs[patch]
        item = self.pool.find(root, patch)
        if item is None or not item.data.materials:
            return False
        stamp += _stamp(np.packbits(cover))
        return refill(item, stamp, relief.origin, lambda: {_PART: mesh_patch(relief, cover)})


def _stamp(*arrays: NDArray) -> str:
    return blake2b(b"".join(array.tobytes() for array in arrays), digest_size=8).hexdigest()
