"""Meshes the chunks of a build a few at a time, which is faster than one by one."""

from collections.abc import Iterator, Sequence

from ...meshing.core.chunks import ChunkKey, in_batches
from ...meshing.core.parts import ChunkMesh
from ...meshing.core.window import Window
from ...meshing.mesher import mesh_chunks
from ...model.hexmap import HexMap
from ...model.notices import progress


def meshed(
    hex_map: HexMap, keys: Sequence[ChunkKey], only: HexMap | None = None
) -> Iterator[tuple[Window, ChunkMesh]]:
    """In the order of ``keys``. Cells that ``only`` lacks are left out, with no rim there."""
    for windows, chunks in meshed_batches(hex_map, keys, only):
        yield from zip(windows, chunks, strict=True)


def meshed_batches(
    hex_map: HexMap, keys: Sequence[ChunkKey], only: HexMap | None = None
) -> Iterator[tuple[list[Window], list[ChunkMesh]]]:
    for batch in progress(in_batches(hex_map.settings, keys), "Meshing"):
        windows = Window.of_each(hex_map, batch)
        if only is not None:
            for window in windows:
                window.own = window.own & only.contains(window.cells)
        yield windows, mesh_chunks(windows)
