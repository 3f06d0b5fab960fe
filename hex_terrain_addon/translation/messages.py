"""Translates finished texts, such as "there is no layer 'x'".

The layers that word them know nothing of Blender or of languages. So a text is matched against
the catalogues' templates ("there is no layer {0}"), and its values go into the translation.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import bpy

from .catalogues import CONTEXT, catalogues

PLACEHOLDER = re.compile(r"\{(\d+)\}")
_LONGEST_MATCHED = 1000  # in characters. Matching takes more than linear time
_JOINTS = (": ", "; ", ". ", ", ")  # between messages, or a place and its message
_SENTENCE = re.compile(r"(?:\b[a-z]+ ){3}[a-z]")
_FEW_WORDS = 3  # a template with fewer, like "{0} on {1}", would fit almost any sentence

Lookup = Callable[[str, str], Any]
_translations: Any = bpy.app.translations


def is_english() -> bool:
    return not _translations.locale or _translations.locale.startswith("en")


def label(text: str) -> str:
    """A text of the interface, in the user's language if there is a translation."""
    return text if is_english() else _translated(text, _translations.pgettext_iface)


def report(text: str) -> str:
    """As ``label``, for reports and status texts, which Blender's preferences switch apart."""
    return text if is_english() else _translated(text, _translations.pgettext_rpt)


def tooltip(text: str) -> str:
    return text if is_english() else _translated(text, _translations.pgettext_tip)


def dialog_texts(**texts: str) -> dict[str, Any]:
    """The keywords for one of Blender's dialogs, translated."""
    return {name: label(text) for name, text in texts.items()} | {"translate": False}


def _translated(text: str, look_up: Lookup) -> str:
    if (found := look_up(text, CONTEXT)) != text or len(text) > _LONGEST_MATCHED:
        return found
    if text.endswith("..."):  # a button that opens a dialog
        return f"{_translated(text[:-3], look_up)}..."
    for template, values in _matches(text):
        if (found := look_up(template, CONTEXT)) == template:
            continue
        filled = [_value(value, look_up) for value in values]
        is_vague = len(re.findall("[A-Za-z]+", template)) < _FEW_WORDS
        if not (is_vague and any(map(_SENTENCE.search, filled))):
            return _filled(found, filled)
    for joint in _JOINTS:
        if joint in text:
            first, rest = text.split(joint, 1)
            rest = _value(rest, look_up) if joint == ", " else _translated(rest, look_up)
            return f"{_value(first, look_up)}{joint}{rest}"
    return text


def _value(text: str, look_up: Lookup) -> str:
    """A value may be a message itself. One capitalised word is taken for the user's own name."""
    return text if text[:1].isupper() and " " not in text else _translated(text, look_up)


def _filled(template: str, values: list[str]) -> str:
    by_number = {str(number): value for number, value in enumerate(values)}
    return PLACEHOLDER.sub(lambda place: by_number.get(place[1], place[0]), template)


@lru_cache(maxsize=1024)
def _matches(text: str) -> list[tuple[str, tuple[str, ...]]]:
    """The templates that a text fits, the wordiest first, each with the values."""
    found = []
    for template, parts in _templates():
        if all(part in text for part in parts):
            # A value at the very start must not swallow the place that precedes the message.
            start = re.escape(parts[0]) + "(.*?)" if parts[0] else "((?:(?!: ).)+?)"
            pattern = start + "(.*?)".join(map(re.escape, parts[1:]))
            if match := re.fullmatch(pattern, text, re.DOTALL):
                found.append((template, match.groups()))
    return found


@cache
def _templates() -> list[tuple[str, list[str]]]:
    known = {english for messages in catalogues().values() for english in messages}
    split = [(text, PLACEHOLDER.split(text)[::2]) for text in sorted(known) if "{0}" in text]
    return sorted(split, key=lambda pair: -sum(map(len, pair[1])))
