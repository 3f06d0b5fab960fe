"""The ``Mesher`` of the stepped styles and of tiled maps: which planner makes each part."""

from collections.abc import Callable, Container, Mapping
from dataclasses import replace

from .core.attribute_names import without_unused_weights
from .core.batch import Batch
from .core.parts import ChunkMesh, Paint
from .core.splitting import by_chunk, split_part
from .gameplay.collider import plain_site, plan_colliders
from .gameplay.navmesh import plan_navmesh
from .kits.tiles import plan_tiles
from .props.placing import plan_props
from .stepped.dab_caches import dab_cache
from .stepped.pieces.ground import plan_ground
from .stepped.pieces.rivers import plan_rivers
from .stepped.pieces.roads import plan_roads
from .stepped.pieces.skirt import plan_skirt
from .stepped.pieces.walls import plan_walls
from .stepped.pieces.water import plan_water
from .stepped.plan import Plan, Site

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

# By shape stamps. Most dabs of paint fall on the same chunks as the dab before.
_last_painted: dict[tuple[str, ...], Site] = dab_cache()


def mesh(batch: Batch) -> list[ChunkMesh]:
    if batch.is_coarse:
        batch = replace(batch, settings=batch.settings.replace(segments=1, terraces=0))
    site = Site(batch)
    return _built(site, _plans(site))


def paint(batch: Batch, shapes: tuple[str, ...]) -> list[dict[str, Paint]]:
    earlier = _last_painted.get(shapes)
    _last_painted.clear()
    is_alike = earlier and earlier.batch.strip.length == batch.strip.length
    site = earlier.repainted(batch) if earlier and is_alike else Site(batch)
    _last_painted[shapes] = site
    paints: list[dict[str, Paint]] = [{} for _ in shapes]
    for name, plan in _plans(site, only=("ground", "skirt")).items():
        for chunk, vertices in by_chunk(plan.chunks):
            attributes = {key: values[vertices] for key, values in plan.attributes.items()}
            paints[chunk][name] = Paint(plan.colors[vertices], without_unused_weights(attributes))
    return paints


def mesh_gameplay(batch: Batch, collider: bool, navmesh: bool, gap: float) -> list[ChunkMesh]:
    site = plain_site(batch)
    plans = plan_colliders(site) if collider else {}
    plans |= plan_navmesh(site, batch.hex_map, gap) if navmesh else {}
    return _built(site, plans)


def _plans(site: Site, only: Container[str] | None = None) -> dict[str, Plan]:
    planners = _TILED_PLANNERS if site.batch.hex_map.kit.enabled else _PLANNERS
    wanted = (name for name in planners if only is None or name in only)
    return {name: plan for name in wanted if (plan := planners[name](site))}


def _built(site: Site, plans: Mapping[str, Plan]) -> list[ChunkMesh]:
    meshes = [ChunkMesh((x, y, 0.0), {}) for x, y in site.anchors.origins.tolist()]
    if len(meshes) == 1:
        return [replace(meshes[0], parts={name: plan.build() for name, plan in plans.items()})]
    for name, plan in plans.items():
        for chunk, part in split_part(plan.build(), plan.chunks):
            if plan.attributes and site.batch.has_weights:
                part = replace(part, attributes=without_unused_weights(part.attributes))
            meshes[chunk].parts[name] = part
    return meshes
