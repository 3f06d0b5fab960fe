"""Nodes that come by the thousand: props, tiles and entities.

Blender's time to make, export and free objects grows with the square of their number. So its glTF
exporter is given one stand-in for many, which is then repeated in the written file.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Copy(NamedTuple):
    """One node, placed in its parent's space. The members have glTF's names."""

    name: str
    translation: list[float]
    rotation: list[float]  # x, y, z, w
    scale: list[float]
    extras: dict[str, Any]

    @property
    def is_mirrored(self) -> bool:
        return self.scale[0] * self.scale[1] * self.scale[2] < 0

    def under_a_mirror(self) -> "Copy":
        """The same placing, for a parent whose z is turned over, as a mirrored tile's is."""
        (x, y, z), (i, j, k, w), (*others, deep) = self.translation, self.rotation, self.scale
        return Copy(self.name, [x, y, -z], [-i, -j, k, w], [*others, -deep], self.extras)


@dataclass
class StandIns:
    """What each is to become, by its name."""

    nodes: dict[str, list[Copy]] = field(default_factory=dict)
    instances: dict[str, list[Copy]] = field(default_factory=dict)
