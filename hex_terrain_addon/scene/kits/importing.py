"""Imports a folder of models as a collection: one object a model, sharing materials and images."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector
from numpy.typing import NDArray

from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.kits.guessing import is_named_road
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
_MOST_SLABS = 3  # in one model
_COLUMNS, _SPACING = 8, 2.4  # of the layout, in tile sizes


@contextmanager
def importing_kit(context: Any, folder: Path, hex_map: HexMap, at: Any) -> Iterator[Kit]:
    """The folder's kit, laid out north of a map at ``at``. If the block fails, nothing stays."""
    paths, before = _models_in(folder), {block.session_uid for block in _blocks()}
    selected, active = list(context.selected_objects), context.view_layer.objects.active

    def new(blocks: Any) -> list[Any]:
        return [block for block in blocks if block.session_uid not in before]

    try:
        collection = _new_collection(
            context, folder.stem if folder.is_file() else folder.name or "Tiles"
        )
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
    if folder.is_file() and folder.suffix.lower() in _IMPORTERS:
        return [folder]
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
    models = _models_among(parts, path.stem) if parts else {}
    if len(collection.objects) + len(models) > MAX_TILES:
        raise HexTerrainError(f"{path}: a kit has at most {MAX_TILES:,} models")
    joined = {name: _joined(context, name, *model) for name, model in models.items()}
    bpy.data.batch_remove(made)
    if not joined:
        warn(f"{path} was left out: {cause}")
    for name, item in joined.items():
        item.name = item.data.name = name
        context.scene.collection.objects.unlink(item)
        collection.objects.link(item)


def _models_among(parts: list[Any], stem: str) -> dict[str, tuple[list[Any], Vector]]:
    """By name, each model's parts and origin. A file holds one, unless it is a whole kit."""
    groups: dict[Any, list[Any]] = {}
    lines = [_ancestry(part) for part in parts]
    shared = 0  # nodes that only hold all the others
    while all(len(line) > shared + 1 and line[shared] == lines[0][shared] for line in lines):
        shared += 1
    for part, line in zip(parts, lines, strict=True):
        groups.setdefault(line[shared], []).append(part)
    boxes = np.array([_box(group) for group in groups.values()])
    widths = (boxes[:, 1] - boxes[:, 0]).max(axis=1)
    # The parts of one tile lie on its slab, which has few rivals in size.
    is_spread = np.ptp(boxes.reshape(-1, 2), axis=0).max() > 1.6 * widths.max()
    is_piled = np.count_nonzero(widths > 0.95 * widths.max()) > _MOST_SLABS
    if not is_spread and not is_piled:
        return {stem: (parts, Vector())}
    return {top.name: (group, top.matrix_world.translation.copy()) for top, group in groups.items()}


def _ancestry(item: Any) -> list[Any]:
    return [*_ancestry(item.parent), item] if item.parent else [item]


def _box(parts: list[Any]) -> NDArray:
    """(2, 2): the least and the greatest x and y."""
    corners = np.array([(p.matrix_world @ Vector(c))[:2] for p in parts for c in p.bound_box])
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def _joined(context: Any, name: str, parts: list[Any], origin: Vector) -> Any:
    """One new object with the meshes of several, and no transform."""
    copies: list[Any] = []
    for part in parts:
        mesh = part.data.copy()
        mesh.transform(Matrix.Translation(-origin) @ part.matrix_world)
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
    extent = np.ptp(vertices, axis=0)
    is_overlay = is_named_road(name) and extent[2] < 0.2 * extent.max()  # a bend is lopsided
    if (
        np.abs(middle) > (extent.max() if is_overlay else 0.2 * extent[:2])
    ).any():  # exported where it lay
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
