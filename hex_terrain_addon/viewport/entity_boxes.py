"""Draws each entity's box or polygon over the viewport, in the colour of its type."""

import colorsys
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ..model.entities.catalog import Catalog
from ..model.entities.entity import Entity, axes
from ..model.errors import HexTerrainError
from ..scene.entities.roster import Roster, all_rosters
from ..scene.storage.stored_map import Store
from ..session import keep
from .drawing import Drawing, through
from .figures import Figure

_CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))
_EDGES = _CORNERS[[(a, b) for a, b in combinations(range(8), 2) if a ^ b in (1, 2, 4)]]
# An arrow on the lid points along the entity's own -Y, which is the front of a Blender model.
_ARROW = np.array([[(side, 0.1, 0.5), (0, -0.3, 0.5)] for side in (-0.25, 0.25)])
_LINES = np.concatenate([_EDGES, _ARROW])
_HUES = (0.42, 0.14, 0.57, 0.98, 0.78, 0.07)
_UNKNOWN = (1.0, 1.0, 1.0)


@dataclass
class _Shown:
    key: tuple
    lines: dict[int, tuple[Entity, NDArray]]  # by id
    in_sight: Drawing
    behind: Drawing


_shown: dict[int, _Shown] = keep({})  # by the root's session_uid


def lines_of(entity: Entity) -> NDArray[np.float64]:
    """(N, 2, 3): segments in map space."""
    if not entity.polygon:
        return (_LINES * entity.size) @ axes(entity).T + entity.position
    sides = list(zip(entity.polygon, entity.polygon[1:] + entity.polygon[:1], strict=True))
    both_ways = set(sides)  # a slit to a hole or an island is walked there and back
    flat = np.reshape([side for side in sides if side[::-1] not in both_ways], (-1, 2, 2))
    return np.pad(flat, ((0, 0), (0, 0), (0, 1)), constant_values=entity.position[2])


def _color_of(type_name: str, catalog: Catalog) -> tuple[float, float, float]:
    if (kind := catalog.find(type_name)) is None:
        return _UNKNOWN
    place = [other.name for other in catalog.types].index(kind.name)
    return colorsys.hsv_to_rgb(_HUES[place] if place < len(_HUES) else place * 0.618 % 1, 0.85, 1)


def _updated(old: _Shown | None, entities: list[Entity], catalog: Catalog) -> _Shown:
    if old and old.key == (entities, catalog):
        return old
    lines, by_type = {}, {}  # type: ignore[var-annotated]
    for entity in entities:
        kept = old.lines.get(entity.id) if old else None
        lines[entity.id] = kept if kept and kept[0] is entity else (entity, lines_of(entity))
        by_type.setdefault(entity.type, []).append(lines[entity.id][1])
    groups = [(np.concatenate(found), _color_of(name, catalog)) for name, found in by_type.items()]
    in_sight = Drawing(Figure(points, (*color, 1), 2) for points, color in groups)
    behind = Drawing(Figure(points, (*color, 0.25)) for points, color in groups)
    return _Shown((entities, catalog), lines, in_sight, behind)


def _draw_map(context: Any, root: Any, store: Store) -> None:
    layer, space, view = context.view_layer, context.space_data, context.region_data
    pairs = Roster.of(root, store).pairs()
    seen = [entity for item, entity in pairs if item.visible_get(view_layer=layer, viewport=space)]
    if not seen:
        return
    shown = _updated(_shown.get(root.session_uid), seen, store.read().catalog)
    _shown[root.session_uid] = shown
    for drawing, depth_test in ((shown.behind, False), (shown.in_sight, True)):
        with through(view.window_matrix, view.view_matrix @ root.matrix_world, depth_test):
            drawing.draw()


def _draw() -> None:
    context: Any = bpy.context
    overlay = context.space_data.overlay
    if not overlay.show_overlays or not overlay.show_extras:
        return
    roots = [root for roster in all_rosters() if (root := roster.root.find())]
    for gone in _shown.keys() - {root.session_uid for root in roots}:
        del _shown[gone]
    for root in roots:
        if store := Store.of(root):
            with suppress(HexTerrainError):  # the panel says what is wrong
                _draw_map(context, root, store)


drawers = {"POST_VIEW": _draw}
