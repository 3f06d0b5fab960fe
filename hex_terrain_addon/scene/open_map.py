"""Carries out an edit, in one direction: to the store, then the chunks, then the entities."""

from typing import Any

import bpy

from ..meshing.core.chunks import chunks_of
from ..model.entities.entity import Entities, numbered
from ..model.errors import HexTerrainError
from ..model.hexmap import Change, HexMap
from .chunks.objects import Journal, claim_chunks, give_own_mesh, is_chunk
from .display import Display
from .entities.models import remember_models, show_models
from .entities.roster import Roster
from .entities.writing import lift_entities, write_entities
from .references import Reference
from .roots import is_editable, mark_used
from .storage.stored_map import INDEX, LINK, Store
from .streaming.view import MAX_WHOLE_CHUNKS, View


class OpenMap:
    """A map whose root and store were looked up once. Undo frees those, so never keep it."""

    def __init__(self, root: Any, store: Store) -> None:
        self.root, self.store = root, store

    @classmethod
    def find(cls, reference: Reference) -> "OpenMap":
        root = reference.find()
        store = Store.of(root) if root else None
        if store is None:
            raise HexTerrainError(f"the map {reference.name} is no longer in the file")
        return cls(root, store)

    @property
    def display(self) -> Display:
        return Display.of(self.root, self.store)

    @property
    def roster(self) -> Roster:
        return Roster.of(self.root, self.store)

    def read(self) -> HexMap:
        hex_map = self.read_terrain()
        hex_map.entities = self.roster.entities
        return hex_map

    def read_terrain(self) -> HexMap:
        hex_map = self.store.read()
        self.display.look.read_back(self.root, hex_map)
        return hex_map

    def write(self, before: HexMap, hex_map: HexMap) -> Change:
        """Store and show a map. ``before`` is what ``read`` has just given."""
        entities = numbered(hex_map.entities)
        lacks_objects = bool(entities) and Roster.last_seen(self.root).is_bare
        change = self._write_terrain(without_entities(hex_map))
        hex_map.entities = entities
        new_catalog = hex_map.catalog != before.catalog
        if new_catalog:
            remember_models(hex_map.catalog)
        if entities is not before.entities or new_catalog or lacks_objects:
            self._write_entities(entities, all_models=new_catalog)
        return change

    def rebuild(self) -> None:
        entities = numbered(self.read().entities)  # a map that cannot be read is left untouched
        remember_models(self.store.read().catalog)
        self._store_look()
        claim_chunks(self.root, self.store.id)
        self._show(self.store.read(), force=True)
        if entities:
            self._write_entities(entities, all_models=True)

    def refit(self) -> None:
        roster = self.roster
        waiting = roster.entities if roster.is_bare else ()
        self._store_look()
        self._show(self.store.read())
        if waiting:  # a root that has chunks is taken to have its entities' objects too
            self._write_entities(numbered(waiting), all_models=True)

    def resync(self) -> None:
        if is_editable(self.root):
            hex_map = self.store.read()
            _fit_palette_rows(self.root, len(hex_map.palette))
            self.display.show(self.root, self.store, hex_map, journal=None)

    def own_store(self) -> Store:
        shared = self.store
        if shared.is_shared:
            roots = list(filter(is_editable, shared.roots()))
            for root in roots if shared.index.library else roots[1:]:
                twin = shared.duplicate()
                twin.index.pop(LINK, None)  # two maps must not write one master copy
                twin.remember(root)
                root[INDEX] = twin.index
                claim_chunks(root, twin.id)
                Roster.of(root, twin).settle(root, twin)
            self.store = Store(self.root[INDEX])
        return self.store

    def cut_library_ties(self) -> None:
        """Copy in the cells and meshes that Make Local left in the map's source file."""
        self.own_store().copy_linked_pages()
        chunks = [child for child in self.root.children if is_chunk(child) and is_editable(child)]
        for chunk in chunks:
            if chunk.data.library:
                give_own_mesh(chunk, Journal())
        if chunks:
            self.refit()

    def _write_terrain(self, hex_map: HexMap) -> Change:
        stored = self.store.read()
        change = hex_map.changes_since(stored)
        if hex_map.settings != stored.settings:
            check_chunk_count(hex_map, View.of(self.root))
        if change or not hex_map.same_header(stored):
            store, display = self.own_store(), self.display
            display.look.accept(hex_map)
            store.write(hex_map)
            display.revision = store.revision
            store.remember(self.root)
            stored = hex_map
        self._show(stored)
        mark_used(bpy.context.scene, self.root, self.store)
        return change

    def _store_look(self) -> None:
        """Store the materials that were assigned by hand, before the look is applied again."""
        if (hex_map := self.read_terrain()).look != self.store.read().look:
            self._write_terrain(hex_map)

    def _show(self, stored: HexMap, force: bool = False) -> None:
        """Make, refill and free chunks, so that they show the stored map."""
        root, display = self.root, self.display
        _fit_palette_rows(root, len(stored.palette))
        display.fit_objects(root, stored)
        display.show(root, self.store, stored, Journal(), force)
        display.free_empty_chunks(root)
        display.look.apply(root, self.store.id, stored, force)

    def _write_entities(self, entities: Entities, all_models: bool) -> None:
        if not all_models and lift_entities(self.root, self.store, entities):
            return
        catalog = self.store.read().catalog
        write_entities(self.root, self.store, entities, catalog)
        if all_models:
            show_models(self.roster.pairs(), catalog)


def without_entities(hex_map: HexMap) -> HexMap:
    """Stores and chunks never see entities, so that moving one costs them nothing."""
    terrain = hex_map.copy()
    terrain.entities = ()
    return terrain


def check_chunk_count(hex_map: HexMap, view: View) -> None:
    """Cells too few to stream by themselves may lie scattered over very many chunks."""
    if not view.streams(hex_map) and (chunks := len(chunks_of(hex_map))) > MAX_WHOLE_CHUNKS:
        raise HexTerrainError(
            f"the map would have {chunks:,} chunk objects, and the limit is {MAX_WHOLE_CHUNKS:,}: "
            "use a larger chunk size"
        )


def _fit_palette_rows(root: Any, count: int) -> None:
    """A list in a panel needs a stored item for each row, though the rows hold nothing."""
    if not hasattr(root, "hex_terrain"):  # the add-on is imported, but not registered
        return
    rows = root.hex_terrain.terrains
    while len(rows) > count:
        rows.remove(len(rows) - 1)
    for position in range(len(rows), count):
        rows.add().position = position
