"""Shows the model that an entity's row names, if the file has such a collection or object."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import bpy

from ...model.entities.catalog import Catalog
from ...model.entities.entity import Entity
from ..chunks.objects import is_chunk
from ..storage.known_names import MODEL_KNOWN_AS, add_known_name, find_known, known_names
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


def find_model(name: str, data: Any = None) -> Any:
    """The collection or object that was chosen under this name, else one that has it, or None."""
    data = data or bpy.data
    found = [find_known(kind, name, MODEL_KNOWN_AS) for kind in (data.collections, data.objects)]
    usable = [block for block in found if block and can_be_model(block)]
    chosen = (block for block in usable if name in known_names(block, MODEL_KNOWN_AS))
    return next(chosen, usable[0] if usable else None)


def can_be_model(block: Any) -> bool:
    is_object = isinstance(block, bpy.types.Object)
    return not (is_object and (is_entity(block) or is_chunk(block) or Store.of(block)))


def model_names(catalog: Catalog) -> set[str]:
    return {row.model for kind in catalog.types for row in kind.rows if row.model}


def remember_models(catalog: Catalog) -> None:
    """See that renaming a model does not lose it. A handler may call it."""
    for name in model_names(catalog):
        if model := find_model(name):
            add_known_name(model, name, MODEL_KNOWN_AS)


def with_renamed_models(catalog: Catalog, new_names: Mapping[str, str]) -> Catalog:
    def renamed(kind: Any) -> Any:
        rows = (replace(row, model=new_names.get(row.model, row.model)) for row in kind.rows)
        return replace(kind, rows=tuple(rows))

    return replace(catalog, types=tuple(map(renamed, catalog.types)))


def with_present_model_names(catalog: Catalog) -> Catalog:
    """The catalog with renamed models under their new names."""
    found = {name: find_model(name) for name in model_names(catalog)}
    return with_renamed_models(catalog, {old: model.name for old, model in found.items() if model})


def choose_model(name: str) -> None:
    """The artist has picked what has this name now, whatever had it before."""
    if model := bpy.data.collections.get(name) or bpy.data.objects.get(name):
        add_known_name(model, name, MODEL_KNOWN_AS)


def _collection_for(name: str) -> Any:
    model = find_model(name)
    if model is None or isinstance(model, bpy.types.Collection):
        return model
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
