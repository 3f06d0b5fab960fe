"""A named mesh that is about to be exported, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...meshing.core.chunks import ChunkKey
from .submeshes import Submesh


@dataclass(eq=False)
class ExportMesh:
    """One part of a chunk at one level of detail, or one model."""

    name: str
    part: str
    submeshes: Sequence[Submesh]
    chunk: ChunkKey | None = None
    origin: tuple[float, float, float] = (0, 0, 0)
    level: int = 0
    full: Sequence[Submesh] = ()  # if it is lean or a lower level, what it was reduced from
    shown_scale: float = 1.0  # how many times larger it is shown than it is modelled
