"""A submesh is the triangles of one material, as arrays. Converts them to and from Blender."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ...meshing.core.parts import Part
from ...scene.chunks.meshes import UV_MAP, fill_mesh
from ...scene.chunks.part_materials import COLOR_ATTRIBUTE, SOLID_COLOR_ATTRIBUTE


@dataclass(frozen=True)
class Submesh:
    part: Part  # its own ``uvs`` are not used
    material: Any
    uvs: Mapping[str, NDArray[np.float32]] = field(default_factory=dict)  # (T, 3, 2), in order
    has_colors: bool = True

    @classmethod
    def of(cls, part: Part, material: Any) -> "Submesh":
        uvs = {} if part.uvs is None else {UV_MAP: part.uvs.take(part.triangles, axis=0)}
        return cls(replace(part, uvs=None), material, uvs)

    def __len__(self) -> int:
        return len(self.part.triangles)

    def with_part(self, **changes: Any) -> "Submesh":
        return replace(self, part=replace(self.part, **changes))

    def only(self, chosen: NDArray | slice) -> "Submesh":
        """Some of the triangles, and only their vertices."""
        corners, is_used = self.part.triangles[chosen], np.zeros(len(self.part.positions), bool)
        is_used[corners] = True
        used, triangles = np.flatnonzero(is_used), (is_used.cumsum() - 1).take(corners)
        uvs = {name: corners[chosen] for name, corners in self.uvs.items()}
        return replace(self, part=_picked(self.part, used, triangles), uvs=uvs)

    def turned(self, turn: NDArray, scale: float) -> "Submesh":
        """In other axes and units. ``turn`` only exchanges axes, so seams stay exact."""
        normals, matrix = self.part.normals, turn.T.astype(np.float32)
        return self.with_part(
            positions=self.part.positions @ matrix * np.float32(scale) + np.float32(0),
            normals=None if normals is None else normals @ matrix,
        )


def fill_with(mesh: Any, submeshes: Sequence[Submesh]) -> None:
    """Give an empty mesh a material slot for each submesh. UV sets are joined by their order."""
    for submesh in submeshes:
        mesh.materials.append(submesh.material)
    colored = any(submesh.has_colors for submesh in submeshes)
    parts = [
        s.part if s.has_colors else replace(s.part, colors=np.ones_like(s.part.colors))
        for s in submeshes
    ]
    fill_mesh(mesh, {str(slot): part for slot, part in enumerate(parts)})
    if not colored:
        mesh.attributes.remove(mesh.attributes[COLOR_ATTRIBUTE])
    for number, name in enumerate(max(submeshes, key=lambda s: len(s.uvs)).uvs):
        sets = [
            list(s.uvs.values())[number] if number < len(s.uvs) else np.zeros((len(s), 3, 2), "f4")
            for s in submeshes
        ]
        layer = mesh.attributes.new(name, "FLOAT2", "CORNER")
        layer.data.foreach_set("vector", (np.concatenate(sets) if sets[1:] else sets[0]).ravel())
    if mesh.uv_layers:
        mesh.uv_layers.active_index = 0
        mesh.uv_layers[0].active_render = True


def submeshes_of(mesh: Any) -> list[Submesh]:
    """Any mesh's triangles, by material."""
    mesh.calc_loop_triangles()
    corners = read(mesh.loop_triangles, "loops", 3, np.uint32).view(np.int32)
    if not len(corners):
        return []
    vertices = read(mesh.attributes[".corner_vert"].data, "value", 1, np.int32)[:, 0]
    is_smooth = mesh.has_custom_normals or not _of_faces(mesh, "sharp_face", bool).all()
    normals: Any
    normals = read(mesh.corner_normals, "vector", 3) if is_smooth else np.zeros((len(vertices), 0))
    colors = _corner_colors(mesh, vertices)
    # Corners that differ in colour or normal become vertices of their own.
    traits = np.column_stack([vertices, colors, normals.round(4)]) + 0.0
    _, first, merged = np.unique(traits, axis=0, return_index=True, return_inverse=True)
    whole = _picked(
        Part(
            read(mesh.attributes["position"].data, "vector", 3)[vertices],
            corners,
            colors,
            attributes={name: values[vertices] for name, values in _attributes(mesh).items()},
            normals=normals if is_smooth else None,
        ),
        first,
        merged.ravel()[corners],
    )
    layers = sorted(mesh.uv_layers, key=lambda layer: not layer.active_render)
    uvs = {layer.name: read(layer.uv, "vector", 2)[corners] for layer in layers}
    materials = [material and material.original for material in mesh.materials] or [None]
    slots = _of_faces(mesh, "material_index", np.int32)
    faces = read(mesh.loop_triangle_polygons, "value", 1, np.int32)[:, 0]
    slots = slots[faces].clip(0, len(materials) - 1)
    return [
        Submesh(whole, materials[slot], uvs).only(slots == slot)
        for slot in np.unique(slots).tolist()
    ]


def evaluated_submeshes(item: Any, scene: Any) -> list[Submesh]:
    """What an object's modifiers make of it, with whatever they instance made real."""
    view_layer = scene.view_layers[0]
    view_layer.update()
    to_own = np.linalg.inv(item.matrix_world)
    found, shapes = [], {}
    for instance in view_layer.depsgraph.object_instances:
        shown = instance.object
        owner = instance.parent if instance.is_instance else shown
        if owner.original == item and shown.type == "MESH":
            if (key := shown.data.as_pointer()) not in shapes:
                mesh = shown.data
                if "position" not in mesh.attributes or not mesh.attributes["position"].data:
                    mesh = bpy.data.meshes.new_from_object(shown)  # Edit Mode hides attributes
                shapes[key] = submeshes_of(mesh)
            matrix = to_own @ np.array(instance.matrix_world)
            found += [_moved(s, matrix) if instance.is_instance else s for s in shapes[key]]
    return found


def _moved(submesh: Submesh, matrix: NDArray) -> Submesh:
    part, axes = submesh.part, matrix[:3, :3]
    normals = None if part.normals is None else part.normals @ np.linalg.pinv(axes)
    if normals is not None:
        normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    order = slice(None, None, -1 if np.linalg.det(axes) < 0 else 1)
    uvs = {name: corners[:, order] for name, corners in submesh.uvs.items()}
    return replace(submesh, uvs=uvs).with_part(
        positions=(part.positions @ axes.T + matrix[:3, 3]).astype(np.float32),
        triangles=part.triangles[:, order],
        normals=None if normals is None else normals.astype(np.float32),
    )


def object_of(submeshes: Sequence[Submesh], scene: Any, origin: Any = (0, 0, 0)) -> Any:
    """A temporary object, for baking or modifiers. ``discard`` it before the scene is exported."""
    mesh = bpy.data.meshes.new("Work")
    fill_with(mesh, submeshes)
    item = bpy.data.objects.new(mesh.name, mesh)
    item.location = origin
    scene.collection.objects.link(item)
    scene.view_layers[0].update()
    return item


def discard(item: Any) -> None:
    bpy.data.meshes.remove(item.data)


def read(items: Any, member: str, width: int, kind: Any = np.float32) -> NDArray:
    """Unless ``kind`` is the property's own, sign included, Blender goes a number at a time."""
    values = np.empty(len(items) * width, kind)
    items.foreach_get(member, values)
    return values.reshape(-1, width)


def _of_faces(mesh: Any, name: str, kind: Any) -> NDArray:
    """(F,): one of Blender's own attributes, which a mesh may lack if it is all zeros."""
    layer = mesh.attributes.get(name)
    return read(layer.data, "value", 1, kind)[:, 0] if layer else np.zeros(len(mesh.polygons), kind)


def _picked(part: Part, vertices: NDArray, triangles: NDArray) -> Part:
    return Part(
        part.positions.take(vertices, axis=0),
        triangles.reshape(-1, 3).astype(np.int32),
        part.colors.take(vertices, axis=0),
        attributes={name: own.take(vertices, axis=0) for name, own in part.attributes.items()},
        normals=None if part.normals is None else part.normals.take(vertices, axis=0),
    )


def _corner_colors(mesh: Any, vertices: NDArray) -> NDArray[np.float32]:
    layers = mesh.color_attributes
    layer = layers.get(layers.default_color_name) or next(iter(layers), None)
    if layer is not None and layer.name == SOLID_COLOR_ATTRIBUTE:
        layer = next((other for other in layers if other != layer), None)
    if layer is None:
        return np.ones((len(vertices), 4), np.float32)
    colors = read(layer.data, "color", 4)
    return colors[vertices] if layer.domain == "POINT" else colors


def _attributes(mesh: Any) -> dict[str, NDArray]:
    """Those of the vertices that a material might read."""
    found = {}
    for layer in mesh.attributes:
        if layer.domain != "POINT" or layer.name[0] == ".":
            continue
        if layer.data_type in ("FLOAT", "INT"):
            kind = np.int32 if layer.data_type == "INT" else np.float32
            found[layer.name] = read(layer.data, "value", 1, kind)[:, 0]
        elif layer.data_type in ("FLOAT2", "FLOAT_VECTOR"):
            found[layer.name] = read(layer.data, "vector", 2 if layer.data_type == "FLOAT2" else 3)
    return {name: found[name] for name in found if name not in ("position", "custom_normal")}
