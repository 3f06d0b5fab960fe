"""Writes chunks, models and entities into one glTF or FBX file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from ...meshing.core.chunks import ChunkKey
from ...model.entities.entity import Entity
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import inform, long_step, warn
from ..contents.chunk_contents import ChunkContents, Contents
from ..contents.data_file import DATA_SUFFIX, write_data
from ..contents.placements import Placements
from ..contents.prop_models import by_material, copies
from ..contents.region import extent_of
from ..materials.engine_materials import EngineMaterials
from ..meshes.export_mesh import ExportMesh
from ..options import BuildOptions
from ..presets import PRESETS
from ..report import BuildReport
from ..temporary_scene import Stage
from . import fbx, gltf
from .node_tree import NodeTree

MAX_CELLS_IN_A_FILE = 300_000  # not many more would outgrow the 4 GB that a .glb can hold
_MANY_PROPS = 20_000  # Blender's time grows with the square of the objects
_MANY_CELLS = 30_000
_BLOCK_OF_PROPS = 64  # cells along a side of the area in which each model is one draw call


@dataclass(frozen=True)
class MeshFile:
    """All that goes into one file, as arrays. With no chunks, it is a file of models."""

    stage: Stage
    hex_map: HexMap
    options: BuildOptions
    chunks: Sequence[Contents]
    models: Mapping[str, ExportMesh]  # those that the file shows
    entities: Sequence[Entity] = ()

    @property
    def meshes(self) -> list[ExportMesh]:
        return [*(mesh for chunk in self.chunks for mesh in chunk.meshes), *self.models.values()]

    @property
    def placements(self) -> list[Placements]:
        return [placed for chunk in self.chunks for placed in chunk.placements]

    @property
    def is_empty(self) -> bool:
        """As when a map is all tiles, and those are only listed."""
        return not (self.meshes or self.entities)

    def bounds(self) -> NDArray[np.float64]:
        """(2, 3) in map space: round the chunks' parts, and where props stand."""
        points = [placed.positions for placed in self.placements]
        for mesh in (mesh for chunk in self.chunks for mesh in chunk.meshes):
            for positions in (submesh.part.positions.T.copy() for submesh in mesh.submeshes):
                points.append(np.add([positions.min(axis=1), positions.max(axis=1)], mesh.origin))
        together = np.concatenate(points or [np.zeros((1, 3))])
        return np.array([together.min(axis=0), together.max(axis=0)])

    def write(self, path: Path) -> BuildReport:
        """``path`` is in an empty folder. The build fails if it is over its budget."""
        is_fbx, options = path.suffix == ".fbx", self.options
        count = sum(len(placed.cells) for placed in self.placements if placed.model in self.models)
        if is_fbx and options.props == "nodes" and count > _MANY_PROPS:
            inform(
                f"Blender is slow to export {count:,} props or tiles to FBX; it is much quicker "
                "to merge or list them, or to build per chunk"
            )
        with TemporaryDirectory() as scratch, long_step("Exporting"):
            # The glTF exporter copies images to where they belong, and FBX only names them.
            beside = path if is_fbx else Path(scratch, path.name)
            EngineMaterials(self.stage, beside, options, self.hex_map.settings).assign(self.meshes)
            tree = self._node_tree(path.suffix)
            if is_fbx:
                fbx.export(self.stage, path, options)
            else:
                gltf.export(path, options, tree.placeholders, tree.grid_step)
        report = tree.tally.report
        report.size = sum(file.stat().st_size for file in path.parent.iterdir())
        report.check(options.budget)
        return report

    def _node_tree(self, suffix: str) -> NodeTree:
        tree = NodeTree(self.stage, suffix, self.options, self.hex_map.settings)
        for chunk, host in zip(self.chunks, self._hosts_of_props(), strict=True):
            _add_chunk(tree, chunk, host, self.models, self.options)
        for model in () if self.chunks else self.models.values():
            tree.add_model(model)
        tree.add_entities(self.hex_map, self.entities)
        tree.finish()
        return tree

    def _hosts_of_props(self) -> list[Contents]:
        """The chunk under whose name each chunk's props go. A block of lean ones shares a host."""
        if not (self.chunks and self.options.lean and self.options.props == "instanced"):
            return list(self.chunks)
        keys = np.array([chunk.key for chunk in self.chunks])
        chunks_across = ceil(_BLOCK_OF_PROPS / self.hex_map.settings.chunk_size)
        blocks = (keys - keys.min(axis=0)) // chunks_across
        hosts: dict[tuple, Contents] = {}
        return [hosts.setdefault(tuple(b), c) for b, c in zip(blocks, self.chunks, strict=True)]


def write(hex_map: HexMap, path: Path, options: BuildOptions) -> BuildReport:
    """The map or its region, and the data beside it."""
    extent = extent_of(hex_map, options.region)
    if len(extent.cells) > MAX_CELLS_IN_A_FILE:
        raise HexTerrainError(
            f"{len(extent.cells):,} cells is more than the limit of {MAX_CELLS_IN_A_FILE:,} for "
            "one file: build per chunk, or a region"
        )
    if len(extent.cells) > _MANY_CELLS:
        inform("so many cells in one file take gigabytes of memory; a per-chunk build does not")
    with file_of_chunks(hex_map, options, extent.chunks, extent.entities) as file:
        report = file.write(path)
    if file.is_empty:
        inform(f"{path.name} has no mesh, as there is nothing but what the data file lists")
    if options.navmesh and not any(mesh.part == "navmesh" for mesh in file.meshes):
        warn("there is no navmesh, as the map has no walkable cell")
    if options.lods and not PRESETS[options.preset].lod_groups:
        inform("every level of detail is in the scene: show one at a time, by its _LOD ending")
    if options.writes_data:
        write_data(hex_map, path.with_suffix(DATA_SUFFIX), options, file.placements, extent)
        report.data_size = path.with_suffix(DATA_SUFFIX).stat().st_size
    return report


@contextmanager
def file_of_chunks(
    hex_map: HexMap,
    options: BuildOptions,
    keys: Sequence[ChunkKey],
    entities: Sequence[Entity] = (),
    models_apart: bool = False,
) -> Iterator[MeshFile]:
    """Write it within the block. With ``models_apart``, it has props only if they are merged."""
    with Stage() as stage, stage.as_current_scene():
        source = ChunkContents(stage, hex_map, options)
        chunks = source.of(keys)
        source.warn_of_levels()
        if not models_apart:
            source.warn_of_models()
        placements = [placed for chunk in chunks for placed in chunk.placements]
        shown = options.props == "merged" or not (models_apart or options.props == "list")
        models = source.models.meshes([placed.model for placed in placements] if shown else [])
        for placed in placements:
            if placed.model in models:
                models[placed.model].shown_scale = float(np.abs(placed.scales).mean())
        yield MeshFile(stage, hex_map, options, chunks, models, entities)


@contextmanager
def file_of_models(hex_map: HexMap, options: BuildOptions) -> Iterator[MeshFile]:
    """Every model that the map can show, as a node at the origin. Write it within the block."""
    with Stage() as stage, stage.as_current_scene():
        models = ChunkContents(stage, hex_map, options).models
        yield MeshFile(stage, hex_map, options, (), models.meshes(models.names))


def _add_chunk(
    tree: NodeTree,
    chunk: Contents,
    host: Contents,
    models: Mapping[str, ExportMesh],
    options: BuildOptions,
) -> None:
    with_levels = {mesh.part for mesh in chunk.meshes if mesh.level}
    for mesh in chunk.meshes:
        tree.add_part(mesh, mesh.part in with_levels)
    shown = [placed for placed in chunk.placements if placed.model in models]
    if options.props != "merged":
        for placed in shown:
            tree.add_props(models[placed.model], placed, host.key, host.origin)
    elif shown:
        submeshes = [copies(s, p, chunk.origin) for p in shown for s in models[p.model].submeshes]
        name = "props_{}_{}".format(*chunk.key)
        merged = ExportMesh(name, "props", by_material(submeshes), chunk.key, chunk.origin)
        tree.add_part(merged, False, tree.distance_of(shown))
