"""Shows the model that an entity's row names, if the file has such a collection or object."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import bpy

from ...model.entities.catalog import Catalog
from ...model.entities.entity import Entity
from ..chunks.objects import is_chunk
from ..storage.stored_map import Store
from .records import is_entity

_SHOWS_MODEL = "hex_terrain_shows_model"  # tells our instance from one that the artist set
_HOLDS_MODEL = "hex_terrain_model"  # on a collection made to hold one object


def show_models(pairs: Iterable[tuple[Any, Entity]], catalog: Catalog) -> None:
    """It may make and link collections, so an undo step must follow."""
    collection_for = cache(_collection_for)
    for item, entity in pairs:
        if item.type != "EMPTY" or item.library:
            continue
        row = catalog.row_of(entity)
        model = collection_for(row.model) if row and row.model else None
        if model and item.instance_collection != model and item.name not in model.all_objects:
            item.instance_type, item.instance_collection = "COLLECTION", model
            item[_SHOWS_MODEL] = True
        elif not model and item.pop(_SHOWS_MODEL, False):
            item.instance_type, item.instance_collection = "NONE", None


def _collection_for(name: str) -> Any:
    if collection := bpy.data.collections.get(name):
        return collection
    model = bpy.data.objects.get(name)
    if model is None or is_entity(model) or is_chunk(model) or Store.of(model):
        return None
    holders = (c for c in model.users_collection if c.get(_HOLDS_MODEL) and not c.library)
    if (holder := next(holders, None)) is None:
        holder = bpy.data.collections.new(f".Hex Model {name}")
        holder[_HOLDS_MODEL] = True
        for part in (model, *model.children_recursive):
            if not is_entity(part) and not Store.of(part):
                holder.objects.link(part)
    holder.instance_offset = (
        model.matrix_world if model.parent else model.matrix_basis
    ).translation
    return holder
