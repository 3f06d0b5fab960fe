"""Gathers what a chunk exports: its meshes and their LODs, colliders, navmesh and placements."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from ...meshing.core.chunks import ChunkKey
from ...meshing.core.instances import Instances
from ...meshing.core.parts import ChunkMesh, Part
from ...meshing.mesher import mesh_gameplay
from ...model.hexmap import HexMap
from ...model.notices import warn
from ...scene.chunks.part_materials import material_for
from ...scene.looks.resolving import add_modifiers, materials_of
from ...scene.props.sources import PropSources
from ..materials.material_kinds import Shading, invisible_material, shading_of
from ..meshes.export_mesh import ExportMesh
from ..meshes.grid_mesh import GRID, grid_on
from ..meshes.lean import COARSE, COARSE_STEPS, FINE, Fidelity, lean_parts
from ..meshes.lods import Level, lower_levels, triangles_in
from ..meshes.submeshes import Submesh, discard, evaluated_submeshes, object_of
from ..options import BuildOptions
from ..presets import PRESETS
from ..temporary_scene import Stage
from .batch_meshing import meshed_batches
from .occluded_parts import Occluder, darkened
from .placements import Placements
from .prop_models import Models, by_material
from .river_mouths import with_clear_mouths


@dataclass(frozen=True)
class Contents:
    key: ChunkKey
    origin: tuple[float, float, float]
    meshes: list[ExportMesh]
    placements: list[Placements]


class ChunkContents:
    def __init__(self, stage: Stage, hex_map: HexMap, options: BuildOptions) -> None:
        self._stage, self._options = stage, options
        self._sources = PropSources(hex_map)
        self._hex_map = self._sources.hex_map
        self._triangles = [0] * (max(options.lods, options.only_lod) + 1)  # by level
        self.models = Models(stage, self._sources)
        self._occluder = Occluder(self._hex_map, self.models)

    def of(self, keys: Sequence[ChunkKey]) -> list[Contents]:
        found = []
        for windows, chunks in meshed_batches(self._hex_map, keys):
            contents = self._contents([window.key for window in windows], chunks)
            collider, navmesh = self._options.collider, self._options.navmesh
            if collider or navmesh:
                gap = self._options.navmesh_gap
                unseen = mesh_gameplay(windows, collider=collider, navmesh=navmesh, gap=gap)
                for own, invisible in zip(contents, unseen, strict=True):
                    own.meshes.extend(self._invisible_meshes(invisible, own.key))
            found += contents
        return found

    def _contents(self, keys: Sequence[ChunkKey], chunks: Sequence[ChunkMesh]) -> list[Contents]:
        parts = [*map(self._parts, keys, chunks)]
        firsts = [self._lean(full) if self._options.lean else full for full, _ in parts]
        lowers = lower_levels(firsts, len(self._triangles) - 1, self._hex_map.settings)
        return [
            Contents(key, c.origin, self._meshes(full, [first, *lower], key, c.origin), placements)
            for key, c, (full, placements), first, lower in zip(
                keys, chunks, parts, firsts, lowers, strict=True
            )
        ]

    def _parts(self, key: ChunkKey, chunk: ChunkMesh) -> tuple[Level, list[Placements]]:
        full, placements = {}, list[Placements]()
        occlusion = self._occluder.of(key, chunk) if self._options.occlusion else {}
        for name, part in chunk.parts.items():
            if isinstance(part, Instances):
                placements += self.models.placements(part, chunk.origin)
            elif submeshes := self._submeshes(name, part, chunk.origin, occlusion.get(name)):
                full[name] = submeshes
        return full, placements

    def warn_of_models(self) -> None:
        """Warn of missing models and tiles, in the whole map."""
        self._sources.warn_of_problems()

    def warn_of_levels(self) -> None:
        for level, (before, after) in enumerate(pairwise(self._triangles), 1):
            if after > before / 2:
                warn(
                    f"level of detail {level} has {after / before:.0%} of the triangles of level "
                    f"{level - 1}, not half, since {self._why_not_halved()}"
                )
                return

    def _why_not_halved(self) -> str:
        if self._hex_map.kit.enabled:
            return "a kit's tiles are shown whole, and little else is left to reduce"
        if self._hex_map.settings.gap:
            return "the tiles of a board keep their outlines"
        return "borders stay whole so that levels meet; ask for fewer levels or larger chunks"

    def _submeshes(self, name: str, part: Part, origin: Any, occlusion: Any) -> list[Submesh]:
        is_stepped = not self._hex_map.settings.is_landscape
        if name == "ground" and is_stepped and PRESETS[self._options.preset].clears_river_mouths:
            part = with_clear_mouths(part, self._hex_map)
        if occlusion is not None:
            part = darkened(part, occlusion)
        submeshes = [Submesh.of(part, self._materials[name])]
        if self._hex_map.look.modifiers:
            item = object_of(submeshes, self._stage.scene, origin)
            add_modifiers(self._hex_map, item)
            submeshes = by_material(evaluated_submeshes(item, self._stage.scene))
            discard(item)
        return submeshes

    def _meshes(
        self, full: Level, levels: Sequence[Level], key: ChunkKey, origin: Any
    ) -> list[ExportMesh]:
        for number, level in enumerate(levels):
            self._triangles[number] += triangles_in(level)
        meshes, levels = [], levels[-1:] if self._options.only_lod else levels
        for number, level in enumerate(levels):
            for part, submeshes in level.items():
                name = f"{part}_{key[0]}_{key[1]}" + (f"_LOD{number}" if number else "")
                source = () if submeshes is full[part] else full[part]
                meshes.append(ExportMesh(name, part, submeshes, key, origin, number, source))
        if self._has_grid_mesh and "ground" in full and (grid := self._grid(full, levels[0])):
            meshes.append(ExportMesh(f"{GRID}_{key[0]}_{key[1]}", GRID, [grid], key, origin))
        return meshes

    @property
    def _has_grid_mesh(self) -> bool:
        settings, look = self._hex_map.settings, self._hex_map.look
        is_ours = not (look.ground or look.modifiers)
        return self._options.lean and bool(settings.grid_opacity) and is_ours

    def _grid(self, full: Level, shown: Level) -> Submesh | None:
        part = grid_on(full["ground"][0].part, shown["ground"][0].part, self._hex_map)
        return Submesh(part, material_for("ground")) if part else None

    def _lean(self, full: Level) -> Level:
        """A material that may read any attribute or UV keeps the mesh that it was made for."""
        plain = {
            name: submesh if name == "river" else replace(submesh, uvs={})
            for name, (submesh, *others) in full.items()
            if not others and shading_of(submesh.material) is Shading.VERTEX
        }
        lean = lean_parts(plain, self._hex_map, self._fidelity)
        return {name: [lean[name]] if name in lean else full[name] for name in full}

    @property
    def _fidelity(self) -> Fidelity:
        if not PRESETS[self._options.preset].is_lean:
            return FINE
        return COARSE if self._hex_map.settings.is_landscape else COARSE_STEPS

    def _invisible_meshes(self, chunk: ChunkMesh, key: ChunkKey) -> list[ExportMesh]:
        meshes = []
        for name, part in chunk.parts.items():
            submesh = Submesh(replace(part, uvs=None), self._invisible, has_colors=False)
            if self._options.lean and name == "collider":
                submesh = lean_parts({name: submesh}, self._hex_map, self._fidelity)[name]
            meshes.append(
                ExportMesh(f"{name}_{key[0]}_{key[1]}", name, [submesh], key, chunk.origin)
            )
        return meshes

    @cached_property
    def _materials(self) -> Mapping[str, Any]:
        hex_map = self._hex_map.copy()
        if self._has_grid_mesh:
            hex_map.settings = hex_map.settings.replace(grid_opacity=0)
        return materials_of(hex_map)

    @cached_property
    def _invisible(self) -> Any:
        return invisible_material(self._stage)
