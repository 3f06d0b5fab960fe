"""Exports one piece (a chunk, or the shared models), in this Blender or in a worker."""

import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from ...formats.messages import located
from ...formats.writing.atomic import writing
from ...meshing.core.chunks import ChunkKey
from ...meshing.core.window import Window
from ...model.cells.pages import Page, PageKey, split_by_page
from ...model.entities.entity import numbered
from ...model.grid import hexes
from ...model.grid.layout import AXIAL_CORNERS
from ...model.hexmap import HexMap
from ...model.landmarks.problems import landmark_cells
from ...model.notices import collecting, showing_progress
from ...model.surface import surface_of
from ..contents.data_file import cells_to_plain
from ..contents.json_rows import Rows, text_of
from ..contents.placements import rounded
from ..options import BuildOptions
from ..writers.mesh_file import MeshFile, file_of_chunks, file_of_models
from .mesh_hash import mesh_hash
from .piece_files import Piece, Receipt, copy_if_changed, write_receipt
from .stable_names import WAITING

# A piece's key and hash, the pages that it reads, the places of its entities in the map's, and the
# files that the folder has of it, by their mesh hash.
# It has no class of ours, since a worker knows the add-on by another name than Blender does.
Task = tuple[ChunkKey | None, str, Mapping[PageKey, Page], list[int], Mapping[str, list[str]]]

_REACH = 4  # steps: a window's halo, and walkability's around that


def task_for(
    hex_map: HexMap, piece: Piece, entities: list[int], earlier: Iterable[Receipt]
) -> Task:
    keys: list[PageKey] = []
    if piece.key:
        cells = Window(hex_map, piece.key).cells
        low, high = cells.min(axis=0) - _REACH, cells.max(axis=0) + _REACH
        box = np.indices(high - low + 1).reshape(2, -1).T + low
        keys = [key for key, _, _ in split_by_page(hex_map.layout.wrapped(box))]
        keys = [key for key in keys if key in hex_map.pages]
    else:  # the shared models include the landmarks' only if some cell holds one
        keys = [key for key, _, _ in split_by_page(landmark_cells(hex_map)[:1])]
    pages = {key: dict(hex_map.pages[key]) for key in keys}
    return piece.key, piece.hash, pages, entities, {r.mesh_hash: r.names for r in earlier}


@dataclass(frozen=True)
class Exporter:
    header: HexMap  # its stored cells are not read: each task brings its own
    folder: Path
    suffix: str
    options: BuildOptions
    shared_hash: str

    @property
    def destination(self) -> Path:
        return self.folder / WAITING if self.options.has_stable_names else self.folder

    def carry_out(self, task: Task) -> None:
        key, digest, pages, places, earlier = task
        options, hex_map = self.options, self.header.with_pages(pages)
        piece, entities = Piece(key, digest, options.has_stable_names), numbered(hex_map.entities)
        own = [entities[place] for place in places]
        with (
            located("chunk {},{}".format(*key) if key else "the shared models"),
            TemporaryDirectory() as drafts,
            collecting() as notices,
            showing_progress(lambda *_: None),
            file_of_chunks(hex_map, options, [key], own, models_apart=True)
            if key
            else file_of_models(hex_map, options) as file,
        ):
            meshes = mesh_hash(file, self.suffix)
            stem = piece.stem(meshes)
            if stem + self.suffix in earlier.get(meshes, ()):
                with writing(self.folder):
                    for name in earlier[meshes]:
                        shutil.copyfile(self.folder / name, Path(drafts, name))
            elif not file.is_empty:
                file.write(Path(drafts, stem + self.suffix))
            plain, bounds = self._chunk_data(file, key) if key else ({"models": [*file.models]}, [])
            data = text_of(plain).removeprefix("{").lstrip("\n").encode()
            files = tuple((f.name, f.stat().st_size) for f in sorted(Path(drafts).iterdir()))
            warnings = tuple(notice.message for notice in notices if notice.is_warning)
            receipt = Receipt(
                self.shared_hash, files, len(data), tuple(bounds), warnings, digest, meshes
            )
            with writing(self.destination):
                self.destination.mkdir(exist_ok=True)
            write_receipt(self.destination / piece.data_name, receipt, data)
            for name in receipt.names:
                copy_if_changed(Path(drafts, name), self.destination / name)

    def _chunk_data(self, file: MeshFile, key: ChunkKey) -> tuple[dict[str, Any], list]:
        hex_map, space = file.hex_map, self.options.engine_space
        window = Window(hex_map, key)
        cells = hexes.unique(window.cells[window.own])
        columns = cells_to_plain(hex_map, cells, space)
        placements = Rows(row for placed in file.placements for row in placed.to_json(space))
        reach = file.bounds()
        if hex_map.kit.enabled:  # a tile's placement is only the middle of it
            tops = surface_of(hex_map).standing_places(cells)
            corners = np.pad(hex_map.layout.to_world(AXIAL_CORNERS), ((0, 0), (0, 1)))
            reach = np.vstack([reach, *(tops + corner for corner in corners)])
        bounds = space.box(reach.min(axis=0), reach.max(axis=0))
        return {"cells": columns, "placements": placements}, rounded(bounds)
