"""Keeps an appended map with its own assets, where the file has others of the same names.

Blender numbers data-blocks as it reads them. So those that came with a map have a ``session_uid``
above any seen before, and near that of its store.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import bpy

from ...meshing.core.parts import PARTS
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import warn
from ...session import Slot, keep
from ..entities.models import can_be_model, model_names, with_renamed_models
from ..storage.known_names import KNOWN_AS, MODEL_KNOWN_AS, known_names
from ..storage.stored_map import Store

_KINDS = ("images", "materials", "collections", "objects")
_MODELS = "models"  # entities' models, which are collections or objects


@dataclass(frozen=True)
class _Arrival:
    revision: str  # the store's. An undo can bring it back, and with it the names as they came
    uids: range  # of the data-blocks that were new when it was first seen


_arrivals: dict[int, _Arrival | None] = keep({})  # by the index's session_uid; None: not appended
_newest: Slot[int | None] = keep(Slot(None))  # the highest session_uid at the last call


def point_appended_maps_at_their_assets() -> None:
    """The first call in a file only notes what is there. A handler may call it."""
    stores = [store for store in Store.all_local() if store.is_known_format]
    new = [store for store in stores if store.index.session_uid not in _arrivals]
    uids = (block.session_uid for kind in _KINDS for block in getattr(bpy.data, kind))
    before, now = _newest.value, max(uids, default=0)
    _newest.value = now
    for store in new:
        _arrivals[store.index.session_uid] = None
        if before is not None and not store.is_made_here:
            _arrivals[store.index.session_uid] = _Arrival(
                store.revision, range(before + 1, now + 1)
            )
    for store in stores:
        arrival = _arrivals[store.index.session_uid]
        if arrival and _is_as_appended(store) and _is_readable(store):
            others = [other for other in stores if other is not store and _is_readable(other)]
            _take_in(store, arrival, others, is_news=store in new)


def is_newly_local(item: Any) -> bool:
    """Whether it is a root whose map has yet to be taken in, as after Make Local."""
    store = Store.of(item)
    return bool(store and not store.index.library and store.index.session_uid not in _arrivals)


def _take_in(store: Store, arrival: _Arrival, others: list[Store], is_news: bool) -> None:
    for kind, name in sorted(set(_assets_named(store.read()))):
        mark = MODEL_KNOWN_AS if kind == _MODELS else KNOWN_AS
        older = _was_here(arrival, kind, name, mark)
        own = _came_with(store, arrival, kind, name, mark)
        if own is None and older and is_news:
            warn(f"{store.name} came without its own {name!r}, and now uses this file's")
        if own is None or not _is_contested(own, kind, name, mark):
            continue
        if own.name != name:
            _rename(store, kind, name, own)
        elif older is None:
            continue
        else:  # the file's own was renamed, but its maps still know it by that name
            for other in others:
                if not _is_as_appended(other):
                    _rename(other, kind, name, older)
        block = own if own.name != name else older
        names = [known for known in known_names(block, mark) if known not in (name, block.name)]
        block[mark] = "\n".join([*names, block.name])


def _is_contested(own: Any, kind: str, name: str, mark: str) -> bool:
    rivals = (block for block in _local_blocks(kind) if block != own)
    return any(block.name == name or name in known_names(block, mark) for block in rivals)


def _came_with(store: Store, arrival: _Arrival, kind: str, name: str, mark: str) -> Any:
    new = [b for b in _local_blocks(kind) if b.session_uid in arrival.uids]
    numbered = re.compile(re.escape(re.sub(r"\.\d+$", "", name)) + r"(\.\d+)?")
    found = [block for block in new if name in known_names(block, mark)] or [
        block for block in new if mark not in block and numbered.fullmatch(block.name)
    ]
    return min(found, key=lambda b: abs(b.session_uid - store.index.session_uid), default=None)


def _was_here(arrival: _Arrival, kind: str, name: str, mark: str) -> Any:
    blocks = [block for block in _local_blocks(kind) if block.session_uid < arrival.uids.start]
    found = (block for block in blocks if block.name == name or name in known_names(block, mark))
    return min(
        found, key=lambda b: (name not in known_names(b, mark), b.name != name), default=None
    )


def _local_blocks(kind: str) -> list[Any]:
    kinds = ("collections", "objects") if kind == _MODELS else (kind,)
    return [
        b for each in kinds for b in getattr(bpy.data, each) if not b.library and can_be_model(b)
    ]


def _is_as_appended(store: Store) -> bool:
    arrival = _arrivals[store.index.session_uid]
    return bool(arrival and arrival.revision == store.revision)


def _is_readable(store: Store) -> bool:
    try:
        store.read()
    except HexTerrainError:
        return False
    return True


def _assets_named(hex_map: HexMap) -> Iterator[tuple[str, str]]:
    """The kind and the name of each."""
    names = {
        "images": [terrain.texture for terrain in hex_map.palette.textured],
        "materials": [getattr(hex_map.look, part) for part in PARTS],
        "objects": [hex_map.look.modifiers],
        "collections": [hex_map.kit.collection, *(rule.collection for rule in hex_map.props)],
        _MODELS: model_names(hex_map.catalog),
    }
    return ((kind, name) for kind in names for name in names[kind] if name)


def _rename(store: Store, kind: str, old: str, block: Any) -> None:
    """Only the header changes, so no data-block is made."""
    hex_map, new = store.read(), block.name
    if (kind, old) not in _assets_named(hex_map):
        return
    if kind == "images":
        for terrain in hex_map.palette.textured:
            if terrain.texture == old:
                hex_map.palette = hex_map.palette.edited(terrain.id, texture=new)
    elif kind == "collections":
        rules = hex_map.props
        hex_map.props = tuple(
            r.replace(collection=new) if r.collection == old else r for r in rules
        )
        if hex_map.kit.collection == old:
            hex_map.kit = hex_map.kit.replace(collection=new)
    elif kind == _MODELS:
        hex_map.catalog = with_renamed_models(hex_map.catalog, {old: new})
    else:
        fields = ("modifiers",) if kind == "objects" else PARTS
        look = hex_map.look
        hex_map.look = look.replace(**{each: new for each in fields if getattr(look, each) == old})
    store.write(hex_map)
