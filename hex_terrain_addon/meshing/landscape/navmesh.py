"""The Landscape's navmesh: that of level, regular cells, cut finer and laid over the relief."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...model.surface.landscape import LandscapeSurface
from ..core.batch import Batch
from ..core.parts import Part
from ..core.vertex_grid import grid_step, origins_of
from ..gameplay.collider import plain_site
from ..gameplay.navmesh import CLEARANCE, NAVMESH, navmesh_part, plan_navmesh

_TOP = 0.62  # the share of a cell that is clear of the cliffs and coasts that wander into it


def mesh_navmesh(batch: Batch, gap: float) -> tuple[Part, NDArray] | None:
    """The part, and the chunk of each vertex."""
    settings, hex_map = batch.settings, batch.hex_map
    regular = settings.replace(solid=_TOP, noise=0, height_noise=0, gap=0)
    plan = plan_navmesh(plain_site(replace(batch, settings=regular)), hex_map, gap).get(NAVMESH)
    if plan is None:
        return None
    flat, grid = plan.build(), grid_step(settings)
    edges = np.sort([flat.triangles, np.roll(flat.triangles, -1, axis=1)], axis=0).reshape(2, -1)
    ends, middles = np.unique(edges, axis=1, return_inverse=True)
    (a, b, c), (ab, bc, ca) = flat.triangles.T, middles.reshape(-1, 3).T + len(flat.positions)
    quarters = np.array([[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]).transpose(2, 0, 1)
    halfway = np.floor(flat.positions[ends].sum(axis=0) / (2 * grid)) * grid
    positions = np.vstack([flat.positions, halfway])
    chunks = np.append(plan.chunks, plan.chunks[ends[0]])

    points = positions[:, :2] + origins_of(settings, batch.first_cells)[chunks]
    heights = LandscapeSurface(hex_map).walking_heights(points) + CLEARANCE * settings.cell_size
    positions[:, 2] = np.rint(heights / grid) * grid + 0
    order = chunks.argsort(kind="stable")
    triangles = order.argsort().astype(np.int32)[quarters.reshape(-1, 3)]
    triangles = triangles[chunks[order][triangles[:, 0]].argsort(kind="stable")]
    return navmesh_part(positions[order], triangles), chunks[order]
