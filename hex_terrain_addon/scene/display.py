"""Keeps a map's chunk meshes in step with its cells, doing no more work than an edit needs.

Each mesh carries the stamps of the window that it was made from, so it can be checked at any
time. Remembering what was last shown only narrows down which chunks are worth checking.
"""

from typing import Any

from ..meshing.chunks import ChunkKey, chunks_of, chunks_reached
from ..meshing.mesher import color_chunk, mesh_chunk
from ..meshing.parts import PARTS
from ..meshing.window import Window
from ..model.hexmap import HexMap
from ..model.notices import progress, warn
from .chunk_objects import ChunkObjects, Journal, give_own_mesh, has_shared_mesh, place
from .instancing import has_instances, show_instances
from .meshes import fill_mesh, recolor_mesh
from .prop_sources import PropSources
from .storage import Store

_SHAPE, _COLOR = "hex_terrain_shape", "hex_terrain_color"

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
        keys = self._worth_checking(root, hex_map, force)
        self._chunks.disown_copies()
        self._shown = None  # in case the loop is interrupted
        self._behind = set()
        self._emptied -= keys
        for key in progress(sorted(keys), "Building chunks"):
            window = Window(hex_map, key)
            chunk = self._chunks.find(root, key)
            if chunk is None and not window.is_empty and journal:
                chunk = self._chunks.create(root, store.id, key, journal)
            if not (_update(chunk, window, journal, force) if chunk else window.is_empty):
                self._behind.add(key)
            elif chunk and window.is_empty:
                self._emptied.add(key)
            elif chunk and not _show_props(chunk, sources, journal):
                self._behind.add(key)
        self._shown = hex_map.copy()

    def shows_other_models(self, hex_map: HexMap) -> bool:
        """Whether a collection of props has been edited since the chunks were filled."""
        return self._models != PropSources(hex_map).identity

    def free_empty_chunks(self, root: Any) -> None:
        self._chunks.remove(root, self._emptied)
        self._emptied = set()

    def lacks_chunks(self, root: Any, hex_map: HexMap) -> bool:
        """Whether a rebuild would show more. It changes no data-block, so panels may ask."""
        if self._chunks.changed_by_hand(root):
            self._shown = None
        if self._shown is None:
            return not self._chunks.keys().issuperset(chunks_of(hex_map))
        return bool(self._behind)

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


def _update(chunk: Any, window: Window, journal: Journal | None, force: bool) -> bool:
    """Make a chunk show a window. False if it may not be touched."""
    mesh = chunk.data
    shape, color = ("", "") if window.is_empty else (window.shape_stamp, window.color_stamp)
    same_shape = mesh.get(_SHAPE) == shape and not force
    if same_shape and mesh.get(_COLOR) == color and (shape or chunk.mode == "OBJECT"):
        return True
    if hindrance := _hindrance(chunk):
        if journal:
            warn(f"{chunk.name} {hindrance}, so it does not show this edit yet")
        return False
    if has_shared_mesh(chunk):
        if journal is None:
            return False
        give_own_mesh(chunk, journal)
        mesh = chunk.data
    if window.is_empty:
        fill_mesh(mesh, {})
    elif not (same_shape and recolor_mesh(mesh, color_chunk(window))):
        if journal is None and len(mesh.materials) < len(PARTS):
            return False  # filling it would link materials
        built = mesh_chunk(window)
        fill_mesh(mesh, built.parts, PARTS)
        place(chunk, built.origin)
    mesh[_SHAPE], mesh[_COLOR] = shape, color
    return True


def _show_props(chunk: Any, sources: PropSources, journal: Journal | None) -> bool:
    return not has_instances(chunk.data) or show_instances(chunk, sources.sets(journal), journal)


def _hindrance(chunk: Any) -> str:
    """Why Blender holds data that refilling this chunk's mesh would leave dangling, if it does."""
    if chunk.mode != "OBJECT" or chunk.data.is_editmode:
        return "is not in Object Mode"
    return "has shape keys" if chunk.data.shape_keys else ""
