"""A window of cells in, a chunk's arrays out."""

from collections.abc import Callable, Container, Sequence

from ..model.settings import Settings
from .anchors import forget_anchors
from .chunks import ChunkKey
from .ground import plan_ground
from .parts import ChunkMesh, Paint
from .plan import Plan, Site
from .props import plan_props
from .rivers import plan_rivers
from .roads import plan_roads
from .shader_data import without_unused_weights
from .skirt import plan_skirt
from .tiles import plan_tiles
from .together import built, by_chunk, by_strip
from .walls import plan_walls
from .water import plan_water
from .window import Window

_BATCH_CELLS = 2400  # beyond this, the arrays no longer fit a processor's cache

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

# By its windows' shapes. Most dabs of paint fall on the same chunks as the dab before.
_last_painted: dict[tuple[str, ...], Site] = {}


def mesh_chunk(window: Window) -> ChunkMesh:
    return _mesh_together([window])[0]


def mesh_chunks(windows: Sequence[Window]) -> list[ChunkMesh]:
    """What ``mesh_chunk`` gives for a batch of one map's windows, in about half the time."""
    return by_strip(_mesh_together, windows)


def in_batches(settings: Settings, keys: Sequence[ChunkKey]) -> list[Sequence[ChunkKey]]:
    """Of nearly equal sizes, as a small last one would cost almost as much as a full one."""
    size = max(_BATCH_CELLS // settings.chunk_size**2, 1)
    count = max(round(len(keys) / size), 1) if keys else 0
    return [keys[k * len(keys) // count : (k + 1) * len(keys) // count] for k in range(count)]


def color_chunks(windows: Sequence[Window]) -> list[dict[str, Paint]]:
    """For each of a batch of windows, the parts that painting changes. They come first."""
    return by_strip(_color_together, windows)


def forget_last_dabs() -> None:
    """Free what is kept to make the next dab quicker, which holds on to a map."""
    _last_painted.clear()
    forget_anchors()


def _plans(site: Site, only: Container[str] | None = None) -> dict[str, Plan]:
    planners = _TILED_PLANNERS if site.window.kit.enabled else _PLANNERS
    wanted = (name for name in planners if only is None or name in only)
    return {name: plan for name in wanted if (plan := planners[name](site))}


def _mesh_together(windows: list[Window]) -> list[ChunkMesh]:
    site = Site(windows[0].followed_by(windows[1:]))
    return built(site, _plans(site))


def _color_together(windows: list[Window]) -> list[dict[str, Paint]]:
    joined, shapes = windows[0].followed_by(windows[1:]), tuple(w.shape_stamp for w in windows)
    earlier = _last_painted.get(shapes)
    _last_painted.clear()
    site = _last_painted[shapes] = earlier.repainted(joined) if earlier else Site(joined)
    paints: list[dict[str, Paint]] = [{} for _ in windows]
    for name, plan in _plans(site, only=("ground", "skirt")).items():
        for chunk, vertices in by_chunk(plan.chunks):
            attributes = {key: values[vertices] for key, values in plan.attributes.items()}
            paints[chunk][name] = Paint(plan.colors[vertices], without_unused_weights(attributes))
    return paints
