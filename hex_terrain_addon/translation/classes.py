"""Prepares a class for translation, just before it is registered."""

import functools
from typing import Any

import bpy

from .catalogues import CONTEXT
from .layouts import translating
from .messages import tooltip

_LABELLED = (bpy.types.Operator, bpy.types.Panel, bpy.types.Menu)


def make_translatable(cls: Any) -> None:
    if not _is_new(cls):
        return
    for base in cls.__mro__:
        for declared in vars(base).get("__annotations__", {}).values():
            if isinstance(declared, bpy.props._PropertyDeferred):  # type: ignore[attr-defined]
                in_our_context(declared)
    if issubclass(cls, _LABELLED):
        cls.bl_translation_context = CONTEXT  # type: ignore[union-attr]
        if hasattr(cls, "draw"):
            _translate_layout(cls)
    if issubclass(cls, bpy.types.UIList):
        _translate_rows(cls)
    if issubclass(cls, bpy.types.Operator) and hasattr(cls, "description"):
        _translate_description(cls)


def translatable_tool(tool: Any) -> Any:
    if _is_new(tool):
        draw = tool.draw_settings
        tool.draw_settings = staticmethod(
            lambda context, layout, active: draw(context, translating(layout), active)
        )
    return tool


def in_our_context(declared: Any) -> Any:
    """For a property that is added to a class after that is registered."""
    declared.keywords["translation_context"] = CONTEXT
    return declared


def _is_new(cls: Any) -> bool:
    """False if the add-on was enabled before, and the class is prepared already."""
    is_new, cls._is_translatable = "_is_translatable" not in vars(cls), True
    return is_new


def _translate_layout(cls: Any) -> None:
    inherited = cls.__getattribute__

    # Blender looks at its own properties first, so a property named layout would go unseen.
    def get(self: Any, name: str) -> Any:
        value = inherited(self, name)
        return translating(value) if name == "layout" else value

    cls.__getattribute__ = get


def _translate_rows(cls: Any) -> None:
    draw = cls.draw_item
    count = draw.__code__.co_argcount - 3

    # Blender counts a method's arguments, and this is the most that it passes.
    @functools.wraps(draw)
    def draw_item(
        self: Any,
        context: Any,
        layout: Any,
        data: Any,
        item: Any,
        icon: int,
        owner: Any,
        active: str,
        index: int,
        flags: int,
    ) -> None:
        rest = data, item, icon, owner, active, index, flags
        draw(self, context, translating(layout), *rest[:count])

    cls.draw_item = draw_item


def _translate_description(cls: Any) -> None:
    describe = cls.description.__func__

    def description(cls: Any, context: Any, properties: Any) -> str:
        return tooltip(describe(cls, context, properties) or "")

    cls.description = classmethod(description)
