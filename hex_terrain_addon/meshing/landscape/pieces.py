"""What each part of the Landscape hands back, and how it becomes a ``Part``."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ...model.grid.indexing import gather
from ...model.landscape.blending import Floats
from ...model.landscape.patch import Indices
from ..core.parts import Part
from .sheet import Sheet


@dataclass(frozen=True)
class Piece:
    """A mesh of any of a batch's chunks, with its vertices along the last axis."""

    positions: Floats  # (3, V) on the vertex grid
    triangles: Indices  # (3, T)
    colors: Floats  # (4, V)
    chunks: NDArray  # (V,)
    normals: Floats | None = None
    uvs: Floats | None = None  # (2, V); by default x and y in cell sizes
    attributes: Mapping[str, NDArray] = field(default_factory=dict)  # as a part has them

    def as_part(self, sheet: Sheet) -> Part:
        positions = self.positions * np.float32(sheet.grid)
        uvs = self.uvs
        if uvs is None:
            uvs = positions[:2] + gather(sheet.origins.T.astype(np.float32), self.chunks)
            uvs /= np.float32(sheet.settings.cell_size)
        return Part(
            rows(positions),
            rows(self.triangles, np.int32),
            rows(self.colors),
            rows(uvs),
            self.attributes,
            None if self.normals is None else rows(self.normals),
        )


def joined(pieces: Sequence[Piece | None]) -> Piece | None:
    """One piece, or None if there are no triangles. What only some of them have is dropped."""
    found = [piece for piece in pieces if piece and piece.triangles.size]
    if len(found) < 2:
        return found[0] if found else None
    starts = np.cumsum([0, *(len(piece.chunks) for piece in found)])
    chunks = np.concatenate([piece.chunks for piece in found])
    triangles = np.hstack([p.triangles + start for p, start in zip(found, starts, strict=False)])
    normals = [piece.normals for piece in found if piece.normals is not None]
    return in_order(
        Piece(
            np.hstack([piece.positions for piece in found]),
            triangles,
            np.hstack([piece.colors for piece in found]),
            chunks,
            np.hstack(normals) if len(normals) == len(found) else None,
            attributes={
                name: np.concatenate([piece.attributes[name] for piece in found])
                for name in found[0].attributes
                if all(name in piece.attributes for piece in found)
            },
        )
    )


def in_order(piece: Piece) -> Piece:
    """With its vertices and triangles in the order of their chunks, as splitting needs them."""
    order = piece.chunks.argsort(kind="stable")
    numbers = np.empty(len(order), np.intp)
    numbers[order] = np.arange(len(order))
    faces = gather(piece.triangles, gather(piece.chunks, piece.triangles[0]).argsort(kind="stable"))
    return Piece(
        gather(piece.positions, order),
        gather(numbers, faces),
        gather(piece.colors, order),
        gather(piece.chunks, order),
        None if piece.normals is None else gather(piece.normals, order),
        None if piece.uvs is None else gather(piece.uvs, order),
        {name: values.take(order, axis=0) for name, values in piece.attributes.items()},
    )


def rows(columns: NDArray, kind: type = np.float32) -> NDArray:
    """(V, C) from (C, V). A column at a time is several times as fast as a transposed copy."""
    found: NDArray = np.empty(columns.shape[::-1], kind)
    for axis, column in enumerate(columns):
        found[:, axis] = column
    return found
