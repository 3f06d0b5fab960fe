"""Loads the chunks near a viewer into the pool, in steps that each mesh at most one."""

from collections import deque
from collections.abc import Iterable
from typing import Any

import numpy as np

from ...meshing.core.chunks import ChunkKey, in_batches
from ...meshing.core.window import Window
from ...meshing.streaming.ranges import SLACK, Bounds, Place, Range
from ...model.cells.pages import PAGE_BITS, PageKey
from ...model.hexmap import HexMap
from ..chunk_filling import stamps_of, update_chunks
from ..chunks.objects import CHUNKS, POOLED, Journal
from .pool import Pool
from .view import SPENT, View

_EMPTIED_IN_A_STEP = 8
_CORNERS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])


class NearChunks:
    def __init__(self) -> None:
        self.pool = Pool(POOLED, CHUNKS.mark)
        self.behind: set[ChunkKey] = set()  # could not be brought up to date
        self.triangles: dict[ChunkKey, int] = {}  # of those that are held
        self._stamps: dict[ChunkKey, tuple[str, str]] = {}  # of those that were last up to date
        self._without_props: set[ChunkKey] = set()  # their props are yet to come
        self._empty: set[ChunkKey] = set()  # of those in range
        self._leaving: list[ChunkKey] = []
        self._coming: deque[ChunkKey] = deque()
        self._recent_pages: deque[PageKey] = deque(maxlen=64)  # generated lately, so still cached
        self._come: list[ChunkKey] = []
        self._kept: list[ChunkKey] = []  # from near to far
        self._budget = self._spent = 0
        self._plan: tuple[Range, Place, float] | None = None

    def plan(
        self, view: View, hex_map: HexMap, bounds: Bounds | None, place: Place, exactly: bool
    ) -> None:
        """``exactly`` leaves no slack, so what shows does not depend on where the viewer was."""
        rule, slack = view.range(hex_map.settings), 0.0 if exactly else SLACK
        self._budget = view.triangles if view.rule == "BUDGET" else 0
        if self._budget:  # beside a rim it goes further
            rule = Range.holding(rule.space, 3 * len(self.pool))
        wanted = rule.around(place)
        self._kept = wanted if self._budget else rule.around(place, slack)
        if bounds:
            (i0, j0), (i1, j1) = ([n // hex_map.settings.chunk_size for n in end] for end in bounds)
            wanted = [key for key in wanted if i0 <= key[0] <= i1 and j0 <= key[1] <= j1]
        self._empty.intersection_update(wanted)
        self._coming, self._come, self._spent = deque(wanted), [], 0
        self._leaving = list(self.pool.held.keys() - self._kept)
        self._plan = rule, place, slack

    def check(
        self,
        root: Any,
        hex_map: HexMap,
        edited: set[ChunkKey],
        journal: Journal | None,
        is_coarse: bool = False,
    ) -> None:
        """Update at once those of these chunks that are loaded."""
        self._empty -= edited
        for key in edited:
            self._stamps.pop(key, None)
        live = self.pool.held.keys() & (self.behind | edited)
        self._refill(root, hex_map, live, journal, is_coarse=is_coarse)

    def check_all(
        self,
        root: Any,
        hex_map: HexMap,
        edited: set[ChunkKey] | None,
        journal: Journal | None,
        force: bool = False,
    ) -> None:
        """Check every loaded chunk by its stamps. ``edited`` is None if any may have changed."""
        unedited = set() if edited is None else self._stamps.keys() - edited - self._without_props
        known = {key: self._stamps[key] for key in unedited}
        self.triangles, self.behind, self._without_props, self._empty = {}, set(), set(), set()
        self._stamps = {}
        while self.empty_step(root):
            pass
        for key in known.keys() & self.pool.held:
            if (chunk := self.pool.find(root, key)) and stamps_of(chunk) == known[key]:
                self._stamps[key], self.triangles[key] = known[key], len(chunk.data.polygons)
        self._refill(root, hex_map, self.pool.held.keys() - self._stamps, journal, force)

    def empty_step(self, root: Any) -> bool:
        leaving = self._leaving[:_EMPTIED_IN_A_STEP]
        del self._leaving[:_EMPTIED_IN_A_STEP]
        for key in leaving:
            self._give_up(root, key)
        return bool(leaving)

    def ground_step(self, root: Any, hex_map: HexMap, with_props: bool) -> bool:
        while self._coming:
            if self._budget and self._is_spent():
                self._stop_here()
                return True
            key = self._coming[0]
            is_new = key not in self.pool.held and key not in self._empty
            if is_new and hex_map.is_endless and self._page_step(hex_map, key):
                return True
            self._coming.popleft()
            if is_new:
                self._load(root, Window(hex_map, key), with_props)
            if key in self.pool.held:
                self._come.append(key)
                self._spent += self.triangles.get(key, 0)
            if is_new:
                while 0 < self._budget < sum(self.triangles.values()) and self._make_room(root):
                    pass
                return True
        return False

    def props_step(self, root: Any, hex_map: HexMap) -> bool:
        for key in self._kept if self._without_props else ():
            if key in self._without_props:
                self._without_props.remove(key)
                if key in self.pool.held:
                    self._refill(root, hex_map, [key], None)
                return True
        return False

    def _page_step(self, hex_map: HexMap, key: ChunkKey) -> bool:
        """Generate one of the pages that a chunk needs, which costs as much as meshing it."""
        side = hex_map.settings.chunk_size
        corners = (key + _CORNERS) * side + 2 * _CORNERS - 1
        for q, r in (hex_map.layout.from_offset(corners) >> PAGE_BITS).tolist():
            if (q, r) not in self._recent_pages:
                self._recent_pages.append((q, r))
                hex_map.page((q, r))
                return True
        return False

    def _is_spent(self) -> bool:
        full = len(self._come) >= SPENT * len(self.pool)
        return bool(self._come) and (full or self._spent >= SPENT * self._budget)

    def _stop_here(self) -> None:
        assert self._plan is not None
        rule, place, slack = self._plan
        self._coming.clear()
        reached = Range.through(rule.space, place, self._come[-1])
        self._kept = reached.around(place, slack) if slack else self._come
        self._leaving = list(self.pool.held.keys() - self._kept)

    def _load(self, root: Any, window: Window, with_props: bool) -> None:
        if window.is_empty:
            self._empty.add(window.key)
        elif (self.pool.has_room or self._make_room(root)) and self.pool.take(root, window.key):
            if with_props or not window.batch.may_have_props or window.is_tiled:
                self._fill(root, [window], None)
            else:
                self._fill(root, [window.without_props()], None)
                self._without_props.add(window.key)

    def _refill(
        self,
        root: Any,
        hex_map: HexMap,
        keys: Iterable[ChunkKey],
        journal: Journal | None,
        force: bool = False,
        is_coarse: bool = False,
    ) -> None:
        for batch in in_batches(hex_map.settings, sorted(keys)):
            self._fill(root, Window.of_each(hex_map, batch), journal, force, is_coarse)

    def _fill(
        self,
        root: Any,
        windows: list[Window],
        journal: Journal | None,
        force: bool = False,
        is_coarse: bool = False,
    ) -> None:
        pairs = []
        for window in windows:
            self._stamps.pop(window.key, None)
            self._without_props.discard(window.key)
            self.behind.discard(window.key)
            if window.is_empty:
                self._give_up(root, window.key)
            elif chunk := self.pool.find(root, window.key):
                pairs.append((chunk, window))
        updated = update_chunks(pairs, journal, force, is_coarse)
        for (chunk, window), is_shown in zip(pairs, updated, strict=True):
            if not is_shown:
                self.behind.add(window.key)
            self._stamps[window.key] = window.shape_stamp, window.color_stamp
            self.triangles[window.key] = len(chunk.data.polygons)

    def _make_room(self, root: Any) -> bool:
        """Give up the furthest chunk that is not yet known to be needed."""
        spare = self.pool.held.keys() - self._come
        return any(key in spare and self._give_up(root, key) for key in reversed(self._kept))

    def _give_up(self, root: Any, key: ChunkKey) -> bool:
        if key in self.pool.held:
            self.pool.give_up(root, key)
        if key in self.pool.held:
            self.behind.add(key)
            return False
        self.triangles.pop(key, None)
        self._stamps.pop(key, None)
        self._without_props.discard(key)
        self.behind.discard(key)
        return True
