"""Welds chunks by exact position and checks that the result is a sound surface."""

from dataclasses import dataclass

import numpy as np

from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.vertex_grid import wrap_width
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.grid import hexes


def mesh_all(hex_map):
    return {key: mesh_chunk(Window(hex_map, key)) for key in chunks_of(hex_map)}


def corners_of(chunks, *names):
    """(T, 3, 7): the position in map space and the colour at each corner of each triangle."""
    found = [
        np.hstack([part.positions + np.array(chunk.origin), part.colors])[part.triangles]
        for chunk in chunks.values()
        for name, part in chunk.parts.items()
        if name in names
    ]
    return np.concatenate(found) if found else np.empty((0, 3, 7))


def plan_areas(corners):
    """Twice each triangle's signed area from above."""
    a, b = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]


def heights_at(corners, points):
    """(P, T): each triangle's z over each point, or NaN where it does not cover the point."""
    corners = corners[np.abs(plan_areas(corners)) > 0]
    to = corners[None, :, :, :2] - points[:, None, None, :2]
    following = np.roll(to, -1, axis=2)
    spans = to[..., 0] * following[..., 1] - to[..., 1] * following[..., 0]
    weights = np.roll(spans, -1, axis=2) / plan_areas(corners)[:, None]
    return np.where((weights >= -1e-9).all(axis=2), (weights * corners[..., 2]).sum(axis=2), np.nan)


@dataclass
class Welded:
    points: np.ndarray
    triangles: np.ndarray

    @classmethod
    def of(cls, corners):
        flat = np.ascontiguousarray(corners[..., :3].reshape(-1, 3) + 0.0)
        _, firsts, numbers = np.unique(flat.view("S24").ravel(), True, True)
        return cls(flat[firsts], numbers.reshape(-1, 3))

    @property
    def edges(self):
        return np.stack([self.triangles, np.roll(self.triangles, -1, axis=1)], -1).reshape(-1, 2)

    @classmethod
    def on(cls, hex_map, corners):
        """If the map wraps, welded as if copies of it lay side by side."""
        if hex_map.settings.wrap_columns:
            corners = corners.copy()
            corners[..., 0] %= wrap_width(hex_map.settings)
        return cls.of(corners)

    def open_edges(self):
        edges, count = self.edges, len(self.points)
        keys = edges @ (count, 1)
        assert len(np.unique(keys)) == len(keys), "two triangles lie on one side of an edge"
        return edges[~np.isin(edges @ (1, count), keys)]


def assert_unbroken(hex_map, corners):
    """No flipped or empty triangle, and just the holes that the cells have. Returns the rim."""
    assert (plan_areas(corners) > 0).all(), "a triangle is flipped or has no area"

    # A crack or a T-junction is a hole that the cells do not have.
    ground = Welded.on(hex_map, corners)
    rim = ground.open_edges()
    edge_count = (len(ground.edges) + len(rim)) // 2
    beside = hex_map.contains(hexes.neighbours(hex_map.cells()))
    expected = len(hex_map) - beside.sum() // 2 + (beside & np.roll(beside, 1, axis=1)).sum() // 3
    assert len(ground.points) - edge_count + len(ground.triangles) == expected
    return rim


def assert_one_sheet(hex_map, chunks=None):
    """Unbroken, and with no slit from the rim either: the skirt takes every open edge."""
    chunks = chunks or mesh_all(hex_map)
    rim = assert_unbroken(hex_map, corners_of(chunks, "ground"))
    closed = Welded.on(hex_map, corners_of(chunks, "ground", "skirt"))
    base = closed.points[closed.open_edges()]
    assert len(base) == len(rim)
    assert (base[..., 2] <= -0.99 * hex_map.settings.skirt_depth * hex_map.settings.cell_size).all()
