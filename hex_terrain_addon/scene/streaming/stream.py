"""One streamed map: its live chunks and its overview, which follow its cells and its viewer.

Only ``show`` with a journal, and ``trim``, make or free data-blocks. The rest is safe in a timer.
"""

from time import perf_counter
from typing import Any

import bpy

from ...meshing.streaming.overview import Patchwork
from ...meshing.streaming.ranges import Bounds, ChunkSpace, Place, bounds_of
from ...model.cells.pages import PRESENT
from ...model.hexmap import HexMap
from ...model.limits import MAX_COORDINATE
from ...session import Event, keep
from ..chunks.objects import Journal
from ..chunks.refinement import Refinement
from ..looks.chunk_materials import apply_look_to_new_chunks
from ..props.instancing import show_instances_on_all
from ..props.sources import PropSources
from ..references import Reference
from .far_view import FarView
from .loading import NearChunks
from .view import View
from .viewers import locate
from .viewing_settings import see_far

SLICE = 0.005  # seconds after which a slice starts no further step


def _recheck_streams() -> None:
    for key, stream in list(streams.items()):
        stream.distrust()
        if stream.root.find() is None:
            del streams[key]


streams: dict[int, "Stream"] = keep({}, Event.LOAD, _recheck_streams)  # by the root's session_uid


class Stream:
    def __init__(self, root: Any, hex_map: HexMap) -> None:
        self.root = Reference("objects", root)
        self.near, self.far = NearChunks(), FarView()
        self.edited_at = 0.0
        self._refinement = Refinement()
        self.is_loading = True
        self._map, self._view = hex_map.copy(), View.of(root)  # as shown: a stroke's, during one
        self._bounds: Bounds | None = bounds_of(hex_map)
        self._place: Place = (0.5, 0.5)
        self._is_exact = self._is_ready = False
        self._models: tuple = ()  # the identity of the props' sources
        self._lay_out()

    @classmethod
    def of(cls, root: Any, hex_map: HexMap) -> "Stream":
        if root.session_uid not in streams:
            streams[root.session_uid] = cls(root, hex_map)
        return streams[root.session_uid]

    @property
    def lacks_objects(self) -> bool:
        """Whether a rebuild would show more."""
        too_few = len(self.near.pool) < self._pool_size() or len(self.far.pool) < self.far.size
        return too_few or bool(self.near.behind) or not self._is_ready

    @property
    def viewed_cell(self) -> tuple[int, int]:
        point = ChunkSpace.of(self._map.settings).to_map(self._place)
        q, r = self._map.layout.to_cell(point).tolist()
        return q, r

    def distrust(self) -> None:
        self.near.pool.distrust()
        self.far.pool.distrust()

    def show(
        self,
        root: Any,
        map_id: str,
        sources: PropSources,
        journal: Journal | None,
        force: bool,
        is_in_stroke: bool = False,
    ) -> None:
        """Update the loaded chunks at once, and plan the loading of the rest."""
        earlier, hex_map, view = self._map, sources.hex_map.copy(), View.of(root)
        is_alike = view == self._view and hex_map.same_header(earlier) and not force
        change = hex_map.changes_since(earlier) if is_alike else None
        self._map, self._view = hex_map, view
        bounds = self._bounds
        if change is None or PRESENT in change.layers:
            self._bounds = bounds_of(hex_map)
        if change is None or bounds != self._bounds:
            self._lay_out()
        if force:
            self.distrust()
        in_doubt = self._fit_pools(root, map_id, sources, journal, change is None)
        edited, is_coarse = (
            (set(), False)
            if change is None
            else self._refinement.due(hex_map, change, is_in_stroke)
        )
        if change is None or in_doubt:
            self._place = self._locate(root, bpy.context.scene, None)
            self._plan()
            self.near.check_all(root, hex_map, None if change is None else edited, journal, force)
        else:
            self.near.check(root, hex_map, edited, journal, is_coarse)
            if change and PRESENT in change.layers:
                self._plan()
        if edited:
            self.far.note_edits(edited, self.near.pool.held)
            self.edited_at, self.is_loading = perf_counter(), True

    def trim(self, root: Any) -> None:
        """Free the pooled objects beyond the view's limit. An undo step must follow."""
        if len(self.near.pool) > self._pool_size() or len(self.far.pool) > self.far.size:
            self.near.pool.shrink(root, self._pool_size())
            self.far.pool.shrink(root, self.far.size)
            self.follow(root, bpy.context.scene)
            self.load_all(root)

    def close(self, root: Any) -> None:
        """Free every object. An undo step must follow."""
        self.near.pool.shrink(root, 0)
        self.far.pool.shrink(root, 0)
        del streams[root.session_uid]

    def follow(self, root: Any, scene: Any, rendered: Any = None) -> None:
        """Plan for where the viewer is now, or is in the depsgraph of a ``rendered`` frame."""
        place, exactly = self._locate(root, scene, rendered), rendered is not None
        in_doubt = self._survey(root, None)
        if in_doubt or (place, exactly) != (self._place, self._is_exact):
            self._place, self._is_exact = place, exactly
            self._plan()
        if in_doubt:
            self.near.check_all(root, self._map, set(), None)

    def load_slice(self, root: Any, seconds: float = SLICE) -> None:
        """Load for about ``seconds``, and always at least one step."""
        end = perf_counter() + seconds
        while (stepped := self._step(root, in_passes=True)) and perf_counter() < end:
            pass
        is_tidy = self.far.make_way(root, self.near.pool.held, slowly=True)
        self.is_loading = stepped or not is_tidy

    def load_all(self, root: Any) -> None:
        while self.is_loading:
            while self._step(root, in_passes=False):
                pass
            self.is_loading = not self.far.make_way(root, self.near.pool.held, slowly=False)

    def _step(self, root: Any, in_passes: bool) -> bool:
        near, hex_map = self.near, self._map
        return (
            near.empty_step(root)
            or self.far.step(root, hex_map)
            or near.ground_step(root, hex_map, with_props=not in_passes)
            or near.props_step(root, hex_map)
        )

    def _plan(self) -> None:
        self.near.plan(self._view, self._map, self._bounds, self._place, self._is_exact)
        self.far.look_from(self._place, self._is_exact)
        self.is_loading = True

    def _lay_out(self) -> None:
        settings, patchwork = self._map.settings, None
        self._range = self._view.range(settings)
        if self._view.overview and (self._bounds or self._map.is_endless):
            patchwork = Patchwork(settings, self._bounds, self._range.reach)
        self.far.start_over(patchwork)
        self.far.look_from(self._place, exactly=True)
        self.is_loading = True

    def _pool_size(self) -> int:
        return self._view.pool_size(self._map.settings)

    def _survey(self, root: Any, journal: Journal | None) -> bool:
        if in_doubt := self.near.pool.is_in_doubt(root) | self.far.pool.is_in_doubt(root):
            self.near.pool.survey(root, journal)
            self.far.survey(root, journal)
        return in_doubt

    def _fit_pools(
        self, root: Any, map_id: str, sources: PropSources, journal: Journal | None, anew: bool
    ) -> bool:
        """Grow the pools to the size needed. True if their objects had to be read again."""
        if journal and self.lacks_objects:
            self.distrust()
        in_doubt = self._survey(root, journal)
        if journal and self.lacks_objects:
            since = len(journal.made)
            self.near.pool.grow(root, map_id, self._pool_size(), journal)
            apply_look_to_new_chunks(map_id, self._map, journal, since)
            self.far.pool.grow(root, map_id, self.far.size, journal)
            self.far.survey(root, journal)
            see_far(bpy.context.scene, self._map.settings.cell_size, self._sight())
        if in_doubt or anew or sources.identity != self._models:
            # A timer cannot add the modifier, so even an empty object has it.
            sets, self._models = sources.sets(journal), sources.identity
            self._is_ready = show_instances_on_all(self.near.pool.objects(root), sets, journal)
        return in_doubt

    def _sight(self) -> float:
        """How far a viewport must see, to have all of the overview in it from above."""
        low, high = self._bounds or ((0, 0), (1500, 1500))
        return 8 * max(high[0] - low[0], high[1] - low[1]) * self._map.settings.cell_size

    def _locate(self, root: Any, scene: Any, rendered: Any) -> Place:
        settings = self._map.settings
        space = ChunkSpace.of(settings)
        reach = self._range.reach * abs(space.sides[1])
        if (point := locate(root, self._map, reach, scene, rendered)) is None:
            return self._place
        # A budget is spent on the nearest part of a map, however far off the viewer is.
        bounds = self._bounds if self._view.rule == "BUDGET" else None
        low, high = bounds or ((-2 * MAX_COORDINATE,) * 2, (2 * MAX_COORDINATE,) * 2)
        i, j = (
            min(max(place, least / settings.chunk_size), most / settings.chunk_size)
            for place, least, most in zip(space.from_map(*point), low, high, strict=True)
        )
        return i, j
