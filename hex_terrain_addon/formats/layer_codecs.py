"""How each kind of layer is spelled in JSON and in a table. A new kind needs one entry here.

A codec handles one value. Whole columns go through it once for each *distinct* value.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ..model.colors import format_color, parse_color
from ..model.errors import HexTerrainError
from ..model.layers import Layer
from ..model.palette import Palette
from .messages import brief

_YES = {"true", "yes", "y", "t", "on", "x", "\u2713", "\u2714", "wahr", "ja", "vrai", "oui"}
_YES |= {"verdadero", "verdadeiro", "vero", "waar", "si", "s\u00ed", "sim", "истина", "да"}
_NO = {"false", "no", "n", "f", "off", "-", "falsch", "nein", "faux", "non", "falso", "onwaar"}
_NO |= {"nee", "n\u00e3o", "ложь", "нет"}
_NOTHING = {"none", "null", "nan", "na", "n/a", "#n/a", "-", "\u2013", "\u2014"}
_FORMULA = re.compile(r"'*[=+\-@]")


@dataclass(frozen=True)
class Codec:
    to_plain: Callable[[int, Palette], Any]
    from_plain: Callable[[Any, Palette], int]
    to_text: Callable[[int, Palette], str]
    from_text: Callable[[str, Palette], int | None]  # given stripped text; None is blank
    # What all entries of an unknown column must match for it to become a layer of this kind.
    looks_like: str | None = None


def value_from_plain(layer: Layer, plain: Any, palette: Palette) -> int:
    """The stored form of a value from JSON, where null is blank."""
    value = None if plain is None else CODECS[layer.kind].from_plain(plain, palette)
    return _stored(layer, value, palette)


def value_from_text(layer: Layer, text: str, palette: Palette) -> int:
    """The stored form of an entry of a table, where an empty one is blank."""
    text = text.strip()
    return _stored(layer, CODECS[layer.kind].from_text(text, palette) if text else None, palette)


def whole_from_plain(plain: Any) -> int:
    if type(plain) is int:
        return plain
    raise HexTerrainError(f"{brief(plain)} is not a whole number")


def whole_from_text(text: str) -> int:
    """A whole number as spreadsheets show it: "3", "3.0", "3,00", "+3", "(3)" or "1 200"."""
    bare = unicodedata.normalize("NFKC", text).strip().removeprefix("'")
    bare = re.sub(r'^="(.*)"$', r"\1", bare)
    bare = re.sub(r"^\((.*)\)$|^(.+)-$|^[\u2212\u2013](.*)", r"-\1\2\3", bare)
    bare = re.sub(r"(?<=\d)[ '\u2019](?=\d{3}\b)", "", bare)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", bare):
        raise HexTerrainError(
            f"{brief(text)} could have decimals or a thousands separator; write it with neither"
        )
    if re.fullmatch(r"[-+]?\d{1,30}([.,]\d{0,30})?([eE][-+]?\d{1,2})?", bare):
        number = Decimal(bare.replace(",", "."))
        if number == int(number):
            return int(number)
    raise HexTerrainError(f"{brief(text)} is not a whole number")


def escape_formula(name: str) -> str:
    """A name in the form that a spreadsheet shows as text, and never runs."""
    return f"'{name}" if _FORMULA.match(name) else name


def unescape_formula(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text


def _stored(layer: Layer, value: int | None, palette: Palette) -> int:
    if value is None:
        return palette.terrains[0].id if layer.kind == "terrain" else layer.blank
    low, high = layer.limits
    if not low <= value <= high:
        raise HexTerrainError(f"{brief(value)} is not from {low:,} to {high:,}")
    return value


def _optional(parse: Callable[[str], int]) -> Callable[[str, Palette], int | None]:
    return lambda text, _: None if text.casefold() in _NOTHING else parse(text)


def _number(
    from_text: Callable[[str, Palette], int | None], looks_like: str | None = None
) -> Codec:
    return Codec(
        lambda value, _: value,
        lambda plain, _: whole_from_plain(plain),
        lambda value, _: str(value),
        from_text,
        looks_like,
    )


def _terrain_from_plain(plain: Any, palette: Palette) -> int:
    return palette.find(plain if isinstance(plain, str) else whole_from_plain(plain)).id


def _directions(mask: int) -> list[int]:
    return [direction for direction in range(6) if mask >> direction & 1]


def _mask(plain: Any) -> int:
    if type(plain) is not list or not all(0 <= whole_from_plain(d) < 6 for d in plain):
        raise HexTerrainError(f"{brief(plain)} is not a list of directions from 0 to 5")
    return sum({1 << direction for direction in plain})


def _mask_from_text(text: str) -> int:
    if re.fullmatch(r"[1-5],0", text):
        raise HexTerrainError(f"{brief(text)} could be one direction or two; use spaces between")
    parts = re.split(r"[\s,;|]+", re.sub(r"^(\d)[.,]0+$", r"\1", text).strip("[]' "))
    if not all(re.fullmatch(r"[0-5]?", part) for part in parts):
        raise HexTerrainError(f'{brief(text)} is not directions from 0 to 5, as in "0 3"')
    return _mask([int(part) for part in parts if part])


def _boolean_from_plain(plain: Any, _: Palette) -> int:
    if type(plain) is not bool:
        raise HexTerrainError(f"{brief(plain)} is not true or false")
    return plain


def _boolean_from_text(text: str, _: Palette) -> int:
    word = re.sub(r"^([01])[.,]0+$", r"\1", text.casefold())
    if word not in ("0", "1") and word not in _YES and word not in _NO:
        raise HexTerrainError(f"{brief(text)} is not true or false")
    return word == "1" or word in _YES


# An unknown column becomes a layer of the first kind that fits all its entries.
CODECS = {
    "elevation": _number(lambda text, _: whole_from_text(text), r".+"),
    "level": _number(_optional(whole_from_text), r".*"),
    "density": _number(_optional(lambda text: whole_from_text(text.removesuffix("%"))), r"(.+%)?"),
    "boolean": Codec(
        lambda value, _: bool(value),
        _boolean_from_plain,
        lambda value, _: "true" if value else "false",
        _boolean_from_text,
        r".*",
    ),
    "override": Codec(
        lambda value, _: bool(value),
        _boolean_from_plain,
        lambda value, _: "true" if value else "false",
        _boolean_from_text,
    ),
    "color": Codec(
        lambda value, _: format_color(value),
        lambda plain, _: parse_color(plain),
        lambda value, _: format_color(value),
        _optional(parse_color),
        r"(#.+)?",
    ),
    "directions": Codec(
        lambda mask, _: _directions(mask),
        lambda plain, _: _mask(plain),
        lambda mask, _: " ".join(map(str, _directions(mask))),
        _optional(_mask_from_text),
        r"[0-5 ]*",
    ),
    "terrain": Codec(
        lambda value, _: value,  # the id, so that renaming a terrain rewrites no cell
        _terrain_from_plain,
        lambda value, palette: escape_formula(palette.find(value).name),
        lambda text, palette: palette.find(unescape_formula(text)).id,
        r".+",
    ),
}
