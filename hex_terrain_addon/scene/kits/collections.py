"""Takes a collection of the artist's models as a kit."""

from typing import Any

import bpy
import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.kits.guessing import Model, guess_kit
from ...model.kits.kit import Kit
from ...model.notices import inform
from ..chunks.objects import is_chunk
from ..live import local_maps
from ..props.kit_sources import listed
from ..props.sources import find_collection, remember_name
from ..storage.known_names import KNOWN_AS


def kit_from(collection: Any, hex_map: HexMap) -> Kit:
    """Measure a collection and guess its tags. What a map already knows of it is kept."""
    if any(map(is_chunk, collection.all_objects)):
        raise HexTerrainError(
            f"the collection {collection.name!r} holds a map; choose one of tiles"
        )
    items = [item for item in collection.objects if item.type == "MESH"]
    items.sort(key=lambda item: item.name)
    try:
        guessed = guess_kit([_model(item) for item in items], [t.name for t in hex_map.palette])
    except HexTerrainError as error:
        hint = ". Tiles must be directly in it" if collection.children else ""
        raise HexTerrainError(f"the collection {collection.name!r}: {error}{hint}") from None
    others = (live.read_terrain().kit for live in local_maps() if live.is_readable)
    kits = [kit for kit in (hex_map.kit, *others) if kit.collection]
    known = next((kit for kit in kits if find_collection(kit.collection) == collection), None)
    tiles = {tile.name: tile for tile in known.tiles} if known else {}
    for tile in guessed.tiles:
        item = collection.objects[tile.name]
        tagged = tiles.get(name := tile_name(known or guessed, item) or tile.name, tile)
        tiles[name] = tagged.replace(
            depth=tile.depth, heights=tile.heights, decorated=tile.decorated
        )
        if name == item.name:
            remember_name(item)
    remember_name(collection)
    if skipped := [item.name for item in items if item.name not in guessed.numbers]:
        inform(f"Not hexagons of the kit's size, and so not tiles: {listed(skipped)}")
    if unclear := [tile.name for tile in tiles.values() if not tile.weight]:
        inform(f"Not scattered as plain ground, until they are given a weight: {listed(unclear)}")
    return (known or guessed).replace(collection=collection.name, tiles=tuple(tiles.values()))


def tile_name(kit: Kit, item: Any) -> str:
    """The name that a kit knows an object by, which outlasts renaming. Empty if it is no tile."""
    if item is None or item.name in kit.numbers:
        return item.name if item else ""
    former = item.get(KNOWN_AS)
    if former not in kit.numbers or any(former in c.objects for c in item.users_collection):
        return ""  # a duplicate remembers its original's name too
    return former


def tile_objects(kit: Kit) -> dict[str, Any]:
    """The objects of a kit that are in the file, by the names of their tiles."""
    collection = find_collection(kit.collection) if kit.collection else None
    found = {tile_name(kit, item): item for item in (collection.objects if collection else ())}
    return {name: item for name, item in found.items() if name}


def _model(item: Any) -> Model:
    """An object as its instances show it: with its modifiers, rotation and scale."""
    shown = item.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh = shown.to_mesh()
    matrix = (item.matrix_world if item.parent else item.matrix_basis).to_3x3()
    vertices = np.empty((len(mesh.vertices), 3), np.float32)
    mesh.vertices.foreach_get("co", vertices.ravel())
    vertices = vertices @ np.array(matrix).T
    materials = [face.material_index for face in mesh.polygons]
    trees: Any = BVHTree  # its published types have FromPolygons return None
    tree = trees.FromPolygons(vertices.tolist(), [face.vertices[:] for face in mesh.polygons])
    shown.to_mesh_clear()
    above, nudge = vertices[:, 2].max(initial=0) + 1, 1e-5 * np.abs(vertices).max(initial=0)

    def probe(x: float, y: float) -> tuple[float, int] | None:
        # Nudged, since a ray can slip between two faces.
        start = Vector((x + nudge, y + 0.37 * nudge, above))
        place, _, face, _ = tree.ray_cast(start, Vector((0, 0, -1)))
        return None if place is None or face is None else (place.z, materials[face])

    return Model(item.name, vertices, probe)
