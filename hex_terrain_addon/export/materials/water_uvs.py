"""Puts what a water shader needs in UV sets, which every format and engine carries.

The third set is the distance from the shore and the water's state; the fourth is its flow.
See docs/engines.md.
"""

from dataclasses import replace

import numpy as np

from ...meshing.core.attribute_names import FLOW, FOAM, SHORE, WATER_KIND
from ...scene.chunks.meshes import UV_MAP
from ..meshes.submeshes import Submesh

_STATES = np.array([-1, -1, -2], np.float32)  # of murk, ice and lava


def with_water_uvs(submesh: Submesh, is_gltf: bool, gets_lightmap: bool) -> Submesh:
    """A submesh with no living water is left as it is. A lightmap will become the second set."""
    part = submesh.part
    if SHORE not in part.attributes:
        return submesh
    none = np.zeros((len(part.positions), 3), np.float32)
    kinds = part.attributes.get(WATER_KIND, none)
    foam = part.attributes.get(FOAM, none[:, 0]) * (1 - kinds.sum(axis=1))
    shore = np.column_stack([part.attributes[SHORE], foam + (kinds * _STATES).sum(axis=1)])
    data = {"Shore": shore, "Current": part.attributes.get(FLOW, none[:, :2])}
    if is_gltf:  # which is going to store 1 - v
        data = {name: np.column_stack([uv[:, 0], 1 - uv[:, 1]]) for name, uv in data.items()}
    spare = np.zeros((len(submesh), 3, 2), np.float32)
    sets = list(submesh.uvs.items()) or [(UV_MAP, spare)]
    before = 1 if gets_lightmap else 2
    if len(sets) < before:
        sets.append(("Spare", spare))
    sets[before:before] = [(name, uv.take(part.triangles, axis=0)) for name, uv in data.items()]
    return replace(submesh, uvs=dict(sets))
