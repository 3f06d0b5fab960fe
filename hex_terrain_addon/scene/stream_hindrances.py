"""Why a streamed map cannot follow its viewer, for its panel and for renders."""

from typing import Any

from .chunks.objects import POOLED
from .live import LiveMap
from .streaming.view import PROPERTY


def hindrance(live: LiveMap) -> str:
    """Empty if it can, or if the map does not stream."""
    root: Any = live.root
    if not live.is_editable:
        is_streamed = any(POOLED.mark in child for child in root.children)
        return (
            "it is linked, so it shows only the chunks saved in its file; append it" * is_streamed
        )
    if live.stream is None:
        return ""
    if live.stream.lacks_objects:
        return "some of its chunk objects cannot be refilled; rebuild it"
    view = getattr(root, PROPERTY)
    if view.viewer == "OBJECT" and view.object and view.object.hide_render:
        return f"its viewer {view.object.name} is disabled in renders, so it does not move in them"
    return ""
