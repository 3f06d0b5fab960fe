"""The models that props and tiles share, and the placements of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import bpy
import numpy as np

from ...meshing.core.instances import MODEL, SCALE, SET, TURN, Instances
from ...meshing.core.parts import Part
from ...meshing.props.models import built_in_models
from ...scene.chunks.part_materials import material_for
from ...scene.props.instance_meshes import meshes_of
from ...scene.props.sources import PropSources
from ..meshes.export_mesh import ExportMesh
from ..meshes.submeshes import Submesh, submeshes_of
from ..node_names import model_name, safe_word
from ..temporary_scene import Stage
from .placements import Placements


class Models:
    """A model's name depends only on the map's sets of models, never on what is being built."""

    def __init__(self, stage: Stage, sources: PropSources) -> None:
        self._stage, self._sources = stage, sources
        self._labels = [sources.model_names(each) for each in sources.prop_sets]
        self._names: list[list[str]] = []
        seen: Counter[str] = Counter()
        for labels in self._labels:
            self._names.append([])
            for label in labels:
                self._names[-1].append(model_name(label, seen[safe_word(label).lower()]))
                seen[safe_word(label).lower()] += 1

    @property
    def names(self) -> list[str]:
        return [name for names in self._names for name in names]

    def placements(self, instances: Instances, origin: Sequence[float]) -> Iterator[Placements]:
        sets, models = instances.attributes[SET] - 1, instances.attributes[MODEL]
        keys = sets.astype(np.int64) << 32 | models
        for key in np.unique(keys).tolist():
            (number, model), chosen = divmod(key, 1 << 32), np.flatnonzero(keys == key)
            yield Placements(
                self._names[number][model],
                self._labels[number][model],
                self._sources.layers[number],
                instances.cells[chosen],
                instances.positions[chosen] + np.array(origin),
                instances.attributes[TURN][chosen],
                instances.attributes[SCALE][chosen],
                are_tiles=self._sources.layers[number] == self._sources.kit_layer,
            )

    def meshes(self, wanted: Sequence[str]) -> dict[str, ExportMesh]:
        """Those that have any faces, by name."""
        return {
            name: ExportMesh(name, "model", submeshes)
            for number, names in enumerate(self._names)
            if not set(names).isdisjoint(wanted)
            for name, submeshes in self._submeshes(number, wanted)
            if submeshes
        }

    def _submeshes(self, number: int, wanted: Sequence[str]) -> Iterator[tuple[str, list[Submesh]]]:
        names, collection = self._names[number], self._sources.sets(None)[number]
        if collection is None:  # built-in models that the file lacks, so nobody has changed them
            models = built_in_models(self._sources.prop_sets[number].kind)
            for name, model in zip(names, models, strict=True):
                if name in wanted:
                    yield name, [Submesh(model.part, material_for("props"))]
            return
        for name, meshes in zip(names, meshes_of(collection, self._stage.scene), strict=True):
            submeshes = [s for mesh in meshes if name in wanted for s in submeshes_of(mesh)]
            bpy.data.batch_remove(meshes)
            yield name, by_material(submeshes)


def copies(submesh: Submesh, placed: Placements, origin: Sequence[float]) -> Submesh:
    """One submesh that holds a model's ``submesh`` at each placement, measured from ``origin``."""
    part, count = submesh.part, len(placed.cells)
    cosines, sines = np.cos(placed.turns)[:, None], np.sin(placed.turns)[:, None]

    def turned(vectors: Any) -> Any:
        x, y, z = vectors.transpose(2, 0, 1)
        return np.stack([x * cosines - y * sines, x * sines + y * cosines, z], axis=-1)

    positions = turned(part.positions * placed.scales[:, None])
    positions += (placed.positions - origin)[:, None]
    normals = None
    if part.normals is not None:
        normals = turned(part.normals / placed.scales[:, None]).reshape(-1, 3)
        normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    triangles = part.triangles + np.arange(count, dtype=np.int32)[:, None, None] * len(part.colors)
    corners = {name: np.tile(uvs, (count, 1, 1)) for name, uvs in submesh.uvs.items()}
    mirrored = (placed.scales.prod(axis=1) < 0).repeat(len(submesh))
    for each in (triangles := triangles.reshape(-1, 3), *corners.values()):
        each[mirrored] = each[mirrored, ::-1]
    colors = np.tile(part.colors, (count, 1))
    merged = Part(positions.reshape(-1, 3), triangles, colors, normals=normals)
    return replace(submesh, part=merged, uvs=corners)


def by_material(submeshes: Sequence[Submesh]) -> list[Submesh]:
    """Submeshes that are alike in all but their triangles become one, and so one draw call."""
    groups: dict[tuple, list[Submesh]] = {}
    for s in submeshes:
        kind = (s.material, s.has_colors, s.part.normals is None, *s.uvs, *s.part.attributes)
        groups.setdefault(kind, []).append(s)
    return [_joined(group) for group in groups.values()]


def _joined(submeshes: Sequence[Submesh]) -> Submesh:
    first, parts = submeshes[0], [submesh.part for submesh in submeshes]
    starts = np.cumsum([0, *(len(part.positions) for part in parts)]).tolist()
    part = Part(
        np.concatenate([p.positions for p in parts]),
        np.concatenate([p.triangles + start for p, start in zip(parts, starts, strict=False)]),
        np.concatenate([p.colors for p in parts]),
        attributes={
            n: np.concatenate([p.attributes[n] for p in parts]) for n in parts[0].attributes
        },
        normals=None if parts[0].normals is None else np.concatenate([p.normals for p in parts]),
    )
    uvs = {name: np.concatenate([s.uvs[name] for s in submeshes]) for name in first.uvs}
    return replace(first, part=part, uvs=uvs)
