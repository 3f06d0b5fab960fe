"""A window of cells in, a chunk's arrays out."""

from collections.abc import Callable

from .ground import plan_ground
from .parts import ChunkMesh
from .plan import Plan, Site
from .props import plan_props
from .rivers import plan_rivers
from .roads import plan_roads
from .skirt import plan_skirt
from .tiles import plan_tiles
from .walls import plan_walls
from .water import plan_water
from .window import Window

_PLANNERS: dict[str, Callable[[Site], Plan | None]] = {
    "ground": plan_ground,
    "skirt": plan_skirt,
    "water": plan_water,
    "river": plan_rivers,
    "road": plan_roads,
    "wall": plan_walls,
    "props": plan_props,
}
_TILED_PLANNERS = {"wall": plan_walls, "props": plan_props, "tiles": plan_tiles}


def mesh_chunk(window: Window) -> ChunkMesh:
    site = Site(window)
    parts = {name: plan.build() for name, plan in _plans(site).items()}
    return ChunkMesh(site.anchors.origin, parts)


def color_chunk(window: Window) -> dict[str, Plan]:
    """Each part's colours and painted attributes, for a fraction of ``mesh_chunk``'s work."""
    return _plans(Site(window))


def _plans(site: Site) -> dict[str, Plan]:
    planners = _TILED_PLANNERS if site.window.kit.enabled else _PLANNERS
    return {name: plan for name, planner in planners.items() if (plan := planner(site))}
