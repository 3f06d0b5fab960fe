"""Takes back Apply Transform on a map, whose cells can only lie in the space of its root.

Blender moves an applied transform into the chunks or their meshes. Each would lose it when it is
next filled, and so tear away from its neighbours.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from mathutils import Matrix

from ...model.entities.entity import Entity
from ...model.notices import warn
from ..chunk_filling import forget_stamps
from ..chunks.objects import ORIGIN, is_chunk
from ..display import forget_display
from ..entities.outlines import SHAPED_TYPES
from ..entities.records import has_outline, place, to_map
from ..entities.roster import Roster
from ..live import LiveMap

_BASIS = "hex_terrain_basis"  # on the root: its transform when last seen


def keep_in_place(live: LiveMap, suspects: Iterable[Any]) -> None:
    """Put a map right if one of ``suspects`` is a chunk of it, and is out of its place."""
    root: Any = live.root
    has_moved = list(root.get(_BASIS, ())) != _flat_basis(root)
    if has_moved:  # the depsgraph does not report the chunks that are disabled in viewports
        suspects = root.children
    if any(item.parent == root and is_displaced(item) for item in suspects):
        _take_back(live)
    if has_moved:
        root[_BASIS] = _flat_basis(root)


def _flat_basis(root: Any) -> list[float]:
    return [value for row in root.matrix_basis for value in row]


def _take_back(live: LiveMap) -> None:
    root: Any = live.root
    children = root.children
    chunks = [child for child in children if _is_placed(child)]
    # A chunk at the very origin stays as it is, if its mesh takes the transform.
    if _BASIS in root and all(is_displaced(chunk) for chunk in chunks if any(chunk[ORIGIN])):
        _move_root_back(root, [c for c in children if not _is_placed(c)])
        _move_entities_back(root)
    for chunk in chunks:
        chunk.matrix_parent_inverse.identity()
        chunk.delta_location = chunk.delta_rotation_euler = (0, 0, 0)
        chunk.delta_rotation_quaternion, chunk.delta_scale = (1, 0, 0, 0), (1, 1, 1)
        chunk.matrix_basis = Matrix.Translation(chunk[ORIGIN])
        forget_stamps(chunk)
    forget_display(root)
    live.resync()
    warn(
        f"the transform of {root.name} cannot be applied, nor its chunks moved. "
        "To resize the map for good, change Cell Size and Step"
    )


def _move_root_back(root: Any, others: list[Any]) -> None:
    basis = Matrix([root[_BASIS][start : start + 4] for start in range(0, 16, 4)])
    difference = basis.inverted_safe() @ root.matrix_basis
    root.matrix_basis = basis
    for child in others:
        child.matrix_parent_inverse = difference @ child.matrix_parent_inverse


def _move_entities_back(root: Any) -> None:
    """Blender sends each to its parent's origin, and has its shape and children make up for it."""
    roster, children = Roster.last_seen(root), defaultdict(list)
    family = root.children_recursive  # parents first
    for item in family:  # ``item.children`` would search every object each time
        children[item.parent].append(item)
    for item in family:
        if entity := roster.entity_of(item):
            _move_entity_back(item, root, entity, children[item])


def _move_entity_back(item: Any, root: Any, entity: Entity, children: list[Any]) -> None:
    has_shape = item.type in SHAPED_TYPES
    if has_shape and (item.data.users > 1 or not has_outline(item, root, entity)):
        return  # nothing was applied to it
    applied, parent = to_map(item, root), item.parent
    place(item, root, entity)
    if item.parent != parent:  # turning or scaling it has hung it on the root
        item.parent, item.matrix_parent_inverse = parent, to_map(parent, root).inverted_safe()
    difference = to_map(item, root).inverted_safe() @ applied
    if np.allclose(np.array(difference), np.eye(4), atol=1e-5):
        return
    if has_shape:
        item.data.transform(difference, shape_keys=True)
    for child in children:
        child.matrix_parent_inverse = difference @ child.matrix_parent_inverse


def _is_placed(item: Any) -> bool:
    return is_chunk(item) and ORIGIN in item and item.type == "MESH" and not item.library


def is_displaced(item: Any) -> bool:
    """Whether it is a chunk, and is not where it was put."""
    if not _is_placed(item):
        return False
    return item.matrix_parent_inverse @ item.matrix_basis != Matrix.Translation(item[ORIGIN])
