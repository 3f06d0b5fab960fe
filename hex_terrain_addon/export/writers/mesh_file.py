"""Writes chunks, models and entities into one glTF or FBX file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from ...meshing.core.chunks import ChunkKey
from ...model.entities.entity import Entity
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import inform, warn
from ..contents.chunk_contents import ChunkContents, Contents
from ..contents.data_file import DATA_SUFFIX, write_data
from ..contents.placements import Placements
from ..contents.prop_models import by_material, copies
from ..contents.region import extent_of
from ..materials.engine_materials import EngineMaterials
from ..meshes.export_mesh import ExportMesh
from ..options import BuildOptions
from ..presets import PRESETS
from ..temporary_scene import Stage
from . import fbx, gltf
from .node_tree import NodeTree

MAX_CELLS_IN_A_FILE = 300_000  # not many more would outgrow the 4 GB that a .glb can hold
_MANY_PROPS = 20_000  # Blender's time grows with the square of the objects
_MANY_CELLS = 30_000


@dataclass(frozen=True)
class Written:
    placements: list[Placements]
    bounds: NDArray[np.float64]  # (2, 3) in map space: the chunks' parts, and where props stand
    has_navmesh: bool


def write(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    """The map or its region, and the data beside it."""
    extent = extent_of(hex_map, options.region)
    if len(extent.cells) > MAX_CELLS_IN_A_FILE:
        raise HexTerrainError(
            f"{len(extent.cells):,} cells is more than the limit of {MAX_CELLS_IN_A_FILE:,} for "
            "one file: build per chunk, or a region"
        )
    if len(extent.cells) > _MANY_CELLS:
        inform("so many cells in one file take gigabytes of memory; a per-chunk build does not")
    written = write_chunks(hex_map, path, options, extent.chunks, extent.entities)
    if options.navmesh and not written.has_navmesh:
        warn("there is no navmesh, as the map has no walkable cell")
    if options.lods and not PRESETS[options.preset].lod_groups:
        inform("every level of detail is in the scene: show one at a time, by its _LOD ending")
    if options.writes_data:
        beside = path.with_suffix(DATA_SUFFIX)
        write_data(hex_map, beside, options.preset, written.placements, extent)


def write_chunks(
    hex_map: HexMap,
    path: Path,
    options: BuildOptions,
    chunks: Sequence[ChunkKey],
    entities: Sequence[Entity] = (),
    models_apart: bool = False,
) -> Written:
    """Some chunks. With ``models_apart``, props that are not merged are left to the caller."""
    with _exporting(hex_map, path, options) as (source, materials, tree):
        contents = source.of(chunks)
        source.warn_of_levels()
        if not models_apart:
            source.warn_of_models()
        placements = [placed for chunk in contents for placed in chunk.placements]
        shown = options.props == "merged" or not (models_apart or options.props == "list")
        count = sum(len(placed.cells) for placed in placements)
        if shown and options.props == "nodes" and path.suffix == ".fbx" and count > _MANY_PROPS:
            inform(
                f"Blender is slow to export {count:,} props or tiles to FBX; it is much quicker "
                "to merge or list them, or to build per chunk"
            )
        models = source.models.meshes([placed.model for placed in placements] if shown else [])
        for placed in placements:
            if placed.model in models:
                models[placed.model].shown_scale = float(np.abs(placed.scales).mean())
        materials.assign([*(mesh for chunk in contents for mesh in chunk.meshes), *models.values()])
        for chunk in contents:
            _add_chunk(tree, chunk, models, options)
        tree.add_entities(hex_map, entities)
    has_navmesh = any(mesh.part == "navmesh" for chunk in contents for mesh in chunk.meshes)
    return Written(placements, _bounds(contents), has_navmesh)


def write_models(hex_map: HexMap, path: Path, options: BuildOptions) -> list[str]:
    """Every model that the map can show, as a node at the origin. Returns their names."""
    with _exporting(hex_map, path, options) as (source, materials, tree):
        models = source.models.meshes(source.models.names)
        materials.assign(list(models.values()))
        for mesh in models.values():
            tree.add_model(mesh)
    return list(models)


@contextmanager
def _exporting(
    hex_map: HexMap, path: Path, options: BuildOptions
) -> Iterator[tuple[ChunkContents, EngineMaterials, NodeTree]]:
    """What the block puts in the tree is then exported. An empty tree writes no file."""
    is_fbx = path.suffix == ".fbx"
    with Stage() as stage, stage.as_current_scene(), TemporaryDirectory() as scratch:
        # The glTF exporter copies images to where they belong, and FBX only names them.
        beside = path if is_fbx else Path(scratch, path.name)
        tree = NodeTree(stage, path.suffix, options)
        materials = EngineMaterials(stage, beside, options, hex_map.settings.cell_size)
        yield ChunkContents(stage, hex_map, options), materials, tree
        if not tree.finish():
            return
        if is_fbx:
            fbx.export(stage, path, options)
        else:
            gltf.export(path, options, tree.placeholders)


def _add_chunk(
    tree: NodeTree, chunk: Contents, models: Mapping[str, ExportMesh], options: BuildOptions
) -> None:
    with_levels = {mesh.part for mesh in chunk.meshes if mesh.level}
    for mesh in chunk.meshes:
        tree.add_part(mesh, mesh.part in with_levels)
    shown = [placed for placed in chunk.placements if placed.model in models]
    if options.props != "merged":
        for placed in shown:
            tree.add_props(models[placed.model], placed, chunk.key, chunk.origin)
    elif shown:
        submeshes = [copies(s, p, chunk.origin) for p in shown for s in models[p.model].submeshes]
        name = "props_{}_{}".format(*chunk.key)
        tree.add_part(
            ExportMesh(name, "props", by_material(submeshes), chunk.key, chunk.origin), False
        )


def _bounds(contents: Sequence[Contents]) -> NDArray[np.float64]:
    points = [placed.positions for chunk in contents for placed in chunk.placements]
    for mesh in (mesh for chunk in contents for mesh in chunk.meshes):
        for positions in (submesh.part.positions.T.copy() for submesh in mesh.submeshes):
            points.append(np.add([positions.min(axis=1), positions.max(axis=1)], mesh.origin))
    together = np.concatenate(points or [np.zeros((1, 3))])
    return np.array([together.min(axis=0), together.max(axis=0)])
