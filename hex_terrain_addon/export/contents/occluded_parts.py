"""Darkens the parts of a chunk by the occlusion from the relief and the props around it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...meshing.core.attribute_names import OCCLUSION
from ...meshing.core.chunks import ChunkKey
from ...meshing.core.instances import Instances
from ...meshing.core.parts import ChunkMesh, Part
from ...meshing.occlusion import Occlusion, chunks_around
from ...model.hexmap import HexMap
from .batch_meshing import meshed
from .prop_models import Models


class Occluder:
    def __init__(self, hex_map: HexMap, models: Models) -> None:
        self._hex_map, self._models = hex_map, models
        self._props: dict[ChunkKey, NDArray] = {}  # as ``Occlusion`` takes them
        self._sizes: dict[str, NDArray] = {}  # the radius and height of each model

    def of(self, key: ChunkKey, chunk: ChunkMesh) -> Mapping[str, NDArray[np.float32]]:
        """The occlusion at the vertices of each part but the skirt."""
        points = {
            name: part.positions + np.array(chunk.origin)
            for name, part in chunk.parts.items()
            if name != "skirt" and not isinstance(part, Instances)
        }
        if not points:
            return {}
        places = np.concatenate(list(points.values()))[:, :2]
        low, high = places.min(axis=0), places.max(axis=0)
        occlusion = Occlusion(self._hex_map, low, high, self._props_around(key))
        return {name: occlusion.at(own) for name, own in points.items()}

    def _props_around(self, key: ChunkKey) -> NDArray:
        keys = chunks_around(self._hex_map, key)
        for window, chunk in meshed(self._hex_map, [k for k in keys if k not in self._props]):
            self._props[window.key] = self._props_of(chunk)
        props = np.concatenate([self._props[k] for k in keys])
        if self._hex_map.settings.wrap_columns:  # those beyond the seam are a lap away
            lap = np.array([self._hex_map.layout.lap_length, 0, 0, 0])
            props = np.concatenate([props - lap, props, props + lap])
        return props

    def _props_of(self, chunk: ChunkMesh) -> NDArray:
        part, found = chunk.parts.get("props"), [np.zeros((0, 4))]
        placements = (
            [*self._models.placements(part, chunk.origin)] if isinstance(part, Instances) else []
        )
        unknown = [placed.model for placed in placements if placed.model not in self._sizes]
        self._sizes |= dict.fromkeys(unknown, np.zeros(2))  # a model may have no faces
        for name, model in self._models.meshes(unknown).items():
            points = np.concatenate([submesh.part.positions for submesh in model.submeshes])
            self._sizes[name] = np.array(
                [np.ptp(points[:, :2], axis=0).sum() / 4, points[:, 2].max()]
            )
        for placed in placements:
            sizes = np.abs(placed.scales[:, [0, 2]]) * self._sizes[placed.model].clip(0)
            found.append(np.hstack([placed.positions[:, :2], sizes]))
        return np.concatenate(found)


def darkened(part: Part, occlusion: NDArray[np.float32]) -> Part:
    """The attribute is for a ground with textures, whose material does not show the colours."""
    colors = part.colors.copy()
    colors[:, :3] *= 1 - occlusion[:, None]
    return replace(part, colors=colors, attributes={**part.attributes, OCCLUSION: occlusion})
