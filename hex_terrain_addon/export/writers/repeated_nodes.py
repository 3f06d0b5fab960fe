"""Nodes that come by the thousand: props, tiles and entities.

Blender's time to make, export and free objects grows with the square of their number. So its glTF
exporter is given one placeholder for many, which is then repeated in the written file.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..meshes.submeshes import Submesh


class Copies(NamedTuple):
    """N nodes, placed in their parent's space. The members have glTF's names."""

    name: NDArray[np.object_]  # (N,)
    translation: NDArray[np.float64]  # (N, 3)
    rotation: NDArray[np.float64]  # (N, 4) as x, y, z, w
    scale: NDArray[np.float64]  # (N, 3)
    extras: dict[str, Any]  # a value for all, or an (N,) array

    @property
    def are_mirrored(self) -> NDArray[np.bool_]:
        return self.scale.prod(axis=1) < 0

    def extras_of(self, number: int) -> dict[str, Any]:
        return {
            key: value.item(number) if isinstance(value, np.ndarray) else value
            for key, value in self.extras.items()
        }

    def only(self, chosen: NDArray[np.bool_]) -> "Copies":
        """Some of them as instances, which have no extras."""
        placing = self.translation[chosen], self.rotation[chosen], self.scale[chosen]
        return Copies(self.name[chosen], *placing, extras={})

    def under_a_mirror(self) -> "Copies":
        """The same placing, for a parent whose z is turned over, as a mirrored tile's is."""
        return self._replace(
            translation=self.translation * (1, 1, -1),
            rotation=self.rotation * (-1, -1, 1, 1),
            scale=self.scale * (1, 1, -1),
        )


@dataclass
class Placeholders:
    """The copies that each placeholder node is to be replaced with, by its name."""

    nodes: dict[str, list[Copies]] = field(default_factory=dict)
    instances: dict[str, list[Copies]] = field(default_factory=dict)
    meshes: dict[str, list[Submesh]] = field(default_factory=dict)  # the geometry of lean ones
