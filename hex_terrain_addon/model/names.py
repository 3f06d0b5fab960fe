"""The rule for names that users give to terrains and layers."""

import re
import unicodedata

from .errors import HexTerrainError
from .limits import MAX_NAME_LENGTH


def fold(name: str) -> str:
    """The form in which names are compared: letter case and accent encoding do not count."""
    return unicodedata.normalize("NFC", name.strip()).casefold()


def check_name(name: str, owner: str) -> None:
    """Refuse a name that would not come back unchanged from every format."""
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise HexTerrainError(f"the name of {owner} must have 1 to {MAX_NAME_LENGTH} characters")
    if name != name.strip() or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise HexTerrainError(
            f"the name of {owner} cannot have spaces around it or control characters: {name!r}"
        )


def words_of(name: str) -> set[str]:
    """The words of ``hexRoads_A``, each also without a final s."""
    words = re.findall(r"[^\W\d_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))
    return {*words, *(word.removesuffix("s") for word in words)}
