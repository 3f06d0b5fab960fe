"""The way in to the maps of the open file: find one or add one, and read or edit it.

Whatever edits a map may make and free data-blocks, so it must be followed by an undo step:
call it from an operator with ``UNDO`` in its ``bl_options``, never from a timer or a handler.
"""

from collections.abc import Callable
from typing import Any

import bpy
from mathutils import Matrix

from ..model.cells.palette import Terrain
from ..model.entities.entity import numbered
from ..model.errors import HexTerrainError
from ..model.hexmap import Change, HexMap, ridden
from .draft import Draft
from .entities.roster import Roster
from .entities.writing import write_entities
from .open_map import OpenMap, check_chunk_count, without_entities
from .references import Reference
from .roots import LAST_USED, add_to_scene, collection_for_roots, is_editable, new_root
from .storage.stored_map import Store
from .streaming.stream import Stream, streams
from .streaming.view import View

_ACTIVE_TERRAIN = "active_terrain"


class LiveMap:
    """A handle on a map. It looks its root up afresh, so it is safe to keep across undo."""

    def __init__(self, root: bpy.types.Object) -> None:
        self._root = Reference("objects", root)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LiveMap) and other._root.session_uid == self._root.session_uid

    def __hash__(self) -> int:
        return self._root.session_uid

    @property
    def exists(self) -> bool:
        root = self._root.find()
        return root is not None and Store.of(root) is not None

    @property
    def root(self) -> bpy.types.Object:
        return self.open().root

    @property
    def store(self) -> Store:
        """For reading. To change it, ask for ``own_store()``."""
        return self.open().store

    @property
    def is_readable(self) -> bool:
        """False if the map is gone, damaged or from a newer version; ``read`` says which."""
        try:
            self.read_terrain()
        except HexTerrainError:
            return False
        return True

    @property
    def is_editable(self) -> bool:
        """False for a map that is linked from another .blend."""
        return is_editable(self.root)

    @property
    def lacks_chunks(self) -> bool:
        """Whether some cells are not shown, as after appending or duplicating only the root."""
        opened = self.open()
        root, store = opened.root, opened.store
        return is_editable(root) and opened.display.lacks_chunks(root, store.read())

    @property
    def stream(self) -> Stream | None:
        """None if every chunk has a mesh."""
        return streams.get(hash(self))

    @property
    def active_terrain(self) -> Terrain:
        """The palette's selected entry. Set it to a terrain, a name or an id."""
        store = self.store
        palette, chosen = store.read().palette, store.index.get(_ACTIVE_TERRAIN, -1)
        return palette.find(chosen) if chosen in palette else palette.terrains[0]

    @active_terrain.setter
    def active_terrain(self, terrain: Terrain | str | int) -> None:
        key = terrain.id if isinstance(terrain, Terrain) else terrain
        self.store.index[_ACTIVE_TERRAIN] = self.read_terrain().palette.find(key).id

    @property
    def roster(self) -> Roster:
        """The map's entities and their objects, as they are now."""
        return self.open().roster

    @property
    def revision(self) -> str:
        """Changes with every write, and with whatever is done to an entity's object."""
        opened = self.open()
        return opened.store.revision + opened.roster.digest

    def open(self) -> OpenMap:
        """The map's data-blocks, for use within one call."""
        return OpenMap.find(self._root)

    def read(self) -> HexMap:
        """A copy of the map, with its entities as their objects are now. It costs little."""
        return self.open().read()

    def read_terrain(self) -> HexMap:
        """The map with no entities. This costs next to nothing, however many there are."""
        return self.open().read_terrain()

    def write(self, hex_map: HexMap, ride: bool = True) -> Change:
        """Store a map, and bring the chunks and entity objects that it changes up to date.

        With ``ride``, entities that are where the scene has them follow the ground, as they would
        had ``hex_map`` been edited from what ``read`` gives.
        """
        opened = self._open_to_edit()
        before = opened.read()
        if ride:
            hex_map.entities = ridden(before, hex_map)
        return opened.write(before, hex_map)

    def edit(self, alter: Callable[[HexMap], object]) -> Change:
        """Read, change and write, surveying the objects once. ``alter`` must not touch them."""
        opened = self._open_to_edit()
        before = opened.read()
        alter(hex_map := before.copy())
        return opened.write(before, hex_map)

    def begin(self) -> Draft:
        """Start an edit that is shown as it goes and stored at its end."""
        return Draft(self._open_to_edit())

    def rebuild(self) -> None:
        """Make every chunk anew from the cells, whatever was done to it by hand."""
        self._open_to_edit().rebuild()

    def refit(self) -> None:
        """Make and free the objects that a change of how the map streams calls for."""
        self._open_to_edit().refit()

    def resync(self) -> None:
        """Refill the chunks that disagree with the cells. This alone is safe in a handler."""
        self.open().resync()

    def own_store(self) -> Store:
        """The store, once it is parted from those of this root's duplicates."""
        return self._open_to_edit().own_store()

    def check_editable(self) -> None:
        self._open_to_edit()

    def _open_to_edit(self) -> OpenMap:
        opened = self.open()
        if not is_editable(opened.root):
            raise HexTerrainError(
                f"{opened.root.name} is linked from another file: edit it there, or make it local"
            )
        return opened


def maps_in(scene: bpy.types.Scene) -> list[LiveMap]:
    return [LiveMap(root) for root in scene.objects if Store.of(root)]


def local_maps() -> list[LiveMap]:
    """Every map of the open file itself, in any scene."""
    roots = [root for root in bpy.data.objects if Store.of(root) and root.users]
    return [LiveMap(root) for root in roots if is_editable(root)]


def active_map(context: bpy.types.Context) -> LiveMap | None:
    """The map that the active object belongs to, else the one last made or used in the scene."""
    scene, view_layer = context.scene, context.view_layer
    if scene is None or view_layer is None:
        return None
    member = view_layer.objects.active
    while member is not None:
        if Store.of(member):
            return LiveMap(member)
        member = member.parent
    name, map_id = scene.get(LAST_USED, ("", ""))
    root = scene.objects.get(name)
    if root and (store := Store.of(root)) and store.id == map_id:
        return LiveMap(root)
    return max(maps_in(scene), key=lambda m: (m.store.id == map_id, hash(m)), default=None)


def create_map(context: bpy.types.Context, hex_map: HexMap, name: str = "Hex Map") -> LiveMap:
    """Add a map at the 3D cursor, and make it the active one."""
    check_chunk_count(hex_map, View())
    entities = numbered(hex_map.entities)
    scene: Any = context.scene
    collection = collection_for_roots(context)
    root = new_root(Store.new(without_entities(hex_map)), name)
    add_to_scene(context, collection, root)
    root.matrix_world = Matrix.Translation(scene.cursor.location)
    live = LiveMap(root)
    live.store.adopt(root)
    live.store.remember(root)
    live.rebuild()
    write_entities(root, live.store, entities, hex_map.catalog)
    return live
