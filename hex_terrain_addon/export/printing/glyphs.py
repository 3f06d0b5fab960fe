"""The outlines of text, from the fonts that come with Blender, which cover most scripts."""

from typing import Any

import bpy
import numpy as np

from ...editing.entities.text_order import as_seen
from .marks import Points

_ALONG = np.linspace(0, 1, 5, endpoint=False)[:, None, None]
_CAPITAL_HEIGHT = 0.68  # in sizes, as in Times


def outlines_of(texts: list[str]) -> list[tuple[list[Points], float]]:
    """For each text, its loops and its width, in sizes. It starts at x = 0, and y is up."""
    curve: Any = bpy.data.curves.new("Hex Lettering", "FONT")
    item = bpy.data.objects.new(curve.name, curve)
    try:
        scale = _CAPITAL_HEIGHT / _loops(item, "H")[0][:, 1].max()
        bar = _loops(item, "|")[0][:, 0].max()
        found = []
        for text in map(as_seen, texts):
            # Blender tells no widths, but a bar after the text moves by as much.
            width = np.concatenate(_loops(item, text + "|"))[:, 0].max() - bar
            found.append(([loop * scale for loop in _loops(item, text)], float(width * scale)))
        return found
    finally:
        bpy.data.batch_remove([item, curve])


def _loops(item: Any, text: str) -> list[Points]:
    item.data.body = text
    loops = []
    for spline in item.to_curve(bpy.context.evaluated_depsgraph_get()).splines:
        knots = np.array([(p.co, p.handle_right, p.handle_left) for p in spline.bezier_points])
        a, b = knots[:, 0, :2], knots[:, 1, :2]
        d, c = np.roll(a, -1, axis=0), np.roll(knots[:, 2, :2], -1, axis=0)
        t, u = _ALONG, 1 - _ALONG
        points = u**3 * a + 3 * u * u * t * b + 3 * u * t * t * c + t**3 * d
        loops.append(points.transpose(1, 0, 2).reshape(-1, 2))
    item.to_curve_clear()
    return loops
