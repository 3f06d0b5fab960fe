"""Gives each surface a material that the engine can show, and the UVs that go with it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.notices import progress
from ...scene.chunks.meshes import UV_MAP
from ..meshes.export_mesh import Body
from ..meshes.submeshes import Surface
from ..node_names import word
from ..options import BuildOptions
from ..presets import PRESETS
from ..temporary_scene import Stage
from .baking import bake, bake_gap, image_side
from .color_texture import swatches_for
from .fbx_images import ShippedMaterials
from .material_kinds import Shading, is_see_through, output_of, saved_image, shading_of, stand_in
from .uv_unwrapping import unwrapped

_OPAQUE = np.array([0, 0, 0, 1], np.float32)
_FLOW = "Flow"
_LIGHTMAP = "Lightmap"
_LIGHTMAP_GAP = 2 / 256  # two texels of a small lightmap


class Painter:
    """Images are saved beside ``path``, under names that begin with its stem."""

    def __init__(self, stage: Stage, path: Path, options: BuildOptions, cell_size: float) -> None:
        self._stage, self._path, self._options = stage, path, options
        self._density = options.bake_detail / cell_size
        self._shading_of = cache(shading_of)
        self._distant: dict[tuple, Any] = {}
        self._preset = PRESETS[options.preset]

    def paint(self, bodies: Sequence[Body]) -> None:
        to_bake = [body for body in bodies if any(map(self._needs_baking, body.surfaces))]
        for body in progress(to_bake, "Baking") if to_bake else ():
            body.surfaces = [
                self._baked(body, slot) if self._needs_baking(surface) else surface
                for slot, surface in enumerate(body.surfaces)
            ]
        auto = self._options.colors == "auto"
        if self._options.colors == "texture" or (auto and not self._preset.shows_vertex_colors):
            for see_through in (False, True):
                self._use_swatches(bodies, see_through)
        if self._path.suffix == ".fbx":
            shipped = ShippedMaterials(self._stage, self._path)
            for body in bodies:
                body.surfaces = [replace(s, material=shipped.of(s.material)) for s in body.surfaces]
        for body in bodies:
            # glTF multiplies every material by the mesh's colours, wanted or not.
            body.surfaces = [
                replace(surface, has_colors=self._keeps_colors(surface)).with_part(attributes={})
                for surface in body.surfaces
            ]

    def _keeps_colors(self, surface: Surface) -> bool:
        spare = self._path.suffix == ".fbx" and not self._preset.shows_vertex_colors
        used = self._shading_of(surface.material) is not Shading.PLAIN
        return surface.has_colors and (used or spare)

    def _needs_baking(self, surface: Surface) -> bool:
        shading, colors = self._shading_of(surface.material), self._options.colors
        if colors == "baked":
            return surface.has_colors and output_of(surface.material) is not None
        return (
            colors != "vertex" and shading is Shading.CUSTOM and bool(output_of(surface.material))
        )

    def _baked(self, body: Body, slot: int) -> Surface:
        surface = body.surfaces[slot]
        name = body.name + (f"_{slot + 1}" if slot else "")
        if body.part == "ground" and body.full:
            # Coarse triangles have lost the cells that shaders draw by, so all lower levels share
            # one picture of the full ground, from above.
            full = body.full[slot]
            key = (body.chunk, slot)
            if key not in self._distant:
                side = image_side(full, self._density / 2)
                self._distant[key] = self._material(name, full, body, _from_above(full, full), side)
            return _remapped(body, surface, self._distant[key], _from_above(surface, full))
        side = image_side(surface, self._density * body.zoom / 2 ** min(body.level, 2))
        (uvs,) = unwrapped(self._stage, [surface], bake_gap(side))
        return _remapped(body, surface, self._material(name, surface, body, uvs, side), uvs)

    def _material(self, name: str, surface: Surface, body: Body, uvs: NDArray, side: int) -> Any:
        pixels = bake(self._stage, surface, body.origin, uvs, side)
        alpha = pixels.pop("Alpha", None)
        pixels["Base Color"][..., 3] = 1 if alpha is None else alpha[..., 0]
        images = {
            key: self._image(f"{name}_{word(key)}", own, key.endswith("Color"))
            for key, own in pixels.items()
        }
        if alpha is not None:
            images["Alpha"] = images["Base Color"]
        return stand_in(self._stage, f"{name}_baked", surface.material, images)

    def _use_swatches(self, bodies: Sequence[Body], see_through: bool) -> None:
        """Opaque surfaces get images of their own, which compress to half the size."""
        chosen = [
            (body, surface)
            for body in bodies
            for surface in body.surfaces
            if self._shading_of(surface.material) is Shading.VERTEX
            and is_see_through(surface.material) == see_through
        ]
        if not chosen:
            return
        parts = [surface.part for _, surface in chosen]
        if not see_through:
            parts = [replace(p, colors=np.maximum(p.colors, _OPAQUE)) for p in parts]
        swatches = swatches_for(parts)
        label = "clear_colors" if see_through else "colors"
        images = [
            self._image(label + (f"_{number + 1}" if number else ""), page / 255, True)
            for number, page in enumerate(swatches.pages)
        ]

        @cache
        def material(original: Any, page: int) -> Any:
            # Engines match materials by name, and each file has images of its own.
            name = f"{word(self._path.stem)}{word(original.name)}{page + 1 if page else ''}"
            inputs = ("Base Color", "Alpha")[: 1 + see_through]
            return stand_in(self._stage, name, original, dict.fromkeys(inputs, images[page]))

        replaced = defaultdict(list)
        for (body, old), pages, uvs in zip(
            chosen, swatches.page_numbers, swatches.uvs, strict=True
        ):
            for page in (used := np.unique(pages).tolist()):
                new = _remapped(body, old, material(old.material, page), uvs)
                replaced[id(old)].append(new.only(pages == page) if used[1:] else new)
        for body in bodies:
            body.surfaces = [new for old in body.surfaces for new in replaced.get(id(old), [old])]

    def _image(self, name: str, pixels: NDArray, is_color: bool) -> Any:
        path = self._path.with_name(f"{self._path.stem}_{name}.png")
        return saved_image(path, pixels, is_color)


def with_lightmap(stage: Stage, body: Body) -> list[Surface]:
    """The surfaces of one mesh, with islands that do not overlap as their second UV set."""
    mapped, sets = [], unwrapped(stage, body.surfaces, _LIGHTMAP_GAP)
    for surface, islands in zip(body.surfaces, sets, strict=True):
        first, *others = surface.uvs.items() or [(UV_MAP, islands)]
        others = [(name, uvs) for name, uvs in others if name != _LIGHTMAP]
        mapped.append(replace(surface, uvs=dict([first, (_LIGHTMAP, islands), *others])))
    return mapped


def _remapped(body: Body, surface: Surface, material: Any, uvs: NDArray) -> Surface:
    """A river keeps the UVs that run along it, as its last set."""
    flow = {_FLOW: surface.uvs[UV_MAP]} if body.part == "river" and UV_MAP in surface.uvs else {}
    return replace(surface, material=material, uvs={UV_MAP: uvs, **flow})


def _from_above(surface: Surface, frame: Surface) -> NDArray[np.float32]:
    low, high = frame.part.positions[:, :2].min(axis=0), frame.part.positions[:, :2].max(axis=0)
    places = (surface.part.positions[:, :2] - low) / (high - low)
    return (0.01 + 0.98 * places)[surface.part.triangles]
