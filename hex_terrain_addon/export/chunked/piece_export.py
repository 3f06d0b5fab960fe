"""Exports one piece (a chunk, or the shared models), in this Blender or in a worker."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from ...formats.messages import located
from ...meshing.core.chunks import ChunkKey
from ...meshing.core.window import Window
from ...model.cells.pages import Page, PageKey, split_by_page
from ...model.entities.entity import numbered
from ...model.grid import hexes
from ...model.grid.layout import AXIAL_CORNERS
from ...model.hexmap import HexMap
from ...model.notices import collecting, showing_progress
from ...model.surface import surface_of
from ..contents.data_file import cells_to_plain
from ..contents.json_rows import Rows, text_of
from ..contents.placements import rounded
from ..options import BuildOptions
from ..presets import PRESETS
from ..writers.mesh_file import write_chunks, write_models
from .piece_files import Piece, store

# A piece's key and hash, the pages that it reads, and the places of its entities in the map's.
# It has no class of ours, since a worker knows the add-on by another name than Blender does.
Task = tuple[ChunkKey | None, str, Mapping[PageKey, Page], list[int]]

_REACH = 4  # steps: a window's halo, and walkability's around that


def task_for(hex_map: HexMap, piece: Piece, entities: list[int]) -> Task:
    keys: list[PageKey] = []
    if piece.key:
        cells = Window(hex_map, piece.key).cells
        low, high = cells.min(axis=0) - _REACH, cells.max(axis=0) + _REACH
        box = np.indices(high - low + 1).reshape(2, -1).T + low
        keys = [key for key, _, _ in split_by_page(hex_map.layout.wrapped(box))]
        keys = [key for key in keys if key in hex_map.pages]
    return piece.key, piece.hash, {key: dict(hex_map.pages[key]) for key in keys}, entities


@dataclass(frozen=True)
class Exporter:
    header: HexMap  # its stored cells are not read: each task brings its own
    folder: Path
    suffix: str
    options: BuildOptions
    shared_hash: str

    def carry_out(self, task: Task) -> None:
        key, digest, pages, entities = task
        piece, hex_map = Piece(key, digest), self.header.with_pages(pages)
        with (
            located("chunk {},{}".format(*key) if key else "the shared models"),
            TemporaryDirectory() as drafts,
            collecting() as notices,
            showing_progress(lambda *_: None),
        ):
            path = Path(drafts, piece.stem + self.suffix)
            bounds: list[Any] = []
            if key:
                data, bounds = self._chunk(hex_map, key, entities, path)
            else:
                data = {"models": write_models(hex_map, path, self.options)}
            store(
                self.folder,
                piece,
                sorted(Path(drafts).iterdir()),
                text_of(data),
                shared_hash=self.shared_hash,
                bounds=bounds,
                warnings=[notice.message for notice in notices if notice.is_warning],
            )

    def _chunk(
        self, hex_map: HexMap, key: ChunkKey, places: list[int], path: Path
    ) -> tuple[dict[str, Any], list]:
        space, entities = PRESETS[self.options.preset].engine, numbered(hex_map.entities)
        own = [entities[place] for place in places]
        written = write_chunks(hex_map, path, self.options, [key], own, models_apart=True)
        window = Window(hex_map, key)
        cells = hexes.unique(window.cells[window.own])
        tops = surface_of(hex_map).standing_places(cells)
        columns = cells_to_plain(hex_map, cells, space) | {"top": rounded(space.points(tops), 4)}
        placements = Rows(row for placed in written.placements for row in placed.to_json(space))
        reach = written.bounds
        if hex_map.kit.enabled:  # a tile's placement is only the middle of it
            corners = np.pad(hex_map.layout.to_world(AXIAL_CORNERS), ((0, 0), (0, 1)))
            reach = np.vstack([reach, *(tops + corner for corner in corners)])
        bounds = space.box(reach.min(axis=0), reach.max(axis=0))
        return {"cells": columns, "placements": placements}, rounded(bounds)
