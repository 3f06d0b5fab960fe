"""Windows of cells in, chunks' arrays out, by the mesher that the ``surface`` setting chooses.

What each mesher reads is in ``core/inputs.py``. The far view asks the map's surface instead.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

from ..model.hexmap import HexMap
from . import landscape_mesher, stepped_mesher
from .borders import with_layers
from .core.batch import Batch
from .core.chunks import ChunkKey
from .core.parts import ChunkMesh, Paint
from .core.window import Window

Made = TypeVar("Made")


class Mesher(Protocol):
    """A module whose functions each give one result for each chunk of a batch."""

    def mesh(self, batch: Batch) -> list[ChunkMesh]:
        """What is seen: the ``PARTS`` in their order, and then ``props`` and ``tiles``."""

    def paint(self, batch: Batch, shapes: tuple[str, ...]) -> list[dict[str, Paint]]:
        """The colours of the leading parts. ``shapes``, the shape stamps, can key a cache."""

    def mesh_gameplay(
        self, batch: Batch, collider: bool, navmesh: bool, gap: float
    ) -> list[ChunkMesh]:
        """``collider``, ``deck``, ``barrier``; and ``navmesh``, with ``gap`` at closed edges."""


# By the ``surface`` setting. A tiled map counts as stepped.
MESHERS: dict[str, Mesher] = {"stepped": stepped_mesher, "landscape": landscape_mesher}


def mesh_chunk(window: Window) -> ChunkMesh:
    return mesh_chunks([window])[0]


def mesh_chunks(
    windows: Sequence[Window], is_coarse: bool = False, names_cells: bool = False
) -> list[ChunkMesh]:
    """What ``mesh_chunk`` gives for several windows of one map, in about half the time."""
    chunks = _in_batches(
        windows,
        lambda mesher, batch, _: mesher.mesh(
            replace(batch, is_coarse=is_coarse, names_cells=names_cells)
        ),
    )
    return list(map(with_layers, windows, chunks))


def color_chunks(windows: Sequence[Window]) -> list[dict[str, Paint]]:
    """For each window, the parts that painting changes. They come first."""
    return _in_batches(
        windows,
        lambda mesher, batch, alike: mesher.paint(batch, tuple(w.stamps.shape for w in alike)),
    )


def mesh_gameplay(
    windows: Sequence[Window], *, collider: bool, navmesh: bool, gap: float = 0.0
) -> list[ChunkMesh]:
    """For each window, the invisible parts that are asked for."""
    return _in_batches(
        windows, lambda mesher, batch, _: mesher.mesh_gameplay(batch, collider, navmesh, gap)
    )


def mesh_collider(window: Window) -> ChunkMesh:
    return mesh_gameplay([window], collider=True, navmesh=False)[0]


def mesh_navmesh(hex_map: HexMap, key: ChunkKey) -> ChunkMesh:
    return mesh_gameplay([Window(hex_map, key)], collider=False, navmesh=True)[0]


def _in_batches(
    windows: Sequence[Window], work: Callable[[Mesher, Batch, list[Window]], list[Made]]
) -> list[Made]:
    """Only windows whose cells are laid out alike can be joined."""
    made: dict[Window, Made] = {}
    for strip in dict.fromkeys(window.strip for window in windows):
        alike = [window for window in windows if window.strip is strip]
        batch = Batch.joining([window.batch for window in alike])
        made |= zip(alike, work(MESHERS[batch.settings.surface], batch, alike), strict=True)
    return [made[window] for window in windows]
