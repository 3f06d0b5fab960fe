"""The translations in ``locale/``: one JSON file a language, named as Blender names it."""

import json
from functools import cache
from pathlib import Path

import bpy

from ..package import FOLDER, PACKAGE

CONTEXT = "Hex Terrain"
LOCALE = FOLDER / "locale"


def read(path: Path) -> dict[str, str]:
    """Translations by their English. An empty one is still to be written."""
    messages = json.loads(path.read_text(encoding="utf-8"))["messages"]
    return {english: text for english, text in messages.items() if text}


@cache
def catalogues() -> dict[str, dict[str, str]]:
    return {path.stem: read(path) for path in sorted(LOCALE.glob("*.json"))}


def _by_context(messages: dict[str, str]) -> dict[tuple[str, str], str]:
    found = {(CONTEXT, english): text for english, text in messages.items()}
    # Tooltips and the names of tools take no context of ours. Other add-ons share these two,
    # so single words stay out of them.
    phrases = {english: text for english, text in messages.items() if " " in english}
    for shared in ("*", "Operator"):
        found |= {(shared, english): text for english, text in phrases.items()}
    return found


def register() -> None:
    tables = {language: _by_context(messages) for language, messages in catalogues().items()}
    bpy.app.translations.register(PACKAGE, tables)  # type: ignore[arg-type]


def unregister() -> None:
    bpy.app.translations.unregister(PACKAGE)
