"""A map in the open file: its stored cells and the chunks that show them, kept in step.

Whatever edits a map may make and free data-blocks, so it must be followed by an undo step:
call it from an operator with ``UNDO`` in its ``bl_options``, never from a timer or a handler.
"""

from collections.abc import Callable
from typing import Any

import bpy
from mathutils import Matrix

from ..editing.entities.riding import ridden
from ..meshing.core.chunks import chunks_of
from ..model.cells.palette import Terrain
from ..model.entities.entity import Entities, numbered
from ..model.errors import HexTerrainError
from ..model.hexmap import Change, HexMap
from .chunks.objects import Journal, claim_chunks
from .chunks.part_materials import show_colors_in_solid_view
from .display import Display
from .entities.models import show_models
from .entities.roster import Roster
from .entities.writing import Ride, lift_entities, write_entities
from .references import Reference
from .storage.stored_map import INDEX, LINK, Store
from .streaming.stream import Stream, streams
from .streaming.view import MAX_WHOLE_CHUNKS, View

_LAST_USED = "hex_terrain_last_map"  # on a scene: the root's name and the store's id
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
        return self._found()[0]

    @property
    def store(self) -> Store:
        """For reading. To change it, ask for ``own_store()``."""
        return self._found()[1]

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
        root = self.root
        return not root.library and not root.override_library

    @property
    def lacks_chunks(self) -> bool:
        """Whether some cells are not shown, as after appending or duplicating only the root."""
        root, store = self._found()
        return self.is_editable and Display.of(root, store).lacks_chunks(root, store.read())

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
        return Roster.of(*self._found())

    @property
    def revision(self) -> str:
        """Changes with every write, and with whatever is done to an entity's object."""
        return self.store.revision + self.roster.digest

    def read(self) -> HexMap:
        """A copy of the map, with its entities as their objects are now. It costs little."""
        hex_map = self.read_terrain()
        hex_map.entities = self.roster.entities
        return hex_map

    def read_terrain(self) -> HexMap:
        """The map with no entities. This costs next to nothing, however many there are."""
        root, store = self._found()
        hex_map = store.read()
        Display.of(root, store).wardrobe.read_back(root, hex_map)
        return hex_map

    def write(self, hex_map: HexMap, ride: bool = True) -> Change:
        """Store a map, and bring the chunks and entity objects that it changes up to date.

        With ``ride``, the entities that it leaves in place follow the ground, in ``hex_map`` too.
        """
        self.check_editable()
        return self._write_over(self.read(), hex_map, ride)

    def edit(self, alter: Callable[[HexMap], object]) -> Change:
        """Read, change and write, surveying the objects once. ``alter`` must not touch them."""
        self.check_editable()
        before = self.read()
        alter(hex_map := before.copy())
        return self._write_over(before, hex_map, ride=True)

    def _write_over(self, before: HexMap, hex_map: HexMap, ride: bool) -> Change:
        entities = ridden(before, hex_map) if ride else numbered(hex_map.entities)
        unbuilt = bool(entities) and Roster.last_seen(self.root).is_bare
        change = self._write_terrain(_terrain_of(hex_map))
        hex_map.entities = entities
        new_catalog = hex_map.catalog != before.catalog
        if entities is not before.entities or new_catalog or unbuilt:
            self._write_entities(entities, all_models=new_catalog)
        return change

    def _write_entities(self, entities: Entities, all_models: bool) -> None:
        root, store = self._found()
        if not all_models and lift_entities(root, store, entities):
            return
        catalog = store.read().catalog
        write_entities(root, store, entities, catalog)
        if all_models:
            show_models(self.roster.pairs(), catalog)

    def _write_terrain(self, hex_map: HexMap) -> Change:
        root, store = self._found()
        old = store.read()
        change = hex_map.changes_since(old)
        new_header = not hex_map.same_header(old)
        if hex_map.settings != old.settings:
            _check_chunk_count(hex_map, View.of(root))
        if change or new_header:
            store = self.own_store()
            display = Display.of(root, store)
            display.wardrobe.accept(hex_map)
            store.write(hex_map)
            display.revision = store.revision
            store.remember(root)
        self._show_stored(Journal(), free=True)
        _mark_used(bpy.context.scene, root, store)
        return change

    def rebuild(self) -> None:
        """Make every chunk anew from the cells, whatever was done to it by hand."""
        self.check_editable()
        entities = numbered(self.read().entities)  # a map that cannot be read is left untouched
        self._store_look()
        claim_chunks(self.root, self.store.id)
        self._show_stored(Journal(), free=True, force=True)
        if entities:
            self._write_entities(entities, all_models=True)

    def refit(self) -> None:
        """Make and free the objects that a change of how the map streams calls for."""
        self.check_editable()
        waiting = self.roster.entities if self.roster.is_bare else ()
        self._store_look()
        self._show_stored(Journal(), free=True)
        if waiting:  # a root that has chunks is taken to have its entities' objects too
            self._write_entities(numbered(waiting), all_models=True)

    def _store_look(self) -> None:
        """Materials that were assigned by hand, before the chunks are dressed again."""
        if (hex_map := self.read_terrain()).look != self.store.read().look:
            self._write_terrain(hex_map)

    def resync(self) -> None:
        """Refill the chunks that disagree with the cells. This alone is safe in a handler."""
        if self.is_editable:
            self._show_stored(None)

    def begin(self) -> "Draft":
        """Start an edit that is shown as it goes and stored at its end."""
        self.check_editable()
        return Draft(self)

    def own_store(self) -> Store:
        """The store, once it is parted from those of this root's duplicates."""
        self.check_editable()
        store = self.store
        if store.is_shared:
            roots = [root for root in store.roots() if LiveMap(root).is_editable]
            for root in roots if store.index.library else roots[1:]:
                twin = store.duplicate()
                twin.index.pop(LINK, None)  # two maps must not write one master copy
                twin.remember(root)
                root[INDEX] = twin.index
                claim_chunks(root, twin.id)
                Roster.of(root, twin).settle(root, twin)
        return self.store

    def _found(self) -> tuple[Any, Store]:
        root = self._root.find()
        store = Store.of(root) if root else None
        if store is None:
            raise HexTerrainError(f"the map {self._root.name} is no longer in the file")
        return root, store

    def check_editable(self) -> None:
        if not self.is_editable:
            raise HexTerrainError(
                f"{self.root.name} is linked from another file: edit it there, or make it local"
            )

    def _show_stored(
        self, journal: Journal | None, free: bool = False, force: bool = False
    ) -> None:
        root, store = self._found()
        hex_map, display = store.read(), Display.of(root, store)
        _fit_palette_rows(root, len(hex_map.palette))
        if free:
            display.fit_objects(root, hex_map)
        display.show(root, store, hex_map, journal, force)
        if free:
            display.free_empty_chunks(root)
            display.wardrobe.dress(root, store.id, hex_map, force)


class Draft:
    """An edit in progress. Nothing is stored or freed until it is committed."""

    def __init__(self, live: LiveMap) -> None:
        self._live = live
        self._journal = Journal()
        self._shown: HexMap | None = None
        self._before = live.read()
        self._ride = Ride(self._before.entities)

    def show(self, hex_map: HexMap) -> None:
        root, store = self._live._found()
        self._shown = hex_map.copy()
        self._shown.entities = ridden(self._before, hex_map)
        self._ride.show(root, store, self._shown.entities)
        Display.of(root, store).show(root, store, _terrain_of(hex_map), self._journal)

    def commit(self) -> Change:
        """Store what was last shown. If that changes nothing, it is the same as ``cancel``."""
        stored = self._before
        if self._shown is None or self._shown == stored:
            self.cancel()  # since no undo step will follow
            return stored.changes_since(stored)
        try:
            change = self._live.write(self._shown, ride=False)
        except HexTerrainError:
            self.cancel()
            raise
        self._before = self._shown
        self._journal, self._shown = Journal(), None
        self._ride = Ride(self._before.entities)
        return change

    def cancel(self) -> None:
        """Show the stored map again, with exactly the data-blocks that there were before."""
        self._journal.take_back()
        self._ride.take_back()
        if self._shown is not None and self._live.exists:
            self._live.resync()
        self._journal, self._shown = Journal(), None


def maps_in(scene: bpy.types.Scene) -> list[LiveMap]:
    return [LiveMap(root) for root in scene.objects if Store.of(root)]


def local_maps() -> list[LiveMap]:
    """Every map of the open file itself, in any scene."""
    maps = [LiveMap(root) for root in bpy.data.objects if Store.of(root) and root.users]
    return [live for live in maps if live.is_editable]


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
    name, map_id = scene.get(_LAST_USED, ("", ""))
    root = scene.objects.get(name)
    if root and (store := Store.of(root)) and store.id == map_id:
        return LiveMap(root)
    return max(maps_in(scene), key=lambda m: (m.store.id == map_id, hash(m)), default=None)


def create_map(context: bpy.types.Context, hex_map: HexMap, name: str = "Hex Map") -> LiveMap:
    """Add a map at the 3D cursor, and make it the active one."""
    _check_chunk_count(hex_map, View())
    entities = numbered(hex_map.entities)
    scene: Any = context.scene
    collection = collection_for_roots(context)
    root = new_root(Store.new(_terrain_of(hex_map)), name)
    add_to_scene(context, collection, root)
    root.matrix_world = Matrix.Translation(scene.cursor.location)
    live = LiveMap(root)
    live.store.adopt(root)
    live.store.remember(root)
    live.rebuild()
    write_entities(root, live.store, entities, hex_map.catalog)
    return live


def collection_for_roots(context: Any) -> Any:
    """The active collection, unless a new map would be unseen or not allowed there."""
    layer = context.view_layer.active_layer_collection
    for collection in (layer.collection if layer.is_visible else None, context.scene.collection):
        if collection and not collection.library and not collection.override_library:
            return collection
    raise HexTerrainError(f"the scene {context.scene.name} is linked from another file")


def new_root(store: Store, name: str) -> Any:
    root = bpy.data.objects.new(name, None)
    root[INDEX] = store.index
    return root


def add_to_scene(context: Any, collection: Any, root: Any) -> None:
    """Link a root, and make it the selected and active object."""
    leave_edit_mode(context)
    collection.objects.link(root)
    for selected in list(context.view_layer.objects.selected):
        selected.select_set(False)
    root.select_set(True, view_layer=context.view_layer)
    context.view_layer.objects.active = root
    _mark_used(context.scene, root, LiveMap(root).store)
    show_colors_in_solid_view(context.scene)


def leave_edit_mode(context: bpy.types.Context) -> None:
    set_mode: Any = bpy.ops.object.mode_set
    if context.mode != "OBJECT" and set_mode.poll():
        set_mode(mode="OBJECT")


def _terrain_of(hex_map: HexMap) -> HexMap:
    """Stores and chunks never see entities, so that moving one costs them nothing."""
    terrain = hex_map.copy()
    terrain.entities = ()
    return terrain


def _check_chunk_count(hex_map: HexMap, view: View) -> None:
    """Cells too few to stream by themselves may lie scattered over very many chunks."""
    if not view.streams(hex_map) and (chunks := len(chunks_of(hex_map))) > MAX_WHOLE_CHUNKS:
        raise HexTerrainError(
            f"the map would have {chunks:,} chunk objects, and the limit is {MAX_WHOLE_CHUNKS:,}: "
            "use a larger chunk size"
        )


def _mark_used(scene: Any, root: Any, store: Store) -> None:
    mark = [root.name, store.id]
    if scene and list(scene.get(_LAST_USED, ())) != mark and root.name in scene.objects:
        scene[_LAST_USED] = mark


def _fit_palette_rows(root: Any, count: int) -> None:
    """A list in a panel needs a stored item for each row, though the rows hold nothing."""
    if not hasattr(root, "hex_terrain"):  # the add-on is imported, but not registered
        return
    rows = root.hex_terrain.terrains
    while len(rows) > count:
        rows.remove(len(rows) - 1)
    for position in range(len(rows), count):
        rows.add().position = position
