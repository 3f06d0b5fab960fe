"""The map: the truth that every mesh and export is derived from."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .cells.borders import Borders
from .cells.layers import (
    BUILT_IN_LAYERS,
    OPTIONAL_LAYERS,
    RESERVED_KINDS,
    STANDARD_LAYERS,
    Layer,
    with_built_in,
)
from .cells.pages import PRESENT, Page, PageKey
from .cells.palette import DEFAULT_PALETTE, Palette
from .cells.values import for_each_cell, stored_form
from .edges import from_both_sides
from .endless.recipe import Recipe
from .entities.catalog import Catalog
from .entities.entity import Entities, Entity, numbered
from .errors import HexTerrainError
from .grid import hexes
from .grid.hexes import Cells
from .last_build import LastBuild
from .limits import MAX_LAYERS, check_reach
from .look import Look
from .movement import Movement
from .names import fold
from .paged_cells import Change, PagedCells
from .settings import Settings
from .surface.riding import follow_ground

__all__ = ["Change", "HexMap", "ridden"]

_COORDINATE_NAMES = ("q", "r", "s", "col", "row")  # files use these beside the layers' names
_GROUND = ("_pages", "_settings", "_endless", "kit")  # the attributes that decide its heights


class HexMap(PagedCells):
    """A set of cells of any shape, with a value in each layer for each.

    Methods take ``cells`` as one ``(q, r)`` or an array of shape (..., 2), and values as one for
    all or one for each. A refused edit changes nothing. A layer on edges has six values a cell,
    by direction, and an edge is always the same from both its cells. On a map that wraps, a
    cell beyond the east or west edge is another name for the one that lies there.

    Later releases keep the members that docs/scripting.md names. The others are internal.
    """

    def __init__(
        self,
        cells: ArrayLike = (),
        settings: Settings | None = None,
        palette: Palette = DEFAULT_PALETTE,
    ) -> None:
        # Every attribute is replaced, never changed in place, which is what makes copy() cheap.
        super().__init__(settings or Settings(), palette)
        self.look = Look()
        self.borders = Borders()
        self.movement = Movement()
        self.build = LastBuild()
        self.catalog = Catalog()
        self._entities: tuple[Entity, ...] = ()
        self._placed_on: HexMap | None = None  # the map as it was when they were last placed
        self.add(cells)

    def __repr__(self) -> str:
        count = "endless" if self.is_endless else f"{len(self):,}"
        return f"<HexMap of {count} {self.settings.orientation}-top cells>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HexMap):
            return NotImplemented
        return self.same_header(other) and not any(self._changes_by_page(other))

    @property
    def endless(self) -> Recipe | None:
        """What decides the cells of an endless map where they were never edited."""
        return self._endless

    @endless.setter
    def endless(self, recipe: Recipe) -> None:
        if self.settings.wrap_columns:
            raise HexTerrainError("an endless map cannot wrap")
        for terrain in recipe.terrains:
            self._palette.find(terrain)
        for name in recipe.optional_layers:
            self.require_built_in(name)
        self._endless = recipe

    @property
    def entities(self) -> tuple[Entity, ...]:
        """Each keeps its cell, and its height above the ground, through every edit of the map."""
        then = self._placed_on
        if then is not None and not all(vars(then)[n] is vars(self)[n] for n in _GROUND):
            self._placed_on = None
            self.entities = ridden(then, self)
        return self._entities

    @entities.setter
    def entities(self, entities: tuple[Entity, ...]) -> None:
        self._entities, self._placed_on = entities, None
        if entities:
            self._placed_on = self.copy()

    def blank_copy(self) -> "HexMap":
        """A map with these settings, palette and layers, and no cells, entities or seam."""
        blank = self.with_pages({})
        blank.entities, blank._endless = (), None
        blank.settings = self.settings.replace(wrap_columns=0)
        return blank

    def with_pages(self, pages: Mapping[PageKey, Page]) -> "HexMap":
        """A copy that holds ``pages``, which are trusted to have come from a map like this one."""
        twin = self.copy()
        twin._pages = dict(pages)
        twin.entities = self.entities  # where they are: other pages are no edit
        return twin

    def wrap(self) -> None:
        """Join the last column to column 0. ``wrap_columns=0`` in the settings parts them again."""
        if self.is_endless:
            raise HexTerrainError("an endless map cannot wrap; freeze a region of it first")
        if not self._settings.wrap_columns:
            columns = self.layout.to_offset(self.cells())[:, 0]
            if not len(columns) or columns.min() != 0:
                raise HexTerrainError("only a map that starts at column 0 can wrap")
            self.settings = self._settings.replace(wrap_columns=int(columns.max()) + 1)

    def edited_cells(self) -> Cells:
        """(N, 2): those that differ from an endless map's generated world, erased ones too."""
        return self.changes_since(self.with_pages({})).cells

    def replace_terrain(self, old: str | int, new: str | int) -> None:
        """Repaint all cells of one terrain, and have an endless world grow the other instead."""
        gone, taken = self._palette.find(old).id, self._palette.find(new).id
        cells = self.stored_cells()
        if self._endless:
            grown = tuple(taken if each == gone else each for each in self._endless.terrains)
            self._endless = self._endless.replace(terrains=grown)
        self.set(cells[self.get(cells, "terrain") == gone], terrain=taken)

    def cells_with(self, terrain: str | int) -> Cells:
        """(N, 2): the cells of one terrain."""
        cells = self.cells()
        return cells[self.get(cells, "terrain") == self._palette.find(terrain).id]

    def set(self, cells: ArrayLike, /, **values: Any) -> None:
        """Write layers, as in ``set(cells, elevation=2, terrain="Sand")``; ``None`` clears one.

        Cells that are not on the map are skipped.
        """
        flat, columns = self._prepared(cells, values)
        on_map = self.contains(flat)
        self._write_layers(flat[on_map], {name: kept[on_map] for name, kept in columns.items()})

    def set_edges(self, cells: ArrayLike, directions: ArrayLike, /, **values: Any) -> None:
        """Write layers on single edges, as in ``set_edges((0, 0), 3, border=True)``.

        An edge is skipped if neither of its cells is on the map.
        """
        shaped, sides = hexes.as_cells(cells), np.asarray(directions)
        if sides.size and (sides.dtype.kind not in "iu" or sides.min() < 0 or sides.max() > 5):
            raise HexTerrainError("directions must be whole numbers from 0 to 5")
        self.check_room_for(shaped)
        edited = self.copy()
        for name, value in values.items():
            layer = self._layer(name)
            if not layer.on_edges:
                raise HexTerrainError(f"{name} is a layer on cells, not on edges")
            given = shaped[..., 0], shaped[..., 1], sides, stored_form(layer, self._palette, value)
            try:
                q, r, ways, stored = (array.ravel() for array in np.broadcast_arrays(*given))
            except ValueError:
                raise HexTerrainError(f"{name}: cells, directions and values must match") from None
            edited._write_edges(layer, np.stack([q, r], axis=-1), ways.astype(np.intp), stored)
        self._pages = edited._pages

    def add(self, cells: ArrayLike, /, **values: Any) -> None:
        """Put cells on the map and ``set`` their values. Those already there keep the rest."""
        flat, columns = self._prepared(cells, values)
        check_reach(self._home(flat))
        if "terrain" not in columns:
            old = self.read(flat, [PRESENT, "terrain"])
            columns["terrain"] = np.where(
                old[PRESENT], old["terrain"], self._palette.terrains[0].id
            )
        edited = self.copy()
        on_cells = {name: column for name, column in columns.items() if column.ndim == 1}
        present = np.ones(len(flat), bool)
        edited._write(flat, {PRESENT: present, **on_cells, **self._facing_sides(flat)})
        edited._write_layers(flat, {name: columns[name] for name in columns.keys() - on_cells})
        self._pages = edited._pages

    def remove(self, cells: ArrayLike) -> None:
        """Take cells off the map, with all their values."""
        flat = hexes.as_cells(cells).reshape(-1, 2)
        self.check_room_for(flat)
        names = [PRESENT, *(name for layer in self._layers.values() for name in layer.columns)]
        self._write(flat, {name: np.broadcast_to(self.blank_of(name), len(flat)) for name in names})

    def add_layer(self, layer: Layer) -> None:
        """Give every cell, or every edge, a new value, blank at first."""
        if layer in OPTIONAL_LAYERS:  # as when one map's layers are given to another
            return self.require_built_in(layer.name)
        _check_free(layer.name, self.layers)
        if len(STANDARD_LAYERS) + len(self._own_layers()) >= MAX_LAYERS:
            raise HexTerrainError(f"a map can have at most {MAX_LAYERS} layers")
        if layer.kind == "terrain":
            raise HexTerrainError("a map has one layer of terrain; make this a choice layer")
        if layer.kind in RESERVED_KINDS:
            raise HexTerrainError(f"only a built-in layer can be of the kind {layer.kind}")
        self._layers = with_built_in([*self._own_layers(), layer])

    def remove_layer(self, name: str) -> None:
        """Drop a layer that ``add_layer`` made, with its values."""
        self._rename_columns(dict.fromkeys(self._own_layer(name).columns))
        self._layers = with_built_in(other for other in self._own_layers() if other.name != name)

    def replace_layer(self, name: str, layer: Layer) -> None:
        """Change a layer's name, description or choices. Its values stay."""
        old = self._own_layer(name)
        if (layer.kind, layer.on) != (old.kind, old.on):
            raise HexTerrainError(f"{name} holds values of its kind; make a new layer for another")
        _check_free(layer.name, self.layers.keys() - {name})
        for gone in {choice.id for choice in old.choices} - {choice.id for choice in layer.choices}:
            if (self.get(self.stored_cells(), name) == gone).any():
                raise HexTerrainError(f"{old.choice(gone).name} is in use; repaint it first")
        if layer.name != name:
            self._rename_columns(dict(zip(old.columns, layer.columns, strict=True)))
            if self.borders.layer == name:
                self.borders = self.borders.replace(layer=layer.name)
        self._layers = with_built_in(layer if own is old else own for own in self._own_layers())

    def same_header(self, other: "HexMap") -> bool:
        """Whether all but the cells is equal."""
        header = vars(self).keys() - {"_pages", "_listed", "_entities", "_placed_on"}
        is_alike = all(vars(self)[name] == vars(other)[name] for name in header)
        return is_alike and self.entities == other.entities

    def _own_layers(self) -> list[Layer]:
        return [layer for layer in self._layers.values() if layer not in BUILT_IN_LAYERS]

    def _own_layer(self, name: str) -> Layer:
        if self._layer(name) in BUILT_IN_LAYERS:
            raise HexTerrainError(f"{name} is a built-in layer and cannot be removed or changed")
        return self._layers[name]

    def _prepared(self, cells: ArrayLike, values: Mapping[str, Any]) -> tuple[Cells, dict]:
        """(N, 2) cells, and checked values for each layer: (N,), or (N, 6) on edges."""
        shaped = hexes.as_cells(cells)
        self.check_room_for(shaped)
        columns = {}
        for name, value in values.items():
            layer = self._layer(name)
            stored = stored_form(layer, self._palette, value)
            columns[name] = for_each_cell(layer, stored, shaped.shape[:-1])
        return shaped.reshape(-1, 2), columns

    def _write_layers(self, cells: Cells, values: Mapping[str, NDArray]) -> None:
        edited = self.copy()
        if on_cells := {name: column for name, column in values.items() if column.ndim == 1}:
            edited._write(cells, on_cells)
        for name, sides in values.items():
            if sides.ndim == 2:
                layer = self._layers[name]
                index, ways = np.nonzero(
                    (sides != layer.blank) | (self.get(cells, name) != layer.blank)
                )
                edited._write_edges(layer, cells[index], ways, sides[index, ways])
        self._pages = edited._pages

    def _write_edges(self, layer: Layer, cells: Cells, directions: NDArray, new: NDArray) -> None:
        cells, directions, new = from_both_sides(self.layout, layer, cells, directions, new)
        on_map = self.contains(cells)
        for direction, column in enumerate(layer.columns):
            chosen = on_map & (directions == direction)
            self._write(cells[chosen], {column: new[chosen]})


def ridden(before: HexMap, after: HexMap) -> Entities:
    """The entities of ``after``. Those that are where they were in ``before`` follow the ground."""
    entities, old = numbered(after.entities), numbered(before.entities)
    return follow_ground(before, old, after, entities)


def _check_free(name: str, taken: Iterable[str]) -> None:
    if fold(name) in {*map(fold, taken), *_COORDINATE_NAMES}:
        raise HexTerrainError(f"the layer name {name!r} is taken")
