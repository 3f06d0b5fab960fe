"""Lean meshes: the look of a chunk's parts, from as few triangles and attributes as will do."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...meshing.core.attribute_names import CELL, SHORE
from ...meshing.core.parts import Part
from ...meshing.lod.thinning import thinned
from ...meshing.lod.welding import equal_rows
from ...model.hexmap import HexMap
from ...model.surface.levels import water_heights
from .facets import Welded
from .submeshes import Submesh

# Lengths are in cell sizes.
_CLOSE = 0.003  # the tolerance of roads and of the ground under them, which must not come through
_NEAR = 0.25  # the side of the squares in which the ground counts as being under a road
_LOOSE_AGREEMENT = 0.6
_SHORE_SPAN = 4  # the distance from the shore that counts like black against white
_RUGGED = 2.2  # times the tolerances, on faceted rock, where no eye can tell one crag from another
_OF_DEPTH = 0.45  # the tolerance of a bed, as a share of the water over it
_MURKY = 0.07  # the depth at which half of a bed's colour is hidden


@dataclass(frozen=True)
class Fidelity:
    """How far a lean mesh may be from the full one."""

    shape: float  # in cell sizes
    color: float  # of the way from black to white, as the eye sees it
    normal: float  # in radians, about
    agreement: float = _LOOSE_AGREEMENT  # the cosine of the most that a face may turn at once
    sideways: float = 1.0  # how many times further than ``shape`` a slope may shift sideways


FINE = Fidelity(shape=0.008, color=0.025, normal=0.2)
COARSE = Fidelity(shape=0.023, color=0.055, normal=0.7)
# Terraces may straighten, but must not flatten into ramps.
COARSE_STEPS = Fidelity(shape=0.03, color=0.07, normal=1, agreement=0.9, sideways=3)


def lean_parts(
    parts: Mapping[str, Submesh], hex_map: HexMap, fidelity: Fidelity
) -> dict[str, Submesh]:
    """Parts of one chunk, whose materials show vertex colours. Each keeps its whole outline."""
    if not parts:
        return {}
    cell_size = hex_map.settings.cell_size
    welded = [Welded(submesh) for submesh in parts.values()]
    tolerances, agreements, shades = [], [], []
    for name, own in zip(parts, welded, strict=True):
        tolerance = np.full(len(own.places), _CLOSE if name in ("road", "wall") else fidelity.shape)
        slack = np.ones(len(own.places), np.float32)
        agreement = np.full(len(own.places), fidelity.agreement)
        if name == "ground":
            slack = np.where(own.in_facet, np.float32(_RUGGED), slack)
            depths = depths_over(own.part, hex_map)
            tolerance = np.maximum(tolerance * slack, depths * _OF_DEPTH)
            agreement[depths > _MURKY] = _LOOSE_AGREEMENT
            slack += (depths / _MURKY).clip(0, 4) ** 2
            if "road" in parts:
                tolerance[_is_near(own.part, parts["road"].part, _NEAR * cell_size)] = _CLOSE
        tolerances.append(tolerance.take(own.a_vertex))
        agreements.append(agreement.take(own.a_vertex))
        shades.append(_shades(own.part, fidelity) / slack[:, None])

    # All at once, since numpy's cost for each call outweighs a small part's arithmetic.
    first_places = np.cumsum([0, *(len(own.a_vertex) for own in welded)])
    first_vertices = np.cumsum([0, *(len(own.places) for own in welded)])
    units = np.array([fidelity.sideways, fidelity.sideways, 1]) * cell_size
    faces, kept = thinned(
        np.vstack([own.part.positions[own.a_vertex] for own in welded]) / units,
        np.vstack(shades),
        np.hstack([own.places + first for own, first in zip(welded, first_places, strict=False)]),
        np.vstack([o.part.triangles + n for o, n in zip(welded, first_vertices, strict=False)]),
        np.hstack(tolerances),
        np.hstack(agreements),
    )
    ends = kept.searchsorted(np.cumsum([len(submesh) for submesh in parts.values()]))[:-1]
    pieces = zip(parts, welded, np.split(faces, ends), first_vertices, strict=False)
    return {name: own.with_faces(left - first) for name, own, left, first in pieces}


def _shades(part: Part, fidelity: Fidelity) -> NDArray[np.float32]:
    """(V, 6): colour, alpha and tilt, in units of what each may change by."""
    shades = np.zeros((len(part.colors), 6), np.float32)
    shades[:, :4] = np.sqrt(part.colors.clip(0)) / fidelity.color
    if part.normals is not None:
        shades[:, 4:] = part.normals[:, :2] / fidelity.normal
    if SHORE in part.attributes:  # a game's waves follow it
        shades[:, 4] = part.attributes[SHORE] / (_SHORE_SPAN * fidelity.color)
    return shades


def depths_over(ground: Part, hex_map: HexMap) -> NDArray[np.float32]:
    """(V,) in cell sizes: of the water that hides each vertex. The artist's own may be clear."""
    if CELL not in ground.attributes or hex_map.look.water:
        return np.zeros(len(ground.positions), np.float32)
    cells, settings = ground.attributes[CELL], hex_map.settings
    chosen, numbers = equal_rows(cells)
    elevation, water = hex_map.read(cells[chosen].astype(np.int64), ["elevation", "water"]).values()
    surfaces = np.where(water > elevation, water_heights(settings, water), -np.inf).take(numbers)
    return ((surfaces - ground.positions[:, 2]).clip(0) / settings.cell_size).astype(np.float32)


def _is_near(ground: Part, road: Part, side: float) -> NDArray[np.bool_]:
    """(V,): in or beside a square that the road has a corner, or the middle of an edge, in."""
    corners = road.positions[road.triangles, :2]
    points = np.vstack([corners, (corners + np.roll(corners, 1, axis=1)) / 2]).reshape(-1, 2)

    def squares(places: NDArray) -> NDArray[np.int64]:
        x, y = np.floor(places / side).astype(np.int64).T
        return x * (1 << 20) + y

    around = np.add.outer([-1 << 20, 0, 1 << 20], [-1, 0, 1]).ravel()
    return np.isin(squares(ground.positions[:, :2]), np.unique(squares(points))[:, None] + around)
