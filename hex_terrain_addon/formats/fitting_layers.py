"""Chooses the kind of layer for values that come with nothing but a name."""

import re
from collections.abc import Iterable

from ..model.cells.layers import STUDIO_KINDS, Layer
from ..model.cells.palette import DEFAULT_PALETTE
from ..model.errors import HexTerrainError
from ..model.notices import warn
from .document.layer_codecs import NOTHING, unescape_formula, value_from_text
from .messages import brief

# The first kind that fits wins. Each entry must match the pattern, and then read as that kind.
_LOOKS = {
    "integer": r"[^.,eE]+",
    "float": r".+",
    "boolean": r".+",
    "density": r".+%",
    "color": r"#\w{6}|(?i:rgb).+",
    "directions": r"[0-5 ]+",
}
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def fitting_layer(name: str, entries: Iterable[str], on: str = "cells") -> Layer:
    """A layer that holds all these entries of a table. Text makes a choice layer."""
    distinct = sorted({entry.strip() for entry in entries} - {""})
    telling = [entry for entry in distinct if entry.casefold() not in NOTHING]
    for kind, look in _LOOKS.items():
        if not telling or (on == "edges" and kind not in STUDIO_KINDS):
            continue
        layer = Layer(name, kind, on=on)
        if not all(re.fullmatch(look, entry) for entry in telling) or not holds(layer, distinct):
            continue
        if kind != "float" or _are_decimals(telling):
            return layer
    words = [entry for entry in telling if not holds(Layer(name, "float"), [entry])]
    if 0 < 2 * len(words) <= len(telling):
        warn(f"{brief(name)} was read as names, not numbers, because of {brief(words[0])}")
    return Layer(name, "choice", on=on).with_choices(*map(unescape_formula, distinct))


def holds(layer: Layer, entries: Iterable[str]) -> bool:
    """Whether every entry of a table reads as a value of the layer."""
    try:
        for entry in entries:
            value_from_text(layer, entry, DEFAULT_PALETTE)
    except HexTerrainError:
        return False
    return True


def _are_decimals(numbers: list[str]) -> bool:
    """False for whole numbers too long for an integer layer, which a float would round."""
    commas = [number for number in numbers if "," in number]
    if commas and all(map(_THOUSANDS.fullmatch, commas)):
        raise HexTerrainError(
            f"{brief(commas[0])} could have decimals or a thousands separator: write neither"
        )
    return any(re.search(r"[.,eE]", number) for number in numbers)
