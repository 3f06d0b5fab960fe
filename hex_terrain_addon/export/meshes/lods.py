"""Levels of detail. All keep every vertex of their chunk's border, so any two meet exactly."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from mathutils.bvhtree import BVHTree
from numpy.typing import NDArray

from ...meshing.core.outlines import Faces, flags_at
from ...meshing.core.parts import Part
from ...meshing.lod.rims import rim_and_outline
from ...meshing.lod.simplify import Reduction, simplify
from ...meshing.lod.welding import equal_rows
from ...model.settings import Settings
from .submeshes import Submesh

Level = Mapping[str, Sequence[Submesh]]  # by part

# Lengths are in cell sizes.
_COLOR_WEIGHT = 0.8  # black against white is as plain to see as a step of this height
_TOLERANCE = 0.015  # of all but the ground, at level 0. It doubles with each level
# Tried in turn until a level is halved: times the tolerance, and the share of triangles to keep.
_EFFORTS = ((1, 0.5), (3, 0.4), (6, 0.25))
_BORDER_WIDTH = 0.2
_CLEARANCE = 0.02  # that is kept over the ground, for each level
_LIES_ON_GROUND = ("road", "river", "water")


def lower_levels(chunks: Sequence[Level], count: int, settings: Settings) -> list[list[Level]]:
    """``count`` levels of each, with half the triangles of the one before as far as that can be."""
    if not count:
        return [[] for _ in chunks]
    # A landscape's ground is split along each colour border, and splits are locked as outlines.
    levels = [[_with_ground_welded(full) if settings.is_landscape else full] for full in chunks]
    seams = [_seams(first) for (first,) in levels]
    efforts = _EFFORTS[:1] if settings.gap else _EFFORTS  # more would eat a board's tiles
    for number in range(1, count + 1):
        before, lower = [own[-1] for own in levels], dict[int, Level]()
        due = list(range(len(chunks)))
        for slack, share in efforts:
            tolerance = _TOLERANCE * 2**number * slack
            tried = _lower([(before[i], seams[i]) for i in due], settings, share, tolerance)
            lower.update(zip(due, tried, strict=True))
            due = [i for i in due if triangles_in(lower[i]) > triangles_in(before[i]) // 2]
        for i, own in enumerate(levels):
            own.append(lower[i])
    return [
        [
            _with_ground_lowered(level, full, n * _CLEARANCE * settings.cell_size)
            for n, level in enumerate(own[1:], 1)
        ]
        for own, full in zip(levels, chunks, strict=True)
    ]


def _lower(
    chunks: Sequence[tuple[Level, NDArray]], settings: Settings, share: float, tolerance: float
) -> list[Level]:
    """From each chunk's level and seams, its next level.

    The other parts aim at ``share`` of their triangles, and the ground makes up the rest.
    """
    size, levels = settings.cell_size, [level for level, _ in chunks]

    def of_part(level: Level, seams: NDArray, name: str, submesh: Submesh) -> Reduction:
        locked = _locked(name, submesh.part, seams, settings) if "ground" in level else None
        return _reduction(submesh, locked, share, size, tolerance)

    def of_ground(level: Level, others: Level, submesh: Submesh) -> Reduction:
        spare = triangles_in(level) // 2 - triangles_in(others)
        kept = np.clip(spare / sum(map(len, level["ground"])), share * 0.6, 0.5)
        return _reduction(submesh, None, kept, size)

    others = _simplified(
        [{n: own for n, own in level.items() if n != "ground"} for level in levels],
        lambda i, name, submesh: of_part(*chunks[i], name, submesh),
    )
    grounds = _simplified(
        [{n: own for n, own in level.items() if n == "ground"} for level in levels],
        lambda i, _, submesh: of_ground(levels[i], others[i], submesh),
    )
    return [{**a, **b, **c} for a, b, c in zip(levels, others, grounds, strict=True)]


def _simplified(
    levels: Sequence[Level], reduction_of: Callable[[int, str, Submesh], Reduction]
) -> list[Level]:
    """``reduction_of`` is given each submesh, after its level's index and its part's name."""
    faces = simplify(
        reduction_of(i, name, submesh)
        for i, level in enumerate(levels)
        for name in level
        for submesh in level[name]
    )
    return [{n: [_with_faces(s, next(faces)) for s in own[n]] for n in own} for own in levels]


def triangles_in(level: Level) -> int:
    return sum(len(submesh) for submeshes in level.values() for submesh in submeshes)


def _with_ground_welded(level: Level) -> Level:
    return {n: [*map(_welded, own)] if n == "ground" else own for n, own in level.items()}


def _welded(submesh: Submesh) -> Submesh:
    """Vertices in one place become one, with their mean colour and normal."""
    part = submesh.part
    chosen, numbers = equal_rows(part.positions)

    def means(values: NDArray) -> NDArray[np.float32]:
        sums = np.column_stack([np.bincount(numbers, column) for column in values.T])
        return (sums / np.bincount(numbers)[:, None]).astype(np.float32)[numbers]

    normals = None if part.normals is None else means(part.normals)
    if normals is not None:
        normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30)
    triangles = chosen[numbers][part.triangles]
    return submesh.with_part(triangles=triangles, colors=means(part.colors), normals=normals)


def _seams(full: Level) -> NDArray[np.float64]:
    """(E, 2, 2): where the ground meets another chunk's, which is its outline but for the rim."""
    if "ground" not in full or len(full) == 1:  # the ground itself needs none
        return np.zeros((0, 2, 2))
    ground, skirt = (
        [s.part.positions[_open_edges(s.part), :2] for s in full.get(name, ())]
        for name in ("ground", "skirt")
    )
    # As complex numbers, an edge's ends are sorted by x and then by y.
    ends = np.sort(np.concatenate(ground + skirt).astype(float, order="C").view(complex), axis=1)
    edges = ends.view(float)
    if not len(edges):
        return edges
    lasts, _ = equal_rows(edges)
    return edges[lasts[lasts < sum(map(len, ground))]]


def _open_edges(part: Part) -> NDArray[np.intp]:
    return rim_and_outline(part.triangles.astype(np.intp), len(part.positions))[1]


def _outline(part: Part) -> NDArray[np.bool_]:
    return flags_at(_open_edges(part), len(part.positions))


def _locked(name: str, part: Part, seams: NDArray, settings: Settings) -> NDArray[np.bool_]:
    """(V,): a part's outline where it is near a seam, and the skirt's where it meets the ground."""
    places = part.positions[:, :2] @ (1, 1j)
    locked = np.zeros(len(places), bool)
    if name == "skirt":
        downwards = (-part.positions[:, 2]).argsort(kind="stable")
        locked[downwards[np.unique(places[downwards], return_index=True)[1]]] = True
    outline = np.flatnonzero(_outline(part) & ~locked)
    # A river's bridge goes with the cell upstream, so its seam may be a bridge from the ground's.
    width = _BORDER_WIDTH + (name == "river") * 2 * (1 - settings.solid)
    starts, ends = (seams @ (1, 1j)).T
    spans = np.where(ends == starts, 1e-9, ends - starts)
    width *= settings.cell_size
    left, right = seams[..., 0].min(axis=1) - 2 * width, seams[..., 0].max(axis=1) + 2 * width
    for some in np.array_split(outline, len(outline) * len(starts) // 2**20 + 1):
        xs = places.real[some, None]
        near = np.flatnonzero((left < xs) & (xs < right))  # the others are surely too far
        vertex, seam = np.divmod(near, len(starts))
        offsets, span = places[some[vertex]] - starts[seam], spans[seam]
        gaps = np.abs(offsets - (offsets / span).real.clip(0, 1) * span)
        locked[some[vertex[gaps < width]]] = True
    return locked


def _reduction(
    submesh: Submesh,
    locked: NDArray | None,
    share: float,
    cell_size: float,
    tolerance: float = np.inf,
) -> Reduction:
    part = submesh.part
    shades = np.sqrt(part.colors.clip(0)) * _COLOR_WEIGHT  # near enough to how the eye sees them
    points = np.hstack([part.positions / cell_size, shades])
    return Reduction(points, part.triangles, locked, max(int(len(submesh) * share), 2), tolerance)


def _with_faces(submesh: Submesh, faces: Faces) -> Submesh:
    part = submesh.part
    if not len(faces):
        return submesh
    a_corner = np.zeros(len(part.positions), np.intp)
    a_corner[part.triangles.ravel()] = np.arange(part.triangles.size)
    uvs = {n: own.reshape(-1, 2).take(a_corner[faces], axis=0) for n, own in submesh.uvs.items()}
    return replace(submesh.with_part(triangles=faces), uvs=uvs).only(slice(None))


def _with_ground_lowered(level: Level, full: Level, clearance: float) -> Level:
    """The level with its ground lowered wherever it has come up through a road or water."""
    ceiling = [
        _ceiling_points(before.part, after.part, ground.part, clearance, name == "road")
        for name in _LIES_ON_GROUND
        for before, after in zip(full.get(name, ()), level.get(name, ()), strict=True)
        for ground in full.get("ground", ())
    ]
    if not ceiling:
        return level
    return {**level, "ground": [_lowered(s, np.concatenate(ceiling)) for s in level["ground"]]}


def _ceiling_points(
    before: Part, after: Part, ground: Part, clearance: float, is_road: bool
) -> NDArray:
    """(N, 3): points that the ground should stay under."""
    a, b, c = corners = before.positions[before.triangles.T].astype(np.float64)
    normals = np.cross(b - a, c - a)
    faces_up = normals[:, 2] > 0.3 * np.linalg.norm(normals, axis=1)
    points = corners.mean(axis=0)[faces_up]
    if is_road:
        points = np.vstack([points, before.positions[np.unique(before.triangles[faces_up])]])
    depths = points[:, 2] - _below(ground, points)[1]
    points, depths = points[depths > 0], depths[depths > 0]
    heights = np.fmin(points[:, 2], _below(after, points)[1])
    points[:, 2] = heights - (clearance if is_road else np.minimum(depths, clearance))
    return points


def _lowered(ground: Submesh, ceiling: NDArray) -> Submesh:
    part = ground.part
    faces = _below(part, ceiling)[0]
    ceiling, corners = ceiling[faces >= 0], part.triangles[faces[faces >= 0]]
    x, y = (part.positions[corners, :2] - ceiling[:, None, :2]).transpose(2, 0, 1)
    weights = np.roll(x, -1, 1) * np.roll(y, 1, 1) - np.roll(x, 1, 1) * np.roll(y, -1, 1)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
    free = weights.clip(0, 1) * ~_outline(part)[corners]
    # Right beside the locked border, a small gain would take a deep pit, so it is left as it is.
    shares = free / np.maximum((free**2).sum(axis=1, keepdims=True), 0.05)
    positions = part.positions.copy()
    excess = ((positions[corners, 2] * weights).sum(axis=1) - ceiling[:, 2]).clip(0)
    drops = np.zeros(len(positions))
    np.maximum.at(drops, corners, shares * excess[:, None])
    positions[:, 2] -= drops
    return ground.with_part(positions=positions)


def _below(part: Part, points: NDArray) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The highest face at the x and y of each point, and its height there; or -1 and NaN."""
    tree: Any = BVHTree.FromPolygons(
        part.positions.tolist(), part.triangles.tolist(), all_triangles=True
    )
    top = float(part.positions[:, 2].max() + np.ptp(part.positions, axis=0).max() / 100)
    hits = [tree.ray_cast((x, y, top), (0, 0, -1)) for x, y in points[:, :2].tolist()]
    faces = np.array([-1 if hit[2] is None else hit[2] for hit in hits], np.intp)
    return faces, top - np.array([hit[3] for hit in hits], np.float64)
