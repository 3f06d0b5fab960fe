"""Imports a folder of models as a collection: one object a file, sharing materials and images."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.kits.kit import MAX_TILES, Kit
from ...model.notices import progress, warn
from .collections import kit_from

# Kits often come in several formats. A model is taken in the first of these that it has.
_IMPORTERS = {
    ".glb": ("import_scene", "gltf"),
    ".gltf": ("import_scene", "gltf"),
    ".fbx": ("import_scene", "fbx"),
    ".obj": ("wm", "obj_import"),
}
_KINDS = ("objects", "collections", "meshes", "materials", "images", "node_groups")
_KINDS += ("armatures", "actions", "cameras", "lights")  # type: ignore[assignment]
_MOST_ENTRIES = 50_000  # in the folder, so that choosing a whole drive is refused quickly
_COLUMNS, _SPACING = 8, 2.4  # of the layout, in tile sizes


@contextmanager
def importing_kit(context: Any, folder: Path, hex_map: HexMap, at: Any) -> Iterator[Kit]:
    """The folder's kit, laid out north of a map at ``at``. If the block fails, nothing stays."""
    paths, before = _models_in(folder), {block.session_uid for block in _blocks()}
    selected, active = list(context.selected_objects), context.view_layer.objects.active

    def new(blocks: Any) -> list[Any]:
        return [block for block in blocks if block.session_uid not in before]

    try:
        collection = _new_collection(context, folder.name or "Tiles")
        for path in progress(paths, "Importing tiles"):
            _import_model(context, path, collection)
        _share(new(bpy.data.images), _image_key)
        _share(new(bpy.data.materials), _material_key)
        while unused := [block for block in new(_blocks()) if not block.users]:
            bpy.data.batch_remove(unused)
        for image in new(bpy.data.images):
            if not image.packed_file and _image_key(image):
                image.pack()
        kit = kit_from(collection, hex_map)
        _lay_out(context, collection, kit, hex_map, at)
        yield kit
    except BaseException:
        bpy.data.batch_remove(new(_blocks()))
        raise
    finally:
        for item in {*context.selected_objects, *selected}:
            item.select_set(item in selected)
        context.view_layer.objects.active = active


def _models_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise HexTerrainError(f"{folder}: there is no such folder")
    entries = list(islice(folder.rglob("*"), _MOST_ENTRIES + 1))
    files = [p for p in entries if p.suffix.lower() in _IMPORTERS and not p.name.startswith(".")]
    paths: list[Path] = []
    for suffix in _IMPORTERS:
        taken = {path.stem for path in paths}
        paths += [p for p in files if p.suffix.lower() == suffix and p.stem not in taken]
    if len(entries) > _MOST_ENTRIES or len(paths) > MAX_TILES:
        raise HexTerrainError(f"{folder}: too many files; a kit has at most {MAX_TILES:,} models")
    if not paths:
        raise HexTerrainError(f"{folder}: it has no {', '.join(_IMPORTERS)} files")
    return sorted(paths)


def _import_model(context: Any, path: Path, collection: Any) -> None:
    kinds: Any = bpy.data.objects, bpy.data.collections
    before = {block.session_uid for blocks in kinds for block in blocks}
    group, name = _IMPORTERS[path.suffix.lower()]
    try:
        getattr(getattr(bpy.ops, group), name)(filepath=str(path))
        cause = "it has no mesh"
    except (RuntimeError, AttributeError) as error:  # the latter if the importer is turned off
        lines = [line for line in str(error).splitlines() if line and "Location:" not in line]
        cause = lines[-1].removeprefix("Error: ")
    context.view_layer.update()
    made = [block for blocks in kinds for block in blocks if block.session_uid not in before]
    parts = [item for item in made if getattr(item, "type", "") == "MESH" and item.data.polygons]
    joined = _joined(context, parts) if parts else None
    bpy.data.batch_remove(made)
    if joined is None:
        warn(f"{path} was left out: {cause}")
        return
    joined.name = joined.data.name = path.stem
    context.scene.collection.objects.unlink(joined)
    collection.objects.link(joined)


def _joined(context: Any, parts: list[Any]) -> Any:
    """One new object with the meshes of several, and no transform."""
    copies: list[Any] = []
    for part in parts:
        mesh = part.data.copy()
        mesh.transform(part.matrix_world)
        if part.matrix_world.is_negative:
            mesh.flip_normals()
        copies.append(bpy.data.objects.new("Tile", mesh))
        context.scene.collection.objects.link(copies[-1])
    if len(copies) > 1:
        with context.temp_override(active_object=copies[0], selected_editable_objects=copies):
            bpy.ops.object.join()
    mesh = copies[0].data
    vertices = np.empty((len(mesh.vertices), 3), np.float32)
    mesh.vertices.foreach_get("co", vertices.ravel())
    middle = (vertices.min(axis=0) + vertices.max(axis=0))[:2] / 2
    if (np.abs(middle) > 0.2 * np.ptp(vertices, axis=0)[:2]).any():  # exported where it lay
        mesh.transform(Matrix.Translation((*-middle, 0)))
    return copies[0]


def _share(blocks: list[Any], key_of: Any) -> None:
    first: dict[Any, Any] = {}
    for block in blocks:
        if (key := key_of(block)) and first.setdefault(key, block) != block:
            block.user_remap(first[key])


def _image_key(image: Any) -> Any:
    path = Path(bpy.path.abspath(image.filepath))
    if not image.packed_file and not path.is_file():
        return None
    content = image.packed_file.data if image.packed_file else path.read_bytes()
    return blake2b(content).digest(), image.colorspace_settings.name


def _material_key(material: Any) -> str:
    def value(socket: Any) -> Any:
        held = getattr(socket, "default_value", None)
        return tuple(held) if held is not None and hasattr(held, "__len__") else held

    nodes = [
        (
            node.name,
            [getattr(node, name, None) for name in ("image", "layer_name", "interpolation")],
            [(value(socket), [k.from_node.name for k in socket.links]) for socket in node.inputs],
        )
        for node in (material.node_tree.nodes if material.node_tree else ())
    ]
    stem, _, number = material.name.rpartition(".")
    return repr((stem if number.isdigit() else material.name, material.diffuse_color[:], nodes))


def _lay_out(context: Any, collection: Any, kit: Kit, hex_map: HexMap, at: Any) -> None:
    """In rows, where the tiles can be tagged. The other models get a collection of their own."""
    cells = hex_map.stored_cells()
    places = hex_map.layout.to_world(cells if len(cells) else [(0, 0)])
    places *= kit.size / hex_map.settings.cell_size
    west, north = at[0] + places[:, 0].min(), at[1] + places[:, 1].max() + 4 * kit.size
    others = None
    items = sorted(collection.objects, key=lambda item: (item.name not in kit.numbers, item.name))
    for number, item in enumerate(items):
        row, column = np.multiply(divmod(number, _COLUMNS), _SPACING * kit.size)
        item.location = west + column, north + row, at[2]
        if item.name not in kit.numbers:
            others = others or _new_collection(context, f"{collection.name} props")
            others.objects.link(item)
            collection.objects.unlink(item)


def _new_collection(context: Any, name: str) -> Any:
    collection = bpy.data.collections.new(name)
    collection.hide_render = True  # the originals; their instances still render
    context.scene.collection.children.link(collection)
    return collection


def _blocks() -> list[Any]:
    return [block for kind in _KINDS for block in getattr(bpy.data, kind)]
