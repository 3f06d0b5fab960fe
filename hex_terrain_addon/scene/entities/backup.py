"""A copy of each map's entities, for when its root is deleted or taken without its children.

It is held in memory, and written to the map's store when the file is saved.
"""

import json
import secrets

from ...formats.document.entities import entity_to_plain
from ...model.entities.entity import Entities, Entity, numbered
from ...model.errors import HexTerrainError
from ...session import Event, keep
from ..storage.stored_map import Store

_STORED = "entities"  # on the index
_BACKUP_ID = "entities_era"  # on the index. Undo restores it, and so picks the backup of that time

# By ``_key_of`` a store. A deleted map's entities must outlast reloading scripts.
_backups: dict[tuple[int, str], Entities] = keep({}, Event.LOAD)


def back_up(store: Store, entities: Entities) -> None:
    _backups[_key_of(store)] = entities


def backed_up(store: Store) -> Entities:
    """The entities that a map had when it was last seen with its objects."""
    entities = _backups.get(_key_of(store))
    return stored_backup(store) if entities is None else entities


def start_new_backup(store: Store) -> None:
    """Call it before a map gets objects for its entities again. An undo step must follow."""
    if not store.index.library:
        entities = _backups.get(_key_of(store))
        store.index[_BACKUP_ID] = secrets.token_hex(8)
        if entities is not None:
            back_up(store, entities)


def stored_backup(store: Store) -> Entities:
    try:
        next_id, listed = json.loads(store.index.get(_STORED, "[1, []]"))
        return numbered([Entity(**values) for values in listed], next_id)
    except (TypeError, ValueError) as error:
        raise HexTerrainError(f"the stored entities of {store.name} are damaged: {error}") from None


def store_backup(store: Store) -> None:
    if (entities := _backups.get(_key_of(store))) is not None:
        store.index[_STORED] = json.dumps([entities.next_id, list(map(entity_to_plain, entities))])


def _key_of(store: Store) -> tuple[int, str]:
    return store.index.session_uid, store.index.get(_BACKUP_ID, "")
