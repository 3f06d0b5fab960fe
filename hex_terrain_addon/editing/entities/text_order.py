"""Readies right-to-left text for Blender, which draws any text letter by letter from the left."""

import unicodedata
from itertools import groupby, pairwise


def as_seen(text: str) -> str:
    """From left to right, with Arabic letters joined."""
    text = unicodedata.normalize("NFC", text)
    if not any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return text
    runs = groupby(
        _joined(text), lambda letter: unicodedata.bidirectional(letter) in ("L", "EN", "AN")
    )
    return "".join(["".join(run)[:: 1 if is_forward else -1] for is_forward, run in runs][::-1])


def _joined(text: str) -> str:
    def form(letter: str, position: str) -> str:
        try:
            return unicodedata.lookup(f"{unicodedata.name(letter, '')} {position} FORM")
        except KeyError:
            return ""

    links = [bool(form(a, "INITIAL") and form(b, "FINAL")) for a, b in pairwise(text)]
    places = zip(text, [False, *links], [*links, False], strict=True)
    positions = ("ISOLATED", "INITIAL", "FINAL", "MEDIAL")
    return "".join(
        form(letter, positions[2 * before + after]) or letter for letter, before, after in places
    )
