"""How each kind of layer is spelled in JSON and in a table. A new kind needs one entry here.

A codec handles one value. Whole columns go through it once for each *distinct* value.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from ...model.cells.landforms import LANDFORM_NAMES, landform_number
from ...model.cells.landmarks import LANDMARK_NAMES, landmark_number
from ...model.cells.layers import BUILT_IN_LAYERS, Choice, Layer
from ...model.cells.palette import Palette, Terrain
from ...model.colors import format_color, parse_color
from ...model.errors import HexTerrainError
from ..messages import brief
from .plain import expect

_YES = {"true", "yes", "y", "t", "on", "x", "\u2713", "\u2714", "wahr", "ja", "vrai", "oui"}
_YES |= {"verdadero", "verdadeiro", "vero", "waar", "si", "s\u00ed", "sim", "истина", "да"}
_NO = {"false", "no", "n", "f", "off", "-", "falsch", "nein", "faux", "non", "falso", "onwaar"}
_NO |= {"nee", "n\u00e3o", "ложь", "нет"}
NOTHING = {"none", "null", "nan", "na", "n/a", "#n/a", "-", "\u2013", "\u2014"}
_FORMULA = re.compile(r"'*[=+\-@]")
_LONGEST_NUMBER = 80


class Terms(NamedTuple):
    """The layer and the palette, in which the names of ids are looked up."""

    layer: Layer
    palette: Palette


@dataclass(frozen=True)
class Codec:
    to_plain: Callable[[Any, Terms], Any]
    from_plain: Callable[[Any, Terms], float | None]
    to_text: Callable[[Any, Terms], str]
    from_text: Callable[[str, Terms], float | None]  # given stripped text; None is blank


def value_to_plain(layer: Layer, value: float, palette: Palette) -> Any:
    """A stored value for JSON. A blank that means "none" is null."""
    if _is_none(layer, value):
        return None
    return CODECS[layer.kind].to_plain(value, Terms(layer, palette))


def value_to_text(layer: Layer, value: float, palette: Palette) -> str:
    """A stored value as an entry of a table. A blank that means "none" is empty."""
    if _is_none(layer, value):
        return ""
    return CODECS[layer.kind].to_text(value, Terms(layer, palette))


def value_from_plain(layer: Layer, plain: Any, palette: Palette) -> float:
    """The stored form of a value from JSON, where null is blank."""
    value = None if plain is None else CODECS[layer.kind].from_plain(plain, Terms(layer, palette))
    return _stored(layer, value, palette)


def value_from_text(layer: Layer, text: str, palette: Palette) -> float:
    """The stored form of an entry of a table, where an empty one is blank."""
    text = text.strip()
    value = CODECS[layer.kind].from_text(text, Terms(layer, palette)) if text else None
    return _stored(layer, value, palette)


def whole_from_plain(plain: Any) -> int:
    if type(plain) is int or (type(plain) is float and plain.is_integer()):
        return int(plain)
    raise HexTerrainError(f"{brief(plain)} is not a whole number")


def whole_from_text(text: str) -> int:
    """A whole number as spreadsheets show it: "3", "3.0", "3,00", "+3", "(3)" or "1 200"."""
    bare = _bare_number(text)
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


def _bare_number(text: str) -> str:
    bare = unicodedata.normalize("NFKC", text).strip().removeprefix("'")
    bare = re.sub(r'^="(.*)"$', r"\1", bare)
    bare = re.sub(r"^\((.*)\)$|^(.+)-$|^[\u2212\u2013](.*)", r"-\1\2\3", bare)
    return re.sub(r"(?<=\d)[ '\u2019](?=\d{3}\b)", "", bare)


def _is_none(layer: Layer, value: float) -> bool:
    return value == layer.blank and value < layer.limits[0]


def _stored(layer: Layer, value: float | None, palette: Palette) -> float:
    if value is None:
        return palette.terrains[0].id if layer.kind == "terrain" else layer.blank
    low, high = layer.limits
    if not low <= value <= high:
        style = ".0e" if layer.kind == "float" else ","
        raise HexTerrainError(f"{brief(value)} is not from {low:{style}} to {high:{style}}")
    return float(value) if layer.has_decimals else value


def _optional(parse: Callable[[str], float]) -> Callable[[str, Terms], float | None]:
    return lambda text, _: None if text.casefold() in NOTHING else parse(text)


def _number(from_text: Callable[[str, Terms], float | None]) -> Codec:
    return Codec(
        lambda value, _: value,
        lambda plain, _: whole_from_plain(plain),
        lambda value, _: str(value),
        from_text,
    )


def _one_of(names: tuple[str, ...], number_of: Callable[[str], int], what: str) -> Codec:
    """Numbers that stand for a fixed list of names."""
    return Codec(
        lambda value, _: names[value],
        lambda plain, _: number_of(expect(plain, str, what)) or None,
        lambda value, _: names[value],
        _optional(number_of),
    )


def _named(find: Callable[[str | int, Terms], Terrain | Choice]) -> Codec:
    return Codec(
        lambda value, _: value,  # the id, so that renaming rewrites no cell
        lambda key, terms: find(key if isinstance(key, str) else whole_from_plain(key), terms).id,
        lambda value, terms: escape_formula(find(value, terms).name),
        lambda text, terms: find(unescape_formula(text), terms).id,
    )


def directions_in(mask: int) -> list[int]:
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


def _boolean_from_plain(plain: Any, _: Terms) -> int:
    if type(plain) is not bool:
        raise HexTerrainError(f"{brief(plain)} is not true or false")
    return plain


def _boolean_from_text(text: str, _: Terms) -> int:
    word = re.sub(r"^([01])[.,]0+$", r"\1", text.casefold())
    if word not in ("0", "1") and word not in _YES and word not in _NO:
        raise HexTerrainError(f"{brief(text)} is not true or false")
    return word == "1" or word in _YES


def _float_to_plain(value: float, _: Terms) -> float:
    """The shortest number that reads back as the same 32 bits."""
    short = float(str(np.float32(value)))
    return short if np.float32(short) == np.float32(value) else value


def _float_from_plain(plain: Any, _: Terms) -> float:
    if type(plain) not in (int, float):
        raise HexTerrainError(f"{brief(plain)} is not a number")
    return plain


def _float_from_text(text: str) -> float:
    bare = _bare_number(text)
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", bare[:_LONGEST_NUMBER]):
        raise HexTerrainError(f"{brief(text)} is not a number")
    if len(bare) > _LONGEST_NUMBER:
        raise HexTerrainError(f"{brief(text)} has too many digits")
    return float(bare.replace(",", "."))


def _color_from_text(text: str) -> int:
    """Also as in CSS: "#fc0", "rgb(10, 120, 40)" and "rgba(10 120 40 / 50%)", less the alpha."""
    if re.fullmatch(r"#[0-9a-fA-F]{3}", text):
        return parse_color("".join(2 * digit for digit in text[1:]))
    found = re.fullmatch(
        r"rgba?\(\s*(\d{1,3})[ ,;]+(\d{1,3})[ ,;]+(\d{1,3})\b[^%.].*", text.lower()
    )
    if found and max(channels := list(map(int, found.groups()))) < 256:
        return int.from_bytes(bytes(channels))
    return parse_color(text)


def _density_to_text(value: int, terms: Terms) -> str:
    """An own layer gets a per cent sign, by which import knows its kind."""
    return str(value) if terms.layer in BUILT_IN_LAYERS else f"{value}%"


_BOOLEAN = Codec(
    lambda value, _: bool(value),
    _boolean_from_plain,
    lambda value, _: "true" if value else "false",
    _boolean_from_text,
)
_FLOAT = Codec(
    _float_to_plain,
    _float_from_plain,
    lambda value, terms: repr(_float_to_plain(value, terms)),
    _optional(_float_from_text),
)

CODECS = {
    "elevation": _number(lambda text, _: whole_from_text(text)),
    "level": _number(_optional(whole_from_text)),
    "integer": _number(_optional(whole_from_text)),
    "density": replace(
        _number(_optional(lambda text: whole_from_text(text.removesuffix("%")))),
        to_text=_density_to_text,
    ),
    "float": _FLOAT,
    "fraction": _FLOAT,
    "landform": _one_of(LANDFORM_NAMES, landform_number, "a landform"),
    "landmark": _one_of(LANDMARK_NAMES, landmark_number, "a landmark"),
    "boolean": _BOOLEAN,
    "override": _BOOLEAN,
    "color": Codec(
        lambda value, _: format_color(value),
        lambda plain, _: parse_color(plain),
        lambda value, _: format_color(value),
        _optional(_color_from_text),
    ),
    "directions": Codec(
        lambda mask, _: directions_in(mask),
        lambda plain, _: _mask(plain),
        lambda mask, _: " ".join(map(str, directions_in(mask))),
        _optional(_mask_from_text),
    ),
    "terrain": _named(lambda key, terms: terms.palette.find(key)),
    "choice": _named(lambda key, terms: terms.layer.choice(key)),
}
