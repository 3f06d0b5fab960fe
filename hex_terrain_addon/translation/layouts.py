"""A layout that translates the texts that it is given.

Blender's would look them up among its own words, unless every call named our context.
"""

from typing import Any

import bpy

from .messages import is_english, label


def translating(layout: Any) -> Any:
    """Our own panels, menus, lists and operators get this unasked. Other drawing code calls it."""
    if isinstance(layout, tuple):  # the header and the body of a panel
        return tuple(map(translating, layout))
    is_plain = isinstance(layout, bpy.types.UILayout)
    return _TranslatingLayout(layout) if is_plain and not is_english() else layout


class _TranslatingLayout:
    def __init__(self, layout: Any) -> None:
        vars(self)["_layout"] = layout

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._layout, name, value)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._layout, name)
        if not callable(member):
            return member

        def call(*arguments: Any, **options: Any) -> Any:
            texts = [key for key in ("text", "heading", "placeholder") if options.get(key)]
            if texts and options.get("translate", True):
                options |= {key: label(options[key]) for key in texts} | {"translate": False}
            return translating(member(*arguments, **options))

        return call
