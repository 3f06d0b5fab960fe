"""Make Editable: a map, or some of its cells, as ordinary mesh objects to finish by hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ..meshing.core.chunks import chunks_holding
from ..meshing.core.instances import Instances
from ..meshing.core.parts import Part
from ..model.errors import HexTerrainError
from ..model.grid.hexes import Cells
from ..model.hexmap import HexMap
from ..scene.chunks.meshes import UV_MAP, fill_mesh
from ..scene.chunks.objects import Journal
from ..scene.chunks.part_materials import COLOR_ATTRIBUTE
from ..scene.looks.resolving import add_modifiers, materials_of
from ..scene.props.sources import PropSources
from .contents.batch_meshing import meshed
from .contents.prop_models import Models, copies
from .meshes.submeshes import Submesh
from .temporary_scene import Stage

MAX_EDITABLE_CELLS = 50_000
_TILE_TOLERANCE = 2e-4  # in cell sizes: turned tiles meet only to within rounding


def editable_objects(hex_map: HexMap, cells: Cells, name: str) -> list[Any]:
    """New objects in map space, in no scene: the welded terrain, then its props if it has any."""
    cells = cells[hex_map.contains(cells)]
    if not len(cells):
        raise HexTerrainError("there are no cells to make editable")
    if len(cells) > MAX_EDITABLE_CELLS:
        raise HexTerrainError(
            f"{len(cells):,} cells is more than the limit of {MAX_EDITABLE_CELLS:,} "
            "for one mesh: select a part of the map"
        )
    sources = PropSources(hex_map)
    terrain, props = _submeshes(sources, cells)
    is_tiled = sources.hex_map.kit.enabled
    tolerance = _TILE_TOLERANCE * hex_map.settings.cell_size
    # Custom normals get in the way of modelling, and welded ground shades the same without.
    mesh = _mesh(name, terrain, tolerance if is_tiled else 0, keep_normals=is_tiled)
    objects: list[Any] = [bpy.data.objects.new(name, mesh)]
    objects[0]["location"] = 0.0, 0.0, 0.0  # read by shaders, or textures would slide as it moves
    add_modifiers(hex_map, objects[0])
    if props:
        mesh = _mesh(f"{name} Props", props, 0, keep_normals=True)
        objects.append(bpy.data.objects.new(mesh.name, mesh))
        objects[1].parent = objects[0]
    return objects


def _submeshes(sources: PropSources, cells: Cells) -> tuple[list[Submesh], list[Submesh]]:
    hex_map, chosen = sources.hex_map, HexMap(cells)
    materials = materials_of(hex_map, living_water=True)
    sources.sets(Journal())  # made on the stage, they and their material would go with it
    terrain: list[Submesh] = []
    props: list[Submesh] = []
    with Stage() as stage:
        models = Models(stage, sources)
        placements: list[Any] = []
        for _, chunk in meshed(hex_map, sorted(chunks_holding(hex_map.settings, cells)), chosen):
            for name, part in chunk.parts.items():
                if isinstance(part, Instances):
                    placements += models.placements(part, chunk.origin)
                else:
                    moved = replace(part, positions=part.positions + np.array(chunk.origin))
                    terrain.append(Submesh.of(moved, materials[name]))
        shapes = models.meshes([placed.model for placed in placements])
    for placed in placements:
        for submesh in shapes[placed.model].submeshes if placed.model in shapes else ():
            (terrain if placed.are_tiles else props).append(copies(submesh, placed, (0, 0, 0)))
    # Where parts share a vertex it has the attributes of the first, and the ground has most.
    return sorted(terrain, key=lambda submesh: not submesh.part.attributes), props


def _mesh(name: str, submeshes: Sequence[Submesh], tolerance: float, keep_normals: bool) -> Any:
    """One vertex at each place. What differs around a vertex is kept on the faces' corners."""
    parts = [submesh.part for submesh in submeshes]
    starts = np.cumsum([0, *(len(part.positions) for part in parts)])
    corners = np.concatenate([p.triangles + start for p, start in zip(parts, starts, strict=False)])
    positions = np.concatenate([part.positions for part in parts])
    first, merged = _welded(positions, tolerance)
    triangles = merged[corners]
    kept = _sound(triangles)
    colors = np.concatenate([part.colors for part in parts])
    attributes = {key: values[first] for key, values in _attributes(parts).items()}
    whole = Part(positions[first].astype("f4"), triangles[kept], colors[first], None, attributes)

    mesh: Any = bpy.data.meshes.new(name)
    materials = list(dict.fromkeys(submesh.material for submesh in submeshes))
    for material in materials:
        mesh.materials.append(material)
    fill_mesh(mesh, {"whole": whole})
    counts = [len(submesh) for submesh in submeshes]
    slots = np.repeat([materials.index(submesh.material) for submesh in submeshes], counts)
    smooth = np.repeat([part.normals is not None for part in parts], counts)[kept]
    layer = mesh.attributes.new("material_index", "INT", "FACE")
    layer.data.foreach_set("value", slots[kept].astype(np.int32))
    mesh.attributes["sharp_face"].data.foreach_set("value", ~smooth)
    mesh.attributes.remove(mesh.attributes[COLOR_ATTRIBUTE])
    layer = mesh.color_attributes.new(COLOR_ATTRIBUTE, "FLOAT_COLOR", "CORNER")
    layer.data.foreach_set("color", colors[corners[kept]].ravel())
    mesh.color_attributes.active_color_name = COLOR_ATTRIBUTE
    mesh.color_attributes.default_color_name = COLOR_ATTRIBUTE
    uv_names = max((list(submesh.uvs) for submesh in submeshes), key=len)
    for number, uv_name in enumerate(uv_names or [UV_MAP]):
        uvs = [[*s.uvs.values(), *[np.zeros((len(s), 3, 2))] * (number + 1)] for s in submeshes]
        values = np.concatenate([own[number] for own in uvs])[kept].astype(np.float32)
        mesh.uv_layers.new(name=uv_name, do_init=False).uv.foreach_set("vector", values.ravel())
    if keep_normals and smooth.any():  # a zero leaves a corner its own normal
        normals = [0 * p.positions if p.normals is None else p.normals for p in parts]
        mesh.normals_split_custom_set(np.concatenate(normals)[corners[kept].ravel()].tolist())
    mesh.update()
    return mesh


def _welded(positions: NDArray, tolerance: float) -> tuple[NDArray, NDArray[np.int32]]:
    """The first of each group of coinciding vertices, and each vertex's group."""
    groups = np.zeros(len(positions), np.int32)
    for values in positions.T:  # split at gaps, as rounding would now and then part near values
        order = np.lexsort((values, groups))
        splits = (np.diff(groups[order]) != 0) | (np.diff(values[order]) > tolerance)
        groups[order] = np.append(0, np.cumsum(splits))
    return np.unique(groups, return_index=True)[1], groups


def _sound(triangles: NDArray[np.int32]) -> NDArray[np.intp]:
    """Those that welding has neither collapsed nor laid over another."""
    ordered = np.sort(triangles, axis=1)
    first = np.sort(np.unique(ordered, axis=0, return_index=True)[1])
    return first[np.diff(ordered[first], axis=1).all(axis=1)]


def _attributes(parts: Sequence[Part]) -> dict[str, NDArray]:
    samples = {name: values for part in parts for name, values in part.attributes.items()}
    return {
        name: np.concatenate(
            [
                part.attributes.get(name, np.zeros((len(part.colors), *like.shape[1:]), like.dtype))
                for part in parts
            ]
        )
        for name, like in samples.items()
    }
