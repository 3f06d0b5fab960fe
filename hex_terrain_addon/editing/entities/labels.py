"""The names written on a map. A label is an entity whose ``name`` is its text.

So it is stored, moved, copied, merged and exported as any other entity is.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ...model.entities.catalog import Catalog, Component, EntityType, Field
from ...model.entities.entity import Entity, Vector, as_dicts, numbered
from ...model.errors import HexTerrainError
from ...model.grid import hexes
from ...model.hexmap import HexMap
from ...model.surface import top_heights

LABEL_TYPE, LABEL_COMPONENT = "label", "map_label"
LABEL_KINDS = {
    "place": "A town or a landmark, named beside its cell",
    "region": "A realm, a range or a forest, in large letters across it",
    "river": "A river, a lake or a sea, in blue",
}
_BOX = (0.4, 0.4, 0.4)


@dataclass(frozen=True)
class Label:
    """A label's entity, as those who draw it need it."""

    id: int
    text: str
    kind: str
    position: Vector  # in map space
    angle: float  # degrees, counter-clockwise
    scale: float


def add_label(hex_map: HexMap, text: str, cell: ArrayLike, kind: str = "place") -> Entity:
    """Write a name on a cell. ``kind`` is "place", "region" or "river"."""
    return add_labels(hex_map, [(text, cell, kind)])[0]


def add_labels(hex_map: HexMap, labels: Iterable[tuple[str, ArrayLike, str]]) -> list[Entity]:
    """Many labels at once, each as its text, cell and kind. If one is refused, none is added."""
    listed = list(labels)
    if not listed:
        return []
    if any(np.shape(cell) != (2,) for _, cell, _ in listed):
        raise HexTerrainError("a label's cell must be one (q, r)")
    cells = hexes.as_cells(np.array([cell for _, cell, _ in listed]))
    for cell in cells[~hex_map.contains(cells)][:1]:
        raise HexTerrainError(f"cell {tuple(cell.tolist())} is not on the map")
    positions = np.column_stack([hex_map.layout.to_world(cells), top_heights(hex_map, cells)])
    catalog, entities = _with_labels(hex_map.catalog), numbered(hex_map.entities)
    added: list[Entity] = []
    for (text, _, kind), position in zip(listed, positions.tolist(), strict=True):
        if kind not in LABEL_KINDS:
            raise HexTerrainError(f"a label is a {', a '.join(LABEL_KINDS)}, not {kind!r:.40}")
        if not isinstance(text, str) or not text.strip():
            raise HexTerrainError("a label needs some text")
        added.append(
            Entity(
                id=entities.next_id + len(added),
                type=catalog.require(LABEL_TYPE).name,
                name=text.strip(),
                position=position,
                size=_BOX,
                components=((LABEL_COMPONENT, (("kind", kind),)),),
            )
        )
    hex_map.entities = entities.spliced(len(entities), len(entities), *added)
    hex_map.catalog = catalog
    return added


def is_label(hex_map: HexMap, entity: Entity) -> bool:
    return hex_map.catalog.has(entity, LABEL_COMPONENT)


def labels_of(hex_map: HexMap) -> list[Label]:
    """Those that have text. One of an unknown kind counts as a place."""
    labels = []
    for entity in hex_map.entities:
        if entity.name.strip() and is_label(hex_map, entity):
            kind = as_dicts(entity.components).get(LABEL_COMPONENT, {}).get("kind")
            kind = str(kind) if kind in LABEL_KINDS else "place"
            angle, scale = entity.rotation[2], min(max(abs(entity.scale[0]), 0.1), 20)
            labels.append(Label(entity.id, entity.name, kind, entity.position, angle, scale))
    return labels


def _with_labels(catalog: Catalog) -> Catalog:
    """A catalog learns of labels with the map's first, so other maps are stored as they were."""
    if all(component.name != LABEL_COMPONENT for component in catalog.components):
        component = Component(LABEL_COMPONENT, (Field("kind", "text", "place"),))
        catalog = replace(catalog, components=(*catalog.components, component))
    if catalog.find(LABEL_TYPE) is None:
        kind = EntityType(LABEL_TYPE, ((LABEL_COMPONENT, ()),), _BOX)
        catalog = replace(catalog, types=(*catalog.types, kind))
    return catalog
