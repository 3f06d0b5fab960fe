"""Keeps a map's chunk meshes in step with its cells, doing no more work than an edit needs.

Each mesh carries the stamps of the window that it was made from, so it can be checked at any
time. Remembering what was last shown only narrows down which chunks are worth checking.
"""

from collections.abc import Sequence
from typing import Any

import bpy

from ..meshing.core.chunks import ChunkKey, chunks_of, in_batches
from ..meshing.core.window import Window
from ..model.hexmap import HexMap
from ..model.notices import progress
from ..session import Event, keep
from .chunk_filling import Pairs, show_props, update_batches
from .chunks.objects import ChunkObjects, Journal, has_pool
from .chunks.refinement import Refinement
from .looks.chunk_materials import ChunkLook, apply_look_to_new_chunks
from .props.sources import PropSources
from .storage.stored_map import Store
from .streaming.stream import Stream, streams
from .streaming.view import View

# By the root's session_uid. After an undo, nothing is known but what the meshes say.
_displays: dict[int, "Display"] = keep({}, Event.ANY)


class Display:
    """What one root's chunks show."""

    def __init__(self) -> None:
        self._chunks = ChunkObjects()
        self._shown: HexMap | None = None  # None: unknown
        self._behind: set[ChunkKey] = set()  # could not be brought up to date
        self._refinement = Refinement()
        self._emptied: set[ChunkKey] = set()
        self._models: tuple | None = None  # the identity of the props' sources
        self._reported: dict[tuple, str] = {}  # the sources' problems, as last warned of
        self._is_streamed: bool | None = None  # None: unknown
        self.look = ChunkLook()
        self.is_in_stroke = False  # the chunks show a map that is not stored yet
        self.revision = ""  # the store's, when last seen

    @classmethod
    def of(cls, root: Any, store: Store) -> "Display":
        display = _displays.get(root.session_uid)
        if display is None or display.revision != store.revision:
            display = _displays[root.session_uid] = cls()
            display.revision = store.revision
        return display

    @property
    def has_shown_nothing(self) -> bool:
        """Whether the chunks are as they were found, and have never been checked."""
        return self._models is None

    def show(
        self, root: Any, store: Store, hex_map: HexMap, journal: Journal | None, force: bool = False
    ) -> None:
        """Show a stored map. With no journal, no data-block is made or relinked.

        Every stroke ends here, whether it was finished or cancelled.
        """
        self.is_in_stroke = False
        self._update(root, store, hex_map, journal, force)

    def show_stroke(self, root: Any, store: Store, hex_map: HexMap, journal: Journal) -> None:
        """Show a map in the middle of a stroke, before it is stored."""
        self.is_in_stroke = True
        self._update(root, store, hex_map, journal, force=False)

    def _update(
        self, root: Any, store: Store, hex_map: HexMap, journal: Journal | None, force: bool
    ) -> None:
        sources = self._sources(hex_map, journal, force)
        hex_map = sources.hex_map
        if self._streams(root, hex_map):
            stream = Stream.of(root, hex_map)
            stream.show(root, store.id, sources, journal, force, self.is_in_stroke)
            if force or (journal and bpy.app.background):  # which has no timers
                stream.follow(root, bpy.context.scene)
                stream.load_all(root)
            return
        streams.pop(root.session_uid, None)
        keys, is_coarse = self._chunks_to_check(root, hex_map, force)
        self._chunks.disown_copies()
        self._shown = None  # in case the loop is interrupted
        self._behind = set()
        self._emptied -= keys
        made_before = len(journal.made) if journal else 0
        batches = progress(in_batches(hex_map.settings, sorted(keys)), "Building chunks")
        pairs = (self._pairs(root, store, hex_map, batch, journal) for batch in batches)
        for chunk, window, is_shown in update_batches(pairs, journal, force, is_coarse):
            if is_shown and window.is_empty:
                self._emptied.add(window.key)
            elif not (is_shown and show_props(chunk, sources, journal)):
                self._behind.add(window.key)
        if journal:
            apply_look_to_new_chunks(store.id, hex_map, journal, made_before)
        self._shown = hex_map.copy()

    def store_look(self, root: Any, store: Store) -> None:
        """Keep the materials that were assigned by hand. A handler may call it."""
        self.look.store(root, store)
        self.revision = store.revision

    def fit_objects(self, root: Any, hex_map: HexMap) -> None:
        """Free the chunks left over from switching streaming on or off. An undo step follows."""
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
        """Whether the map streams, going by its objects. Only ``fit_objects`` changes that."""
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
            if force or sources.problems != self._reported:
                sources.warn_of_problems()
            self._reported = sources.problems
        return sources

    def _chunks_to_check(
        self, root: Any, hex_map: HexMap, force: bool
    ) -> tuple[set[ChunkKey], bool]:
        """The chunks, and whether coarse meshes will do for now."""
        if force:
            self._chunks = ChunkObjects()
        changed_by_hand = self._chunks.changed_by_hand(root)
        if force or changed_by_hand or self._shown is None or not hex_map.same_header(self._shown):
            return {*chunks_of(hex_map), *self._chunks.keys()}, False
        now, is_coarse = self._refinement.due(
            hex_map, hex_map.changes_since(self._shown), self.is_in_stroke
        )
        # The stroke's end refines only what the stroke reached, so the others are meshed in full.
        return self._behind | now, is_coarse and not self._behind


def forget_display(root: Any) -> None:
    """Have every chunk of a map checked against its cells, at the next ``show``."""
    _displays.pop(root.session_uid, None)
    if stream := streams.get(root.session_uid):
        stream.distrust()
