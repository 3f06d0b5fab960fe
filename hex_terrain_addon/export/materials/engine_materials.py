"""Gives each submesh a material that the engine can show, and the UVs that go with it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...meshing.core.parts import Part
from ...model.notices import progress
from ...model.settings import Settings
from ...scene.chunks.meshes import UV_MAP
from ..meshes.export_mesh import ExportMesh
from ..meshes.submeshes import Submesh
from ..node_names import file_word, safe_word
from ..options import BuildOptions
from ..presets import PRESETS
from ..temporary_scene import Stage
from .baking import bake, bake_gap, image_side
from .color_picture import Picture, picture_of
from .color_texture import swatches_for
from .fbx_images import FbxImages
from .material_kinds import (
    Shading,
    is_see_through,
    output_of,
    saved_image,
    shading_of,
    simple_material,
)
from .uv_unwrapping import unwrapped
from .water_uvs import with_water_uvs

_OPAQUE = np.array([0, 0, 0, 1], np.float32)
_FLOW = "Flow"
_SHEETS = ("ground", "water")  # in a landscape, their colours change at every vertex


class EngineMaterials:
    """Images are saved beside ``path``, under names that begin with its stem."""

    def __init__(self, stage: Stage, path: Path, options: BuildOptions, settings: Settings) -> None:
        self._stage, self._path, self._options = stage, path, options
        self._density = options.bake_detail / settings.cell_size
        self._pictured = _SHEETS if settings.is_landscape else ()
        self._shading_of = cache(shading_of)
        self._distant: dict[tuple, Any] = {}
        self._preset = PRESETS[options.preset]

    def assign(self, meshes: Sequence[ExportMesh]) -> None:
        to_bake = [mesh for mesh in meshes if any(map(self._needs_baking, mesh.submeshes))]
        for mesh in progress(to_bake, "Baking") if to_bake else ():
            mesh.submeshes = [
                self._baked(mesh, slot) if self._needs_baking(submesh) else submesh
                for slot, submesh in enumerate(mesh.submeshes)
            ]
        auto = self._options.colors == "auto"
        if self._options.colors == "texture" or (auto and not self._preset.shows_vertex_colors):
            self._use_pictures([mesh for mesh in meshes if mesh.part in self._pictured])
            for see_through in (False, True):
                self._use_swatches(meshes, see_through)
        if self._path.suffix == ".fbx":
            shipped = FbxImages(self._stage, self._path)
            for mesh in meshes:
                mesh.submeshes = [
                    replace(s, material=shipped.of(s.material)) for s in mesh.submeshes
                ]
        is_gltf, gets_lightmap = self._path.suffix != ".fbx", self._options.lightmap_uvs
        for mesh in meshes:
            mesh.submeshes = [with_water_uvs(s, is_gltf, gets_lightmap) for s in mesh.submeshes]
            # glTF multiplies every material by the mesh's colours, wanted or not.
            mesh.submeshes = [
                replace(submesh, has_colors=self._keeps_colors(submesh)).with_part(attributes={})
                for submesh in mesh.submeshes
            ]

    def _keeps_colors(self, submesh: Submesh) -> bool:
        spare = self._path.suffix == ".fbx" and not self._preset.shows_vertex_colors
        used = self._shading_of(submesh.material) is not Shading.PLAIN
        return submesh.has_colors and (used or spare)

    def _needs_baking(self, submesh: Submesh) -> bool:
        shading, colors = self._shading_of(submesh.material), self._options.colors
        if colors == "baked":
            return submesh.has_colors and output_of(submesh.material) is not None
        return (
            colors != "vertex" and shading is Shading.CUSTOM and bool(output_of(submesh.material))
        )

    def _baked(self, mesh: ExportMesh, slot: int) -> Submesh:
        submesh = mesh.submeshes[slot]
        name = mesh.name + (f"_{slot + 1}" if slot else "")
        if mesh.part == "ground" and mesh.full:
            # Coarse triangles have lost the cells that shaders draw by, so all lower levels share
            # one picture of the full ground, from above.
            full = mesh.full[slot]
            key = (mesh.chunk, slot)
            if key not in self._distant:
                side = image_side(full, self._density / 2)
                self._distant[key] = self._material(name, full, mesh, _from_above(full, full), side)
            return _remapped(mesh, submesh, self._distant[key], _from_above(submesh, full))
        side = image_side(submesh, self._density * mesh.shown_scale / 2 ** min(mesh.level, 2))
        (uvs,) = unwrapped(self._stage, [submesh], bake_gap(side))
        return _remapped(mesh, submesh, self._material(name, submesh, mesh, uvs, side), uvs)

    def _material(
        self, name: str, submesh: Submesh, mesh: ExportMesh, uvs: NDArray, side: int
    ) -> Any:
        pixels = bake(self._stage, submesh, mesh.origin, uvs, side)
        alpha = pixels.pop("Alpha", None)
        pixels["Base Color"][..., 3] = 1 if alpha is None else alpha[..., 0]
        images = {
            key: self._image(f"{name}_{safe_word(key)}", own, key.endswith("Color"))
            for key, own in pixels.items()
        }
        if alpha is not None:
            images["Alpha"] = images["Base Color"]
        return simple_material(self._stage, f"{name}_baked", submesh.material, images)

    def _use_pictures(self, meshes: Sequence[ExportMesh]) -> None:
        """All levels share one picture, which is of the full mesh."""
        made: dict[tuple, tuple[Picture, Any]] = {}
        for mesh in meshes:
            mesh.submeshes = submeshes = list(mesh.submeshes)
            for slot, submesh in enumerate(submeshes):
                if self._shading_of(submesh.material) is not Shading.VERTEX:
                    continue
                if (key := (mesh.part, mesh.chunk, slot)) not in made:
                    see_through = is_see_through(submesh.material)
                    drawn = (mesh.full or submeshes)[slot].part
                    picture = picture_of(drawn if see_through else _opaque(drawn))
                    name = mesh.name + (f"_{slot + 1}" if slot else "")
                    image = self._image(name, picture.pixels / 255, True)
                    made[key] = picture, self._textured(f"_{name}", submesh.material, image)
                picture, material = made[key]
                submeshes[slot] = _remapped(mesh, submesh, material, picture.uvs_of(submesh.part))

    def _textured(self, ending: str, original: Any, image: Any) -> Any:
        # Engines match materials by name, and each file has images of its own.
        name = file_word(self._path.stem) + ending
        inputs = ("Base Color", "Alpha")[: 1 + is_see_through(original)]
        return simple_material(self._stage, name, original, dict.fromkeys(inputs, image))

    def _use_swatches(self, meshes: Sequence[ExportMesh], see_through: bool) -> None:
        """Opaque submeshes get images of their own, which compress to half the size."""
        chosen = [
            (mesh, submesh)
            for mesh in meshes
            for submesh in mesh.submeshes
            if self._shading_of(submesh.material) is Shading.VERTEX
            and is_see_through(submesh.material) == see_through
        ]
        if not chosen:
            return
        parts = [submesh.part for _, submesh in chosen]
        if not see_through:
            parts = [_opaque(part) for part in parts]
        swatches = swatches_for(parts)
        label = "clear_colors" if see_through else "colors"
        images = [
            self._image(label + (f"_{number + 1}" if number else ""), page / 255, True)
            for number, page in enumerate(swatches.pages)
        ]

        @cache
        def material(original: Any, page: int) -> Any:
            ending = f"{safe_word(original.name)}{page + 1 if page else ''}"
            return self._textured(ending, original, images[page])

        replaced = defaultdict(list)
        for (mesh, old), pages, uvs in zip(
            chosen, swatches.page_numbers, swatches.uvs, strict=True
        ):
            for page in (used := np.unique(pages).tolist()):
                new = _remapped(mesh, old, material(old.material, page), uvs)
                replaced[id(old)].append(new.only(pages == page) if used[1:] else new)
        for mesh in meshes:
            mesh.submeshes = [new for old in mesh.submeshes for new in replaced.get(id(old), [old])]

    def _image(self, name: str, pixels: NDArray, is_color: bool) -> Any:
        path = self._path.with_name(f"{self._path.stem}_{name}.png")
        return saved_image(path, pixels, is_color)


def _opaque(part: Part) -> Part:
    return replace(part, colors=np.maximum(part.colors, _OPAQUE))


def _remapped(mesh: ExportMesh, submesh: Submesh, material: Any, uvs: NDArray) -> Submesh:
    """A river keeps the UVs that run along it, as its last set."""
    flow = {_FLOW: submesh.uvs[UV_MAP]} if mesh.part == "river" and UV_MAP in submesh.uvs else {}
    return replace(submesh, material=material, uvs={UV_MAP: uvs, **flow})


def _from_above(submesh: Submesh, frame: Submesh) -> NDArray[np.float32]:
    low, high = frame.part.positions[:, :2].min(axis=0), frame.part.positions[:, :2].max(axis=0)
    places = (submesh.part.positions[:, :2] - low) / (high - low)
    return (0.01 + 0.98 * places)[submesh.part.triangles]
