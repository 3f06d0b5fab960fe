"""Makes one chunk object show one window of cells, doing no more work than the difference needs.

Each mesh carries the stamps of the window that it was made from, so it can be checked at any time.
With no journal, no data-block is made or relinked.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from enum import Enum, auto
from typing import Any

from ..meshing.core.corners import Corners, corners_of
from ..meshing.core.parts import Part, parts_shown
from ..meshing.core.stamps import VERTEX_ORDER
from ..meshing.core.window import Window
from ..model.notices import warn
from .chunks.meshes import drop_selection, fill_mesh, recolor_mesh
from .chunks.objects import Journal, give_own_mesh, has_shared_mesh, place
from .props.instancing import has_instances, show_instances
from .props.sources import PropSources

Pairs = Sequence[tuple[Any, Window]]  # a chunk's object, and what it should show

_SHAPE, _COLOR = "hex_terrain_shape", "hex_terrain_color"
_HALF_FILLED = "?"  # the stamp of a mesh that is coarse, or whose filling may be interrupted
_POINTS = "hex_terrain_points"  # as meshed; another count shows an edit by hand


class _Need(Enum):
    NOTHING = auto()
    PAINT = auto()
    MESH = auto()
    LEAVING_ALONE = auto()


def update_chunks(
    pairs: Pairs, journal: Journal | None, force: bool, is_coarse: bool = False
) -> list[bool]:
    """Make each chunk show its window. False for those that may not be touched."""
    return [is_shown for _, _, is_shown in update_batches([pairs], journal, force, is_coarse)]


def update_batches(
    batches: Iterable[Pairs], journal: Journal | None, force: bool, is_coarse: bool = False
) -> Iterator[tuple[Any, Window, bool]]:
    """``update_chunks`` for each batch. It yields each chunk, its window and its outcome.

    While one batch is meshed, a thread finds the corners of the one before. It sees only arrays,
    and a single batch starts none.
    """
    with ThreadPoolExecutor(1) as helper:
        earlier = None
        for pairs in batches:
            if earlier:
                earlier.hand_corners_to(helper)
            update = _Update(pairs, journal, force, is_coarse)
            if earlier:
                yield from earlier.finish()
            earlier = update
        if earlier:
            yield from earlier.finish()


class _Update:
    """A batch that has been painted and meshed, and whose meshes have yet to be filled."""

    def __init__(self, pairs: Pairs, journal: Journal | None, force: bool, is_coarse: bool) -> None:
        from ..meshing.cell_attribute import mesh_for_scene  # not while Blender starts
        from ..meshing.mesher import color_chunks

        needs = [_prepare(chunk, window, journal, force) for chunk, window in pairs]
        due = [k for k, need in enumerate(needs) if need is _Need.PAINT]
        for k, paints in zip(due, color_chunks([pairs[k][1] for k in due]), strict=True):
            chunk, window = pairs[k]
            if recolor_mesh(chunk.data, paints):
                chunk.data[_COLOR] = window.color_stamp
            else:
                needs[k] = _meshing_if_allowed(chunk.data, window, journal)
        both = list(zip(pairs, needs, strict=True))
        self._outcomes = [(*pair, need is not _Need.LEAVING_ALONE) for pair, need in both]
        self._stale = [pair for pair, need in both if need is _Need.MESH]
        self._built = mesh_for_scene([window for _, window in self._stale], is_coarse)
        self._is_coarse = is_coarse
        self._corners: Future[list[Corners]] | None = None

    def hand_corners_to(self, helper: Executor) -> None:
        if parts := [built.parts for built in self._built]:
            self._corners = helper.submit(lambda: [*map(corners_of, parts)])

    def finish(self) -> list[tuple[Any, Window, bool]]:
        known = self._corners.result() if self._corners else [None] * len(self._built)
        for (chunk, window), built, corners in zip(self._stale, self._built, known, strict=True):
            mesh = chunk.data
            mesh[_SHAPE] = _HALF_FILLED
            fill_mesh(mesh, built.parts, parts_shown(window.batch.hex_map), corners)
            drop_selection(mesh)
            place(chunk, built.origin)
            if not self._is_coarse:  # else it stays out of date, and the next update refines it
                mesh[_SHAPE], mesh[_COLOR] = window.shape_stamp, window.color_stamp
            mesh[_POINTS] = _points_of(mesh)
        return self._outcomes


def stamps_of(chunk: Any) -> tuple[str, str]:
    """What a chunk shows. It is never equal for different windows."""
    return chunk.data.get(_SHAPE), chunk.data.get(_COLOR)


def forget_stamps(chunk: Any) -> None:
    """Have the next update mesh it anew."""
    chunk.data.pop(_SHAPE, None)


def empty_chunk(chunk: Any) -> bool:
    """Make an object of a pool show nothing. False if it may not be touched."""
    if _hindrance(chunk) or has_shared_mesh(chunk):
        return False
    refill(chunk, "", tuple(chunk.location), dict)
    return True


def refill(item: Any, stamp: str, origin: Any, parts: Callable[[], Mapping[str, Part]]) -> bool:
    """Give an object other parts, unless its mesh has this stamp. True if it did."""
    if _hindrance(item) or has_shared_mesh(item):
        return False
    place(item, origin)
    if item.data.get(_SHAPE) == stamp:
        return False
    item.data[_SHAPE] = _HALF_FILLED
    fill_mesh(item.data, parts())
    item.data[_SHAPE], item.data[_COLOR] = stamp, ""
    return True


def show_props(chunk: Any, sources: PropSources, journal: Journal | None) -> bool:
    return not has_instances(chunk.data) or show_instances(chunk, sources.sets(journal), journal)


def _prepare(chunk: Any, window: Window, journal: Journal | None, force: bool) -> _Need:
    """Ready a chunk and say what it needs. Painting and meshing are then done in batches."""
    mesh = chunk.data
    stored = _HALF_FILLED if force else mesh.get(_SHAPE)
    if window.is_empty:
        same_shape = stored == ""
        is_current = same_shape and mesh.get(_COLOR) == "" and chunk.mode == "OBJECT"
    else:
        same_shape = stored != _HALF_FILLED and window.stamps.has_shape(stored)
        is_current = same_shape and mesh.get(_COLOR) == window.color_stamp
    if is_current:
        return _Need.NOTHING
    if hindrance := _hindrance(chunk):
        if journal:
            warn(f"{chunk.name} {hindrance}, so it does not show this edit yet")
        return _Need.LEAVING_ALONE
    if has_shared_mesh(chunk):
        if journal is None:
            return _Need.LEAVING_ALONE
        give_own_mesh(chunk, journal)
        mesh = chunk.data
    if window.is_empty:
        fill_mesh(mesh, {})
        mesh[_SHAPE] = mesh[_COLOR] = ""
        return _Need.NOTHING
    is_intact = same_shape and mesh.get(_POINTS) == _points_of(mesh)
    return _Need.PAINT if is_intact else _meshing_if_allowed(mesh, window, journal)


def _points_of(mesh: Any) -> str:
    """Paint fits a mesh only if this is as it was when meshed."""
    return f"{len(mesh.vertices)} in order {VERTEX_ORDER}"


def _meshing_if_allowed(mesh: Any, window: Window, journal: Journal | None) -> _Need:
    slots = parts_shown(window.batch.hex_map)
    would_link_materials = journal is None and len(mesh.materials) < len(slots)
    return _Need.LEAVING_ALONE if would_link_materials else _Need.MESH


def _hindrance(chunk: Any) -> str:
    """Why Blender holds data that refilling this chunk's mesh would leave dangling, if it does."""
    if chunk.mode != "OBJECT" or chunk.data.is_editmode:
        return "is not in Object Mode"
    return "has shape keys" if chunk.data.shape_keys else ""
