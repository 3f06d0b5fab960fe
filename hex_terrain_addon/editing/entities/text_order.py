"""Readies text for Blender, which draws any text letter by letter from the left."""

import re
import unicodedata
from itertools import pairwise

# A letter's part in the order: Right-to-left, Left-to-right, a Digit, a Separator of digits, a Unit
# beside them, or a Mark on the letter before. Any other follows its neighbours.
_ROLES = {"R": "R", "AL": "R", "L": "L", "EN": "D", "AN": "D"}
_ROLES |= {"CS": "S", "ES": "S", "ET": "U", "NSM": "M"}
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


def as_seen(text: str) -> str:
    """From left to right, with Arabic letters joined, and without what has no shape."""
    text = _joined(unicodedata.normalize("NFC", text))
    roles = "".join(_ROLES.get(unicodedata.bidirectional(letter), " ") for letter in text)
    for run in (r"([RL])M+", r"U*(D)(?:S?D)*U*"):
        roles = re.sub(run, lambda found: found[1] * len(found[0]), roles)
    # The first letter says which way the whole runs.
    backward = r".+" if re.match(r"[^L]*?R", roles) else r"R(?:[^L]*[RD])?"
    letters = list(text)
    for found in re.finditer(backward, roles):
        span = slice(*found.span())
        letters[span] = _turned(text[span], roles[span])
    return "".join(filter(_has_shape, letters))


def _turned(text: str, roles: str) -> str:
    """Right-to-left text, in which numbers and left-to-right phrases keep their order."""
    pieces = [
        text[slice(*found.span())].translate({} if found[1] else _MIRRORED)
        for found in re.finditer(r"(D*L(?:[^R]*[LD])?|D+)|.", roles)
    ]
    return "".join(reversed(pieces))


def _has_shape(letter: str) -> bool:
    """Blender draws a box for a direction mark, a joiner or a variation selector."""
    return unicodedata.category(letter) != "Cf" and not "\ufe00" <= letter <= "\ufe0f"


def _joined(text: str) -> str:
    def form(letter: str, position: str) -> str:
        if unicodedata.combining(letter):  # a vowel's forms take room, and would part the word
            return ""
        try:
            return unicodedata.lookup(f"{unicodedata.name(letter, '')} {position} FORM")
        except KeyError:
            return ""

    # Letters join across the vowel marks on them.
    bases = [index for index, letter in enumerate(text) if not unicodedata.combining(letter)]
    links = {
        a: b for a, b in pairwise(bases) if form(text[a], "INITIAL") and form(text[b], "FINAL")
    }
    linked, positions = set(links.values()), ("ISOLATED", "INITIAL", "FINAL", "MEDIAL")
    return "".join(
        form(letter, positions[2 * (index in linked) + (index in links)]) or letter
        for index, letter in enumerate(text)
    )
