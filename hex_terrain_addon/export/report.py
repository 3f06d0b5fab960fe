"""What a build made, and the limits that it may be held to. Importing this needs no Blender."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ..model.errors import HexTerrainError

_LABELS = {
    "size": "size",
    "triangles": "triangles",
    "draw_calls": "draw calls",
    "texture_memory": "texture memory",
}
_IN_BYTES = ("size", "texture_memory")
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}
_NAMED_PARTS = 3


@dataclass
class BuildReport:
    """Triangles and draw calls are those of the whole map at its best level of detail."""

    size: int = 0  # bytes: the file, with its buffer and images
    data_size: int = 0  # bytes: the data file
    # By part. Props, tiles and landmarks count as "props".
    triangles: Counter[str] = field(default_factory=Counter)
    draw_calls: Counter[str] = field(default_factory=Counter)
    texture_memory: Counter[str] = field(default_factory=Counter)  # bytes: RGBA with mipmaps
    stored_triangles: Counter[str] = field(default_factory=Counter)  # seen or not, models once

    @property
    def totals(self) -> dict[str, int]:
        return {key: self.size if key == "size" else getattr(self, key).total() for key in _LABELS}

    def to_plain(self) -> dict[str, Any]:
        keys = ("triangles", "draw_calls", "texture_memory", "stored_triangles")
        parts = {
            part: {key: getattr(self, key)[part] for key in keys} for part in self.stored_triangles
        }
        return self.totals | {"data_size": self.data_size, "parts": parts}

    def lines(self) -> list[str]:
        """As in "1.9 MB", "198,000 triangles"."""
        size, *others = self.totals.items()
        return [_amount(*size), *(f"{_amount(key, n)} {_LABELS[key]}" for key, n in others)]

    def check(self, budget: str) -> None:
        totals, faults = self.totals, []
        for key, limit in parse_budget(budget).items():
            if totals[key] > limit:
                found, allowed = _amount(key, totals[key]), _amount(key, limit)
                if found == allowed:
                    found, allowed = f"{totals[key]:,} B", f"{limit:,} B"
                faults.append(
                    f"{_LABELS[key]} {found}, where {allowed} is allowed ({self._largest(key)})"
                )
        if faults:
            raise HexTerrainError(f"the build is over its budget: {'; '.join(faults)}")

    def _largest(self, key: str) -> str:
        is_size = key == "size"
        counts = self.stored_triangles if is_size else getattr(self, key)
        largest = [(part, count) for part, count in counts.most_common(_NAMED_PARTS) if count]
        listed = ", ".join(f"{p} {_amount('' if is_size else key, n)}" for p, n in largest)
        return f"most triangles stored: {listed}" if is_size else f"most: {listed}"


def parse_budget(text: str) -> dict[str, int]:
    """``size=5MB,triangles=300k`` as numbers, by the names of ``BuildReport.totals``."""
    limits: dict[str, int] = {}
    for item in filter(str.strip, text.split(",")):
        found = re.fullmatch(
            r"\s*([\w-]+)\s*=\s*(\d{1,15}(?:\.\d+)?)\s*([kmg]?)b?\s*", item.lower()
        )
        key = found[1].replace("-", "_") if found else ""
        if not found or key not in _LABELS or key in limits:
            raise HexTerrainError(
                "budget must be like size=5MB,triangles=300k,draw_calls=150,texture_memory=32MB, "
                f"with each limit at most once, not {text!r}"
            )
        limits[key] = round(float(found[2]) * _MULTIPLES[found[3]])
    return limits


def _amount(key: str, number: int) -> str:
    if key not in _IN_BYTES:
        return f"{number:,}"
    return f"{number / 1e6:,.1f} MB" if number >= 10**6 else f"{number / 1e3:.0f} kB"
