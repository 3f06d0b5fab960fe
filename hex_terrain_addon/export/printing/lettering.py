"""Measures text, and finds each label a place where it covers no other."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...formats.messages import counted
from ...model.notices import inform
from .marks import Points, Text

# In thousandths of the size, for the characters from the space to the tilde, in Times.
_WIDTHS = {
    "regular": (
        "250 333 408 500 500 833 778 180 333 333 500 564 250 333 250 278 500 500 500 500 500 500 "
        "500 500 500 500 278 278 564 564 564 444 921 722 667 667 722 611 556 722 722 333 389 722 "
        "611 889 722 722 556 722 667 556 611 722 722 944 722 722 611 333 278 333 469 500 333 444 "
        "500 444 500 444 333 500 500 278 278 500 278 778 500 500 500 500 333 389 278 500 500 722 "
        "500 500 444 480 200 480 541 "
    ),
    "italic": (
        "250 333 420 500 500 833 778 214 333 333 500 675 250 333 250 278 500 500 500 500 500 500 "
        "500 500 500 500 333 333 675 675 675 500 920 611 611 667 722 611 611 722 722 333 444 667 "
        "556 833 667 722 611 722 611 500 556 722 611 833 611 556 556 389 278 389 422 500 333 500 "
        "500 444 500 444 278 500 500 278 278 444 278 722 500 500 500 500 389 389 278 500 444 667 "
        "444 444 389 400 275 400 541 "
    ),
    "bold": (
        "250 333 555 500 500 1000 833 278 333 333 500 570 250 333 250 278 500 500 500 500 500 500 "
        "500 500 500 500 333 333 570 570 570 500 930 722 667 722 722 667 611 778 778 389 500 778 "
        "667 944 722 778 611 778 722 556 667 722 722 1000 722 722 667 333 278 333 581 500 333 500 "
        "556 444 556 444 333 500 556 278 333 556 278 833 556 500 556 556 444 389 333 556 500 722 "
        "500 500 444 394 220 394 520 "
    ),
}
_ABOVE, _BELOW = 0.82, 0.26  # how far letters reach from the baseline, in sizes


@cache
def letter_width(letter: str, face: str) -> float:
    """In sizes. Beyond Latin letters it is an estimate, on the wide side."""
    base = ord(unicodedata.normalize("NFD", letter)[0])
    if 32 <= base < 127:
        return int(_WIDTHS[face].split()[base - 32]) / 1000
    if unicodedata.combining(letter):
        return 0.0
    is_wide = unicodedata.east_asian_width(letter) in "WF" or letter in "ÆŒ—…‰™"
    return 1.1 if is_wide else 0.8 if letter.isupper() else 0.65


def width_of(text: Text) -> float:
    letters = sum(letter_width(letter, text.face) for letter in text.text)
    return (letters + text.spacing * (len(text.text) - 1)) * text.size


@dataclass(frozen=True)
class Wish:
    """A label that is yet to be placed. Its text's x and y are those of the thing that it names."""

    text: Text
    clearance: float = 0.0  # from that point. With none, it is best right on it


def placed(
    wishes: Iterable[Wish],
    bounds: Points,
    taken: Iterable[Points] = (),
    measure: Callable[[Text], float] = width_of,
) -> list[Text]:
    """The labels that fit within (2, 2) ``bounds``, clear of each other and of ``taken`` boxes.

    Earlier wishes choose first.
    """
    boxes, texts, left_out = np.reshape(list(taken), (-1, 2, 2)), [], []
    for wish in wishes:
        for text, width in _tries(wish, bounds, measure(wish.text)):
            own = _boxes(text, width)
            apart = (own[:, None, 0] >= boxes[:, 1]) | (own[:, None, 1] <= boxes[:, 0])
            if apart.any(axis=-1).all() and (own >= bounds[0]).all() and (own <= bounds[1]).all():
                boxes = np.concatenate([boxes, own])
                texts.append(text)
                break
        else:
            left_out.append(wish.text.text)
    if left_out:
        inform(f"there is no room for {counted(len(left_out), 'label')}, such as {left_out[0]!r}")
    return texts


def _tries(wish: Wish, bounds: Points, full_width: float) -> Iterator[tuple[Text, float]]:
    """Places in order of liking, each with the text's width. Then the same in smaller letters."""
    for scale in (1, 0.8, 0.6, 0.4):
        text, size, width = wish.text, wish.text.size * scale, full_width * scale
        aside, over = wish.clearance + width / 2, wish.clearance + 0.55 * size
        spots = [(0.0, -over), (0, over), (aside, 0), (-aside, 0)]
        spots += [(x * aside * 0.7, y * over) for y in (-1, 1) for x in (1, -1)]
        spots += [(x * width / 3, y * (over + size)) for x in (0, 1, -1) for y in (-1, 1)]
        if scale < 0.7:  # further off is better than left out
            spots += [
                (x * width / 2, y * (over + 2 * n * size))
                for n in (1, 2, 3)
                for x in (0, 1, -1)
                for y in (-1, 1)
            ]
        cos, sin = np.cos(np.radians(text.angle)), np.sin(np.radians(text.angle))
        reach = (abs(cos) * width + size) / 2
        for along, down in spots if wish.clearance else [(0, 0), *spots]:
            down += (_ABOVE - _BELOW) / 2 * size
            x, y = text.x + along * cos + down * sin, text.y - along * sin + down * cos
            x = min(max(x, bounds[0, 0] + reach), bounds[1, 0] - reach)
            yield replace(text, x=float(x), y=float(y), size=size), width


def _boxes(text: Text, width: float) -> NDArray[np.float64]:
    """(K, 2, 2): upright boxes that cover the text. A slanted one needs several."""
    stops = np.linspace(
        -width / 2 - 0.15 * text.size, width / 2 + 0.15 * text.size, 7 if text.angle else 2
    )
    along = np.stack([stops[:-1], stops[1:]] * 2, axis=1)
    down = np.array([-_ABOVE, -_ABOVE, _BELOW, _BELOW]) * text.size
    cos, sin = np.cos(np.radians(text.angle)), np.sin(np.radians(text.angle))
    corners = np.dstack([text.x + along * cos + down * sin, text.y - along * sin + down * cos])
    return np.stack([corners.min(axis=1), corners.max(axis=1)], axis=1)
