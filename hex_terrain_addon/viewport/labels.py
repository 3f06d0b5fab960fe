"""A map's labels, written over the viewport."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import blf
import bpy
import numpy as np

from ..editing.entities.labels import Label, labels_of
from ..editing.entities.text_order import as_seen
from ..model.errors import HexTerrainError
from ..scene.live import active_map
from ..session import Slot, keep
from . import pointer

# By kind: the size in pixels, the colour, and how many sizes above its point it stands.
_STYLES = {
    "region": (20, (1, 0.94, 0.76, 1), -0.35),
    "place": (13, (1, 1, 1, 1), 0.9),
    "river": (12, (0.8, 0.93, 1, 1), -0.35),
}
_MOST_SHOWN = 300
_FONT = 0

# The entities that they were found among, and the labels, largest first.
_found: Slot[tuple[Any, list[Label]] | None] = keep(Slot(None))


def _labels(live: Any) -> list[Label]:
    hex_map = live.read()
    if _found.value is None or _found.value[0] is not hex_map.entities:
        labels = sorted(labels_of(hex_map), key=lambda label: -_STYLES[label.kind][0])
        _found.value = hex_map.entities, [replace(each, text=as_seen(each.text)) for each in labels]
    return _found.value[1]


def _draw() -> None:
    context: Any = bpy.context
    overlay = context.space_data.overlay
    live = active_map(context) if overlay.show_overlays and overlay.show_extras else None
    if live and live.is_readable and pointer.is_seen(context, live):
        with suppress(HexTerrainError):  # the panel says what is wrong
            if labels := _labels(live):
                _write(
                    context, labels, context.region_data.perspective_matrix @ live.root.matrix_world
                )


def _write(context: Any, labels: list[Label], to_view: Any) -> None:
    """One that would cover an earlier one waits until the artist zooms in."""
    seen = np.array([(*label.position, 1) for label in labels]) @ np.array(to_view).T
    in_view = np.flatnonzero((np.abs(seen[:, :2]) < seen[:, 3:]).all(axis=1))[:_MOST_SHOWN]
    region, taken = context.region, np.empty((0, 4))
    pixels = (seen[in_view, :2] / seen[in_view, 3:] + 1) / 2 * (region.width, region.height)
    blf.enable(_FONT, blf.SHADOW)
    blf.shadow(_FONT, 6, 0, 0, 0, 0.9)  # 6: an outline
    blf.shadow_offset(_FONT, 0, 0)
    for index, (x, y) in zip(in_view.tolist(), pixels.tolist(), strict=True):
        label = labels[index]
        size, color, rise = _STYLES[label.kind]
        size *= context.preferences.system.ui_scale * label.scale
        blf.size(_FONT, size)
        half, y = blf.dimensions(_FONT, label.text)[0] / 2, y + rise * size
        own = np.array([x - half, y, x + half, y + size])
        if not ((own[:2] < taken[:, 2:]) & (own[2:] > taken[:, :2])).all(axis=1).any():
            taken = np.vstack([taken, own])
            blf.color(_FONT, *color)
            blf.position(_FONT, round(x - half), round(y), 0)
            blf.draw(_FONT, label.text)
    blf.disable(_FONT, blf.SHADOW)


drawers = {"POST_PIXEL": _draw}
