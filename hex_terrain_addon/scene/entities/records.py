"""One entity as one object: its transform is the object's, and the rest is a record on it."""

import json
import re
import zlib
from dataclasses import replace
from math import degrees, radians
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

from ...formats.document.entities import entity_to_plain
from ...model.entities.entity import MAX_LENGTH, Entity
from ...model.errors import HexTerrainError
from ..file_loading import is_loading
from .outlines import SHAPED_TYPES, outline_of

RECORD = "hex_terrain_entity"  # JSON, which has room for any name and outlasts the add-on
HOME = "hex_terrain_entity_of"  # the store's id, by which a recovered map knows its entities
_SHOWN_AT = "hex_terrain_shown_at"  # where constraints last put it, as a matrix in map space
_TRANSFORM = ("position", "rotation", "scale")
_NUMBER = re.compile(r"\.\d+$")  # what Blender adds to a name that is taken
_LABEL_BYTES = 54  # leaves room for that number
_IDENTITY = Matrix.Identity(4)


def is_entity(item: Any) -> bool:
    return item is not None and RECORD in item


def record_of(item: Any) -> dict[str, Any]:
    """``entity`` holds its values, ``label`` the object's name when they were written, and
    ``made`` whether the object is only there to be this entity."""
    try:
        record = json.loads(item[RECORD])
        return {**record, "entity": dict(record["entity"]), "label": str(record["label"])}
    except (KeyError, TypeError, ValueError):
        raise HexTerrainError(f"the entity {item.name} is damaged: delete it") from None


def read_entity(item: Any, root: Any) -> Entity:
    record = record_of(item)
    values = record["entity"] | dict(zip(_TRANSFORM, pose_of(item, root), strict=True))
    if _NUMBER.sub("", item.name) != _NUMBER.sub("", record["label"]):
        values["name"] = "".join(filter(str.isprintable, item.name))[:200]  # renamed by the artist
    if item.type in SHAPED_TYPES:
        outline = _outline(item, root)
        if zlib.crc32(outline.tobytes()) != record.get("outline"):
            values["polygon"] = outline.tolist()
    try:
        return Entity(**values)
    except (HexTerrainError, TypeError) as error:
        raise HexTerrainError(f"the entity {item.name} is damaged: {error}") from None


def write_record(
    item: Any, root: Any, entity: Entity, made: bool | None = None, follow_outline: bool = False
) -> None:
    """Note all of an entity but its transform, on an object that is in its place already."""
    values = {k: v for k, v in entity_to_plain(entity).items() if k not in _TRANSFORM}
    made = record_of(item).get("made") if made is None else made
    record = {"entity": values, "label": item.name, "made": made}
    if item.type in SHAPED_TYPES and not follow_outline:
        # While the outline stays as it is now, the polygon is read back to the last digit.
        record["outline"] = zlib.crc32(_outline(item, root).tobytes())
    item[RECORD] = json.dumps(record)
    if item.type == "EMPTY" and made:
        item.empty_display_size = _handle_size(entity)


def label_for(entity: Entity) -> str:
    return (entity.name or entity.type).encode()[:_LABEL_BYTES].decode(errors="ignore")


def new_object(root: Any, entity: Entity) -> Any:
    """An Empty, or a curve for an entity with a polygon."""
    label = label_for(entity)
    item: Any = bpy.data.objects.new(label, _new_curve(label) if entity.polygon else None)
    item.empty_display_type = "SPHERE"
    item.show_in_front = bool(entity.polygon)
    item.parent = root
    place(item, root, entity)
    if entity.polygon:
        to_local: Any = to_map(item, root).inverted_safe()
        spline = item.data.splines.new("POLY")
        spline.use_cyclic_u = True
        spline.points.add(len(entity.polygon) - 1)
        for point, (x, y) in zip(spline.points, entity.polygon, strict=True):
            point.co = (*(to_local @ Vector((x, y, entity.position[2]))), 1)
    write_record(item, root, entity, made=True)
    return item


def has_outline(item: Any, root: Any, entity: Entity) -> bool:
    """Whether an object covers the entity's polygon, near enough."""
    if item.type not in SHAPED_TYPES:
        return not entity.polygon
    now, wanted = np.reshape(read_entity(item, root).polygon, (-1, 2)), np.array(entity.polygon)
    if not len(now) or not len(wanted):
        return len(now) == len(wanted)
    gaps = np.abs(now[:, None] - wanted).max(axis=2)
    return max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 2e-3 + 1e-6 * np.abs(now).max()


def pose_of(item: Any, root: Any) -> tuple:
    """Position, rotation and scale in map space. They are exact for a plain child of the root."""
    if is_plain(item, root):
        position, angles, scale = item.location, item.rotation_euler, item.scale
    else:
        position, turn, scale = shown_in_map(item, root).decompose()
        angles = turn.to_euler("XYZ")
    parts = position, map(degrees, angles), scale
    return tuple(tuple(n if abs(n) <= MAX_LENGTH else 0.0 for n in part) for part in parts)


def place(item: Any, root: Any, entity: Entity) -> None:
    """Give an object the entity's transform, and keep its parent if it only has to move."""
    if not is_plain(item, root):
        now = replace(entity, **dict(zip(_TRANSFORM, pose_of(item, root), strict=True)))
        if (now.rotation, now.scale) == (entity.rotation, entity.scale):
            if now.position != entity.position:
                move(item, root, entity.position)
            return
        item.parent, item.rotation_mode, item.matrix_parent_inverse = root, "XYZ", _IDENTITY
        item.delta_location = item.delta_rotation_euler = (0, 0, 0)
        item.delta_scale = (1, 1, 1)
    item.location, item.scale = entity.position, entity.scale
    item.rotation_euler = [radians(angle) for angle in entity.rotation]


def move(item: Any, root: Any, position: Any) -> None:
    """Put an object at a point of map space."""
    to_parent = (to_map(item.parent, root) @ item.matrix_parent_inverse).inverted_safe()
    if is_constrained(item, root):  # by the distance alone, as far as its constraints allow
        shift = Vector(position) - shown_in_map(item, root).translation
        item.location += to_parent.to_3x3() @ shift
        bpy.context.view_layer.update()  # type: ignore[union-attr]
    else:
        item.location = to_parent @ Vector(position) - item.delta_location


def is_constrained(item: Any, root: Any) -> bool:
    """Whether only the depsgraph can place it: by a constraint, or on a bone or a vertex."""
    while item is not None and item != root:
        if item.parent_type != "OBJECT" or any(each.enabled for each in item.constraints):
            return True
        item = item.parent
    return False


def shown_in_map(item: Any, root: Any) -> Matrix:
    """``to_map`` with constraints. If Blender does not evaluate it now, as it was last seen."""
    if is_constrained(item, root):
        if _is_evaluated(item):
            return root.matrix_world.inverted_safe() @ item.matrix_world
        if _SHOWN_AT in item:
            return Matrix(np.reshape(item[_SHOWN_AT], (4, 4)).tolist())
    return to_map(item, root)


def note_where_shown(item: Any, root: Any) -> None:
    """For when it is hidden, and for readers of the saved file, which run no constraints."""
    if is_constrained(item, root):
        item[_SHOWN_AT] = np.array(shown_in_map(item, root)).ravel().tolist()
    else:
        item.pop(_SHOWN_AT, None)


def _is_evaluated(item: Any) -> bool:
    return not item.library and not is_loading() and item.visible_get()


def to_map(item: Any, root: Any) -> Matrix:
    """Needs no depsgraph update, unlike ``matrix_world``, and never involves the root's own."""
    matrix = _IDENTITY
    while item is not None and item != root:
        matrix = item.matrix_parent_inverse @ item.matrix_basis @ matrix
        item = item.parent
    return matrix


def is_plain(item: Any, root: Any) -> bool:
    """Whether the object's own location, rotation and scale are those in map space."""
    return (
        item.parent == root
        and not is_constrained(item, root)
        and item.rotation_mode == "XYZ"
        and item.matrix_parent_inverse == _IDENTITY
        and not any((*item.delta_location, *item.delta_rotation_euler))
        and item.delta_scale[:] == (1, 1, 1)
    )


def _outline(item: Any, root: Any) -> Any:
    outline = outline_of(item, shown_in_map(item, root)).round(4) + 0.0
    return outline if (np.abs(outline) <= MAX_LENGTH).all() else outline[:0]


def _new_curve(name: str) -> Any:
    curve: Any = bpy.data.curves.new(name, "CURVE")
    curve.dimensions = "3D"
    return curve


def _handle_size(entity: Entity) -> float:
    """Of the sphere that the artist clicks. An Empty cannot show a box with unequal sides."""
    return min(max(max(entity.size) / 5, 0.05), 0.4 * max(min(entity.size), 0.5))
