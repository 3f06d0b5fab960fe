"""Keeps a map's chunk meshes in step with its cells, doing no more work than an edit needs.

Each mesh carries the stamps of the window that it was made from, so it can be checked at any
time. Remembering what was last shown only narrows down which chunks are worth checking.
"""

from collections.abc import Sequence
from typing import Any

import bpy

from ..meshing.core.chunks import ChunkKey, chunks_of, chunks_reached, in_batches
from ..meshing.core.window import Window
from ..model.hexmap import HexMap
from ..model.notices import progress
from .chunk_filling import Pairs, show_props, update_batches
from .chunks.objects import ChunkObjects, Journal, has_pool
from .looks.chunk_materials import Wardrobe, dress_new_chunks
from .props.sources import PropSources
from .storage.stored_map import Store
from .streaming.stream import Stream, streams
from .streaming.view import View

_displays: dict[int, "Display"] = {}  # by the root's session_uid


class Display:
    """What one root's chunks show."""

    def __init__(self) -> None:
        self._chunks = ChunkObjects()
        self._shown: HexMap | None = None  # None: unknown
        self._behind: set[ChunkKey] = set()  # could not be brought up to date
        self._emptied: set[ChunkKey] = set()
        self._models: tuple | None = None  # the identity of the props' sources
        self._told: dict[str, str] = {}  # what is wrong with them, as last reported
        self._is_streamed: bool | None = None  # None: unknown
        self.wardrobe = Wardrobe()
        self.revision = ""  # the store's, when last seen

    @classmethod
    def of(cls, root: Any, store: Store) -> "Display":
        display = _displays.get(root.session_uid)
        if display is None or display.revision != store.revision:
            display = _displays[root.session_uid] = cls()
            display.revision = store.revision
        return display

    def show(
        self, root: Any, store: Store, hex_map: HexMap, journal: Journal | None, force: bool = False
    ) -> None:
        """Bring the chunks up to date. With no journal, no data-block is made or relinked."""
        sources = self._sources(hex_map, journal, force)
        hex_map = sources.hex_map
        if self._streams(root, hex_map):
            stream = Stream.of(root, hex_map)
            stream.show(root, store.id, sources, journal, force)
            if force or (journal and bpy.app.background):  # which has no timers
                stream.follow(root, bpy.context.scene)
                stream.load_all(root)
            return
        streams.pop(root.session_uid, None)
        keys = self._worth_checking(root, hex_map, force)
        self._chunks.disown_copies()
        self._shown = None  # in case the loop is interrupted
        self._behind = set()
        self._emptied -= keys
        made_before = len(journal.made) if journal else 0
        batches = progress(in_batches(hex_map.settings, sorted(keys)), "Building chunks")
        pairs = (self._pairs(root, store, hex_map, batch, journal) for batch in batches)
        for chunk, window, is_shown in update_batches(pairs, journal, force):
            if is_shown and window.is_empty:
                self._emptied.add(window.key)
            elif not (is_shown and show_props(chunk, sources, journal)):
                self._behind.add(window.key)
        if journal:
            dress_new_chunks(store.id, hex_map, journal, made_before)
        self._shown = hex_map.copy()

    def store_look(self, root: Any, store: Store) -> None:
        """Keep the materials that were assigned by hand. A handler may call it."""
        self.wardrobe.store(root, store)
        self.revision = store.revision

    def fit_objects(self, root: Any, hex_map: HexMap) -> None:
        """Free those of the way of showing that no longer applies. An undo step must follow."""
        was_streamed = self._streams(root, hex_map)
        self._is_streamed = View.of(root).streams(hex_map)
        if was_streamed and not self._is_streamed:
            Stream.of(root, hex_map).close(root)
            self._shown = None
        elif self._is_streamed and (not was_streamed or self._chunks.keys()):
            self._chunks.changed_by_hand(root)
            self._chunks.remove(root, self._chunks.keys())

    def shows_other_models(self, hex_map: HexMap) -> bool:
        """Whether a collection of props has been edited since the chunks were filled."""
        return self._models != PropSources(hex_map).identity

    def free_empty_chunks(self, root: Any) -> None:
        self._chunks.remove(root, self._emptied)
        self._emptied = set()
        if self._is_streamed and (stream := streams.get(root.session_uid)):
            stream.trim(root)

    def lacks_chunks(self, root: Any, hex_map: HexMap) -> bool:
        """Whether a rebuild would show more. It changes no data-block, so panels may ask."""
        if self._streams(root, hex_map):
            stream = streams.get(root.session_uid)
            return stream.lacks_objects if stream else not has_pool(root)
        if self._chunks.changed_by_hand(root):
            self._shown = None
        if self._shown is None:
            return not self._chunks.keys().issuperset(chunks_of(hex_map))
        return bool(self._behind)

    def _pairs(
        self,
        root: Any,
        store: Store,
        hex_map: HexMap,
        keys: Sequence[ChunkKey],
        journal: Journal | None,
    ) -> Pairs:
        """A chunk that is missing is made, or with no journal is left behind."""
        pairs = []
        for window in Window.of_each(hex_map, keys):
            chunk = self._chunks.find(root, window.key)
            if chunk is None and not window.is_empty and journal:
                chunk = self._chunks.create(root, store.id, window.key, journal)
            if chunk:
                pairs.append((chunk, window))
            elif not window.is_empty:
                self._behind.add(window.key)
        return pairs

    def _streams(self, root: Any, hex_map: HexMap) -> bool:
        """The objects that there are decide, until ``fit_objects`` may change them."""
        if self._is_streamed is None:
            self._chunks.changed_by_hand(root)
            has_chunks = bool(self._chunks.keys()) and not hex_map.is_endless
            self._is_streamed = not has_chunks and (
                has_pool(root) or View.of(root).streams(hex_map)
            )
        return self._is_streamed

    def _sources(self, hex_map: HexMap, journal: Journal | None, force: bool) -> PropSources:
        sources = PropSources(hex_map)
        if sources.identity != self._models:
            self._models, self._shown = sources.identity, None
        if journal:
            sources.remember_names()
            if force or sources.problems != self._told:
                sources.warn_of_problems()
            self._told = sources.problems
        return sources

    def _worth_checking(self, root: Any, hex_map: HexMap, force: bool) -> set[ChunkKey]:
        if force:
            self._chunks = ChunkObjects()
        changed_by_hand = self._chunks.changed_by_hand(root)
        if force or changed_by_hand or self._shown is None or not hex_map.same_header(self._shown):
            return {*chunks_of(hex_map), *self._chunks.keys()}
        cells = hex_map.changes_since(self._shown).cells
        return self._behind | (chunks_reached(hex_map.settings, cells) if len(cells) else set())


def forget_displays() -> None:
    """After undo or a load, nothing is known but what the meshes say."""
    _displays.clear()
    for key, stream in list(streams.items()):
        stream.distrust()
        if stream.root.find() is None:
            del streams[key]
