"""The ground with its cover cut in, and the skirt that hangs from its rim."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...model.grid.indexing import gather, scatter
from ...model.landscape.blending import Floats, total
from ...model.landscape.lattice import NEARNESS as SPOT_NEARNESS
from ...model.landscape.patch import Indices
from ..core import attribute_names as names
from ..core.parts import linear
from .cover import SCREE, Cover
from .cutting import Cloth
from .pieces import Piece, in_order, rows
from .sheet import Sheet

_NORMAL, _DARKNESS, _NEARNESS = slice(3, 6), 6, slice(7, 10)  # rows after the position
_SHADE = np.array([1.0, 0.92, 0.72], np.float32)[:, None]  # hollows are bluer as well as darker
_TURF = 0.1  # of the skirt's depth setting, and at most that share of a cell size
_BASE_LIGHT = 0.55
_FACETS = 6  # how many times more a triangle's own normal counts on rock than the smooth one


def mesh_ground(sheet: Sheet) -> tuple[Piece, Piece | None]:
    """The ground and the skirt."""
    cover, has_weights = Cover(sheet), sheet.batch.has_weights
    values = [sheet.positions, sheet.normals, cover.darkness()]
    values += [_nearness(sheet)] if has_weights else []
    cloth = sheet.cloth(np.vstack(values)).cut(cover.labels, cover.crossing)
    chunks, paints = sheet.chunk_of(sheet.cells), cover.colors()
    rim = cloth.rim.ravel()
    rim_colors = _shaded(paints, cloth.sources[rim], cloth.values[:, rim])
    skirt = _skirt(sheet, cloth.values[:3, rim], rim_colors, chunks[cloth.sources[rim]])

    sources, homes = cloth.sources, cloth.sources if cloth.homes is None else cloth.homes
    cloth = replace(cloth, sources=np.arange(len(sources)))  # to look both up by afterwards
    if not sheet.batch.is_coarse:
        cloth = _faceted(cloth, gather(cover.kinds, sources) >= SCREE)
    cloth, _ = cloth.compacted(gather(gather(chunks, sources), cloth.sources))
    homes = gather(homes, cloth.sources)
    cloth = replace(cloth, sources=gather(sources, cloth.sources))
    colors = _shaded(paints, cloth.sources, cloth.values)
    normals = cloth.values[_NORMAL]
    normals /= np.sqrt(total(normals * normals))
    attributes = _cell_attributes(sheet, cover, cloth.sources, homes)
    if has_weights:
        attributes |= {names.NEARNESS: rows(cloth.values[_NEARNESS])}
        attributes |= _weights(sheet, cover, cloth.sources)
    chunks = gather(chunks, cloth.sources)
    ground = Piece(cloth.values[:3], cloth.triangles, colors, chunks, normals, None, attributes)
    return ground, skirt


def curtain(count: int) -> Indices:
    """(3, 2E): outward faces between a row of E starts and E ends, and such a row under it."""
    start, end, under_start, under_end = np.arange(4 * count).reshape(4, count)
    return np.hstack([[start, under_start, under_end], [start, under_end, end]])


def _shaded(paints: Floats, sources: Indices, values: Floats) -> Floats:
    colors = np.ones((4, len(sources)), np.float32)
    np.multiply(gather(paints, sources), 1 - _SHADE * values[_DARKNESS], out=colors[:3])
    return colors.clip(0, 1, out=colors)


def _faceted(cloth: Cloth, is_hard: NDArray[np.bool_]) -> Cloth:
    """Triangles of rock get vertices of their own, and normals that lean towards their own."""
    hard = np.flatnonzero(gather(is_hard, gather(cloth.sources, cloth.triangles[0])))
    corners = gather(cloth.triangles, hard)
    values = gather(cloth.values, corners)
    a, b, c = values[:3].swapaxes(0, 1)
    (ux, uy, uz), (vx, vy, vz) = b - a, c - a
    facing = np.array([uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx])
    values[_NORMAL] += (facing / np.sqrt(total(facing * facing)) * _FACETS)[:, None]
    values[_DARKNESS] = total(values[_DARKNESS]) * np.float32(0.4)
    triangles = cloth.triangles.copy()
    scatter(triangles, hard, len(cloth.sources) + np.arange(corners.size).reshape(corners.shape))
    values = np.hstack([cloth.values, values.reshape(len(values), -1)])
    return Cloth(
        values, triangles, cloth.rim, np.append(cloth.sources, gather(cloth.sources, corners))
    )


def _cell_attributes(
    sheet: Sheet, cover: Cover, sources: Indices, homes: Indices
) -> dict[str, NDArray]:
    """Vertices in one place name one cell, so that moving the ground by its cells opens no slit."""
    patch, samples = sheet.patch, sheet.samples
    near = samples.near[:3]
    cells = sheet.cells  # on the map's rim, a vertex may belong to a cell that is not there
    if not gather(patch.present, cells).all():
        cells = np.where(gather(patch.present, near[1]), near[1], near[2])
        cells = np.where(gather(patch.present, near[0]), near[0], cells)
    cells = gather(cells, homes)
    stored = sheet.settings.layout.wrapped(patch.cells).astype(np.float32)
    return {
        names.CELL: stored.take(cells, axis=0, mode="wrap"),
        names.ELEVATION: gather(patch.columns["elevation"].astype(np.int32), cells),
        names.TERRAIN: gather(cover.terrains.astype(np.int32), gather(cover.cells, sources)),
    }


def _nearness(sheet: Sheet) -> Floats:
    """(3, V). Of any three cells at a corner, (q - r) % 3 is 0 for one, 1 for one and 2 for one."""
    q, r = sheet.patch.cells.T
    nearness = np.zeros((3, len(sheet.cells)), np.float32)
    kinds = gather((q - r) % 3, sheet.samples.near[:3])
    for kind, share in zip(kinds, gather(SPOT_NEARNESS, sheet.spots), strict=True):
        nearness[kind, np.arange(len(kind))] += share
    return nearness


def _weights(sheet: Sheet, cover: Cover, sources: Indices) -> dict[str, NDArray]:
    """Each vertex is wholly of one terrain, whatever covers that."""
    cells, kinds = gather(cover.cells, sources), gather(cover.kinds, sources)
    terrains, is_tinted = (
        gather(cover.terrains, cells),
        gather(cover.is_painted, cells) | (kinds > 0),
    )
    found = {names.TINT: is_tinted.astype(np.float32), names.COVER: kinds.astype(np.int32)}
    for group in np.unique(terrains // 3).tolist():
        weights = terrains == 3 * group + np.arange(3)[:, None]
        found[names.weights_attribute(3 * group)[0]] = rows(weights)
    return found


def _skirt(sheet: Sheet, rim: Floats, turf_colors: Floats, chunks: NDArray) -> Piece | None:
    """From the starts of the rim's edges, and then their ends."""
    if not len(chunks):
        return None
    settings = sheet.settings
    depth = np.rint(np.float32(settings.skirt_depth) * sheet.per_cell_size)
    turf = np.rint(_TURF * min(depth, sheet.per_cell_size))
    positions = np.tile(rim, 3)
    top, middle, base = positions[2].reshape(3, -1)
    middle -= np.maximum(turf, np.abs(top) * np.float32(2**-20))  # float32 must still hold the drop
    base[:] = np.minimum(-depth, 3 * middle - 2 * top)  # level, but for ground that is as low
    earth = [linear(settings.skirt_color, brightness=light) for light in (1, _BASE_LIGHT)]
    colors = np.hstack([turf_colors, np.repeat(earth, len(chunks), axis=0).T])
    upper = curtain(len(chunks) // 2)
    triangles = np.hstack([upper, upper + len(chunks)])
    return in_order(Piece(positions, triangles, colors, np.tile(chunks, 3)))
