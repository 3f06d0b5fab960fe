"""A stroke in progress, from the press to the release or the cancel."""

from ..model.entities.entity import numbered
from ..model.errors import HexTerrainError
from ..model.hexmap import Change, HexMap
from .chunks.objects import Journal
from .entities.writing import EntityMover
from .open_map import OpenMap, without_entities
from .references import Reference
from .storage.stored_map import Store


class Draft:
    """An edit that is shown as it goes. Nothing is stored or freed until it is committed."""

    _shown: HexMap | None

    def __init__(self, opened: OpenMap) -> None:
        self._root = Reference("objects", opened.root)
        self._start_from(opened.read())

    def show(self, hex_map: HexMap) -> None:
        opened = OpenMap.find(self._root)
        entities = numbered(hex_map.entities)  # before the copy, so that they are moved only once
        self._shown = hex_map.copy()
        self._mover.show(opened.root, opened.store, entities)
        terrain = without_entities(hex_map)
        opened.display.show_stroke(opened.root, opened.store, terrain, self._journal)

    def commit(self) -> Change:
        """Store what was last shown. If that changes nothing, it is the same as ``cancel``."""
        stored = self._before
        if self._shown is None or self._shown == stored:
            self.cancel()  # since no undo step will follow
            return stored.changes_since(stored)
        try:
            opened = OpenMap.find(self._root)
            change = opened.write(opened.read(), self._shown)
        except HexTerrainError:
            self.cancel()
            raise
        self._start_from(self._shown)
        return change

    def cancel(self) -> None:
        """Show the stored map again, with exactly the data-blocks that there were before."""
        self._journal.take_back()
        self._mover.take_back()
        if self._shown is not None and (root := self._root.find()) and (store := Store.of(root)):
            OpenMap(root, store).resync()
        self._start_from(self._before)

    def _start_from(self, stored: HexMap) -> None:
        self._before = stored
        self._shown = None
        self._journal, self._mover = Journal(), EntityMover(stored.entities)
