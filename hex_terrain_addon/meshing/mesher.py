"""A window of cells in, a chunk's arrays out."""

from collections.abc import Callable, Container, Sequence

from .core.parts import ChunkMesh, Paint
from .core.window import Window
from .kits.tiles import plan_tiles
from .props.placing import plan_props
from .stepped.batching import built, by_chunk, by_strip
from .stepped.dab_caches import last_painted
from .stepped.pieces.ground import plan_ground
from .stepped.pieces.rivers import plan_rivers
from .stepped.pieces.roads import plan_roads
from .stepped.pieces.skirt import plan_skirt
from .stepped.pieces.walls import plan_walls
from .stepped.pieces.water import plan_water
from .stepped.plan import Plan, Site
from .stepped.shader_data import without_unused_weights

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
    return _mesh_together([window])[0]


def mesh_chunks(windows: Sequence[Window]) -> list[ChunkMesh]:
    """What ``mesh_chunk`` gives for a batch of one map's windows, in about half the time."""
    return by_strip(_mesh_together, windows)


def color_chunks(windows: Sequence[Window]) -> list[dict[str, Paint]]:
    """For each of a batch of windows, the parts that painting changes. They come first."""
    return by_strip(_color_together, windows)


def _plans(site: Site, only: Container[str] | None = None) -> dict[str, Plan]:
    planners = _TILED_PLANNERS if site.window.kit.enabled else _PLANNERS
    wanted = (name for name in planners if only is None or name in only)
    return {name: plan for name in wanted if (plan := planners[name](site))}


def _mesh_together(windows: list[Window]) -> list[ChunkMesh]:
    site = Site(windows[0].followed_by(windows[1:]))
    return built(site, _plans(site))


def _color_together(windows: list[Window]) -> list[dict[str, Paint]]:
    joined, shapes = windows[0].followed_by(windows[1:]), tuple(w.shape_stamp for w in windows)
    earlier = last_painted.get(shapes)
    last_painted.clear()
    site = last_painted[shapes] = earlier.repainted(joined) if earlier else Site(joined)
    paints: list[dict[str, Paint]] = [{} for _ in windows]
    for name, plan in _plans(site, only=("ground", "skirt")).items():
        for chunk, vertices in by_chunk(plan.chunks):
            attributes = {key: values[vertices] for key, values in plan.attributes.items()}
            paints[chunk][name] = Paint(plan.colors[vertices], without_unused_weights(attributes))
    return paints
