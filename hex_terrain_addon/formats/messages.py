"""The parts that every message about a file is made of: the place, and the value at fault."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..model.errors import HexTerrainError


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put ``place`` before the message of any refusal in the block."""
    try:
        yield
    except HexTerrainError as error:
        raise HexTerrainError(f"{place}: {error}") from None


def brief(value: Any) -> str:
    """A value from a file, quoted on one short line."""
    text = json.dumps(value[:50] if isinstance(value, str | list) else value, ensure_ascii=False)
    text = text.encode(errors="replace").decode()
    return text if len(text) <= 44 else f"{text[:40]}..."


def counted(count: int, noun: str) -> str:
    """As in "1 cell" and "1,200 cells"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
