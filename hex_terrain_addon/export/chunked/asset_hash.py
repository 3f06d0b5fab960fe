"""A hash of the content of materials, models and images. It ignores selection and file paths."""

import re
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path
from typing import Any, cast

import bpy
import numpy as np

# Bookkeeping, the state of the editors, and what follows from other properties.
_PASSED_OVER = re.compile(
    r"rna_type|original|library.*|override_library|asset_data|preview.*|use_(fake|extra)_user|tag"
    r"|is_runtime_data|select.*|active.*|.*_active.*|show_(?!render|viewport).*|hide_select"
    r"|bl_.*|dimensions|matrix_(world|local)|paint_.*|texture_paint_.*|all_objects|persistent_uid"
    r"|internal_links|texspace_(location|size)|is_active|grease_pencil|lineart"
)
_NODE_LAYOUT = {"location", "location_absolute", "width", "height", "hide", "label", "parent"}
_NOT_FOLLOWED = (bpy.types.Scene, bpy.types.Library, bpy.types.Text, bpy.types.Action)


def asset_hash(blocks: Iterable[Any]) -> str:
    """Of these blocks, and of all that they use."""
    walk = _Walk()
    for block in sorted(blocks, key=lambda each: (each.id_type, each.name)):
        walk.add(block)
    return walk.digest.hexdigest()


class _Walk:
    def __init__(self) -> None:
        self.digest = blake2b(digest_size=16)
        self._seen: dict[tuple[int, str], int] = {}

    def add(self, first: Any) -> None:
        waiting = [first]  # a chain of nodes can be longer than Python's stack
        while waiting:
            value = waiting.pop()
            if isinstance(value, bytes | np.ndarray):
                self.digest.update(cast(bytes, value))
            elif isinstance(value, bpy.types.bpy_struct):
                waiting += self._members(value)
            elif isinstance(value, set):
                waiting.append(sorted(value))
            elif hasattr(value, "to_dict"):  # custom properties
                waiting += value.items()
            elif hasattr(value, "__len__") and not isinstance(value, str):
                waiting += [*value, len(value)]
            else:
                self.digest.update(f"{value!r} ".encode(errors="replace"))

    def _members(self, struct: Any) -> list[Any]:
        identity = struct.as_pointer(), struct.bl_rna.identifier
        if identity in self._seen:
            return [self._seen[identity]]
        self._seen[identity] = len(self._seen)
        if isinstance(struct, _NOT_FOLLOWED):
            return []
        if isinstance(struct, bpy.types.Mesh):
            return _mesh(struct)
        if isinstance(struct, bpy.types.Image):
            return _image(struct)
        members = [
            getattr(struct, p.identifier, None)
            for p in struct.bl_rna.properties
            if (p.type in ("POINTER", "COLLECTION") or not p.is_readonly)
            and not p.is_runtime  # those of add-ons, which come and go
            and not getattr(p, "is_deprecated", False)  # they do nothing, and warn when read
            and not _PASSED_OVER.fullmatch(p.identifier)
            and not (isinstance(struct, bpy.types.Node) and p.identifier in _NODE_LAYOUT)
        ]
        if isinstance(struct, bpy.types.NodesModifier) and bpy.app.version < (5, 2):
            members += struct.items()  # its inputs
        if isinstance(struct, bpy.types.Object) and struct.type == "MESH" and struct.vertex_groups:
            mesh: Any = struct.data
            members.append([(g.group, g.weight) for v in mesh.vertices for g in v.groups])
        return [*members, struct.bl_rna.identifier]


def _mesh(mesh: Any) -> list[Any]:
    members = [mesh.materials[:], mesh.shape_keys, mesh.color_attributes.default_color_name]
    members += [_array(mesh.polygons, "loop_start"), _array(mesh.corner_normals, "vector")]
    members.append([layer.active_render for layer in mesh.uv_layers])
    for attribute in sorted(mesh.attributes, key=lambda each: each.name):
        is_content = attribute.name[0] != "." or attribute.name.startswith((".corner", ".edge"))
        if is_content and attribute.data_type != "STRING" and len(attribute.data):
            field = next(f for f in ("vector", "color", "value") if hasattr(attribute.data[0], f))
            members += [attribute.name, attribute.domain, _array(attribute.data, field)]
    return members


def _array(items: Any, field: str) -> Any:
    if not len(items):
        return None
    about = items[0].bl_rna.properties[field]
    kind = {"FLOAT": np.float32, "INT": np.int32, "BOOLEAN": np.bool_}[about.type]
    if kind is np.int32 and about.subtype == "UNSIGNED":
        kind = np.uint32  # or Blender would go a number at a time
    values = np.empty(len(items) * max(about.array_length, 1), kind)
    items.foreach_get(field, values)
    return values


def _image(image: Any) -> list[Any]:
    members = [image.name, image.colorspace_settings.name, image.alpha_mode]
    path = Path(bpy.path.abspath(image.filepath, library=image.library))
    if not image.is_dirty and image.packed_file:
        return [*members, image.packed_file.data]
    if not image.is_dirty and image.source == "FILE" and path.is_file():
        return [*members, path.read_bytes()]
    pixels = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    return [*members, tuple(image.size), pixels]
