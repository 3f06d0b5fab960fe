"""The part of a world that one machine builds."""

import re
from dataclasses import dataclass

from ...formats.messages import brief
from ...meshing.chunks import ChunkKey
from ...model.errors import HexTerrainError

_CHUNK = r"\s*([-+]?[0-9]{1,9})\s*,\s*([-+]?[0-9]{1,9})\s*"


@dataclass(frozen=True)
class Region:
    """A rectangle of chunks, ends included."""

    low: ChunkKey
    high: ChunkKey

    @classmethod
    def parse(cls, text: str) -> "Region":
        found = re.fullmatch(f"{_CHUNK}(?::{_CHUNK})?", text)
        if not found:
            raise HexTerrainError(
                f"region must be one chunk, as in 2,3, or two corners, as in 0,0:3,7; "
                f"not {brief(text)}"
            )
        numbers = [int(number) for number in found.groups() if number]
        return cls.around(list(zip(numbers[::2], numbers[1::2], strict=True)))

    @classmethod
    def around(cls, keys: list[ChunkKey]) -> "Region":
        i, j = zip(*keys, strict=True)
        return cls((min(i), min(j)), (max(i), max(j)))

    def __contains__(self, key: ChunkKey) -> bool:
        return all(a <= k <= b for a, k, b in zip(self.low, key, self.high, strict=True))

    def __str__(self) -> str:
        return "{},{}:{},{}".format(*self.low, *self.high)
