"""Facets are faces with vertices of their own, as on a landscape's rock.

They are welded so that they can be thinned, and then shaded flat, which in glTF needs no normals.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...meshing.core.outlines import flags_at
from ...meshing.core.parts import Part
from ...meshing.lod.welding import equal_rows
from .submeshes import Submesh

_ALIKE = 0.999  # the cosine between normals that count as one
_SAME_STONE = 0.16  # how far apart the roots of two facets' colours may be, to be blended
_STONES = 3  # the most that meet in one place
_WORTH_A_DRAW = 1000  # facets


class Welded:
    """A submesh with one vertex for each place, colour, UV and normal. Facets' normals blend."""

    def __init__(self, submesh: Submesh) -> None:
        self._submesh, part = submesh, submesh.part
        uses = np.bincount(part.triangles.ravel(), minlength=len(part.positions))
        is_facet = (uses.take(part.triangles.T) == 1).all(axis=0) & (part.normals is not None)
        in_facet = flags_at(part.triangles[is_facet], len(uses))
        if submesh.uvs:  # they belong to corners
            in_facet = in_facet.take(part.triangles.ravel())
            part = part.subset(part.triangles.ravel(), np.arange(part.triangles.size))
        uvs = {name: corners.reshape(-1, 2) for name, corners in submesh.uvs.items()}
        _, places = equal_rows(part.positions)
        part = replace(part, colors=_blended(part.colors, places, np.flatnonzero(in_facet)))
        traits = [places, np.rint(part.colors * 255), *uvs.values()]
        if part.normals is not None:
            traits.append(np.rint(part.normals * 64) * ~in_facet[:, None])
        chosen, numbers = equal_rows(*traits)
        self.part = part.subset(chosen, numbers.take(part.triangles).reshape(-1, 3))
        self.in_facet, self.places = in_facet.take(chosen), places.take(chosen)
        self.a_vertex = np.zeros(places.max() + 1, np.intp)  # of each place
        self.a_vertex[self.places] = np.arange(len(chosen))
        self._uvs = {name: values.take(chosen, axis=0) for name, values in uvs.items()}
        if part.normals is not None:
            sums = np.column_stack([np.bincount(numbers, axis) for axis in part.normals.T])
            self.part = replace(self.part, normals=_unit(sums).astype(np.float32))

    def with_faces(self, faces: NDArray) -> Submesh:
        uvs = {name: values.take(faces, axis=0) for name, values in self._uvs.items()}
        part = _faceted(replace(self.part, triangles=faces), self.in_facet)
        return replace(self._submesh, part=part, uvs=uvs).only(slice(None))


def _blended(colors: NDArray, places: NDArray, vertices: NDArray) -> NDArray[np.float32]:
    """Each facet has a tone of its own. Those of one stone get their mean where they meet."""
    colors = colors.copy()
    for _ in range(_STONES):
        if not len(vertices):
            break
        own, groups = colors.take(vertices, axis=0), places.take(vertices)
        roots, leaders = np.sqrt(own[:, :3].clip(0)), np.zeros(groups.max() + 1, np.intp)
        leaders[groups] = np.arange(len(groups))
        gaps = roots - roots.take(leaders.take(groups), axis=0)
        is_alike = np.einsum("vk,vk->v", gaps, gaps) < _SAME_STONE**2
        own, groups = own[is_alike], groups[is_alike]
        sums = np.column_stack([np.bincount(groups, channel) for channel in own.T])
        colors[vertices[is_alike]] = sums.take(groups, axis=0) / np.bincount(groups)[groups, None]
        vertices = vertices[~is_alike]
    return colors


def _faceted(part: Part, in_facet: NDArray[np.bool_]) -> Part:
    """Facets get vertices of their own again, with the normals of their faces."""
    facets = np.flatnonzero(in_facet.take(part.triangles).sum(axis=1) > 1)
    if part.normals is None or not len(facets):
        return part
    count, triangles = len(part.positions), part.triangles.copy()
    normals = np.vstack([part.normals, _facing(part, facets).repeat(3, axis=0)])
    sources = np.append(np.arange(count), triangles[facets])
    triangles[facets] = np.arange(count, len(sources)).reshape(-1, 3)
    return replace(part.subset(sources, triangles), normals=normals)


def facets_apart(submesh: Submesh) -> list[Submesh]:
    """What is shaded flat needs no normals in glTF, and its faces can then share vertices."""
    part = submesh.part
    if part.normals is None:
        return [submesh]
    normals = part.normals.take(part.triangles.T, axis=0)
    is_flat = (np.einsum("ctk,tk->ct", normals, _facing(part, slice(None))) > _ALIKE).all(axis=0)
    if is_flat.all():
        return [submesh.with_part(normals=None)]
    if (normals[0, is_flat] != normals[0, is_flat][:1]).any(axis=1).sum() < _WORTH_A_DRAW:
        return [submesh]
    return [submesh.only(~is_flat), submesh.only(is_flat).with_part(normals=None)]


def _facing(part: Part, faces: NDArray | slice) -> NDArray[np.float32]:
    a, b, c = part.positions.take(part.triangles[faces].T, axis=0)
    return _unit(np.cross(b - a, c - a))


def _unit(vectors: NDArray) -> NDArray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
