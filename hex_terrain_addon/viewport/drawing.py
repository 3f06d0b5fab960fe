"""Figures on the GPU."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import blf
import bpy
import gpu as _gpu
import numpy as np
from gpu_extras.batch import batch_for_shader
from mathutils import Matrix

from ..translation.messages import label
from .figures import Figure

gpu: Any = _gpu  # its published types have several functions return None


class Drawing:
    """Figures that are uploaded once, and drawn any number of times."""

    def __init__(self, figures: Iterable[Figure]) -> None:
        self._batches = [_uploaded(figure) for figure in figures if len(figure.points)]

    def draw(self) -> None:
        scale = _ui_scale()
        for shader, batch, width in self._batches:
            shader.bind()
            if width:
                shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
                shader.uniform_float("lineWidth", width * scale)
            batch.draw(shader)


@contextmanager
def through(projection: Matrix, view: Matrix, depth_test: bool = False) -> Iterator[None]:
    """Draw with these matrices, and put the GPU's state back afterwards."""
    with gpu.matrix.push_pop(), gpu.matrix.push_pop_projection():
        gpu.matrix.load_projection_matrix(projection)
        gpu.matrix.load_matrix(view)
        gpu.state.blend_set("ALPHA")
        gpu.state.depth_test_set("LESS_EQUAL" if depth_test else "NONE")
        try:
            yield
        finally:
            gpu.state.depth_test_set("NONE")
            gpu.state.blend_set("NONE")


def draw_label(lines: list[str], x: float, y: float) -> None:
    """Text that can be read on any ground, with its bottom left corner at a pixel."""
    scale, font, lines = _ui_scale(), 0, list(map(label, lines))
    blf.size(font, 11 * scale)
    spacing, margin = 15 * scale, 5 * scale
    right = x + max(blf.dimensions(font, line)[0] for line in lines) + 2 * margin
    top = y + len(lines) * spacing + margin
    a, b, c, d = (x, y, 0), (right, y, 0), (right, top, 0), (x, top, 0)
    gpu.state.blend_set("ALPHA")
    Drawing([Figure(np.array([(a, b, c), (a, c, d)]), (0.08, 0.08, 0.08, 0.72))]).draw()
    gpu.state.blend_set("NONE")
    blf.color(font, 1, 1, 1, 1)
    for row, line in enumerate(lines, 1):
        blf.position(font, round(x + margin), round(top - row * spacing + scale), 0)
        blf.draw(font, line)


def _ui_scale() -> float:
    preferences: Any = bpy.context.preferences
    return preferences.system.ui_scale


def _uploaded(figure: Figure) -> tuple[Any, Any, float]:
    count, corners, _ = figure.points.shape
    colors = np.broadcast_to(np.array(figure.color, np.float32), (count, 4)).repeat(corners, axis=0)
    positions = np.ascontiguousarray(figure.points.reshape(-1, 3), np.float32)
    content: Any = {"pos": positions, "color": colors}
    if corners == 2:
        shader = gpu.shader.from_builtin("POLYLINE_SMOOTH_COLOR")
        return shader, batch_for_shader(shader, "LINES", content), figure.width
    shader = gpu.shader.from_builtin("SMOOTH_COLOR")
    return shader, batch_for_shader(shader, "TRIS", content), 0
