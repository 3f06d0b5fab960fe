"""The map: the truth that every mesh and export is derived from."""

import copy
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import hexes
from .catalog import Catalog
from .colors import parse_color
from .edges import from_both_sides
from .entities import Entity
from .errors import HexTerrainError
from .hexes import Cells
from .kit import Kit
from .last_build import LastBuild
from .layers import BUILT_IN_LAYERS, Layer, layer_of
from .layout import Layout
from .limits import MAX_CELLS, MAX_COORDINATE, MAX_LAYERS, MAX_PAGES, check_cell_count
from .look import Look
from .movement import Movement
from .names import fold
from .pages import PAGE_CELLS, PRESENT, Page, PageKey, cells_of_page, split_by_page, written
from .palette import DEFAULT_PALETTE, Palette
from .props import PropRule
from .settings import Settings

_COORDINATE_NAMES = ("q", "r", "s", "col", "row")  # files use these beside the layers' names


@dataclass(frozen=True)
class Change:
    """The cells that differ between two states of a map, and the layers in which they do."""

    cells: Cells
    layers: frozenset[str]  # has PRESENT if cells were added or removed

    def __bool__(self) -> bool:
        return len(self.cells) > 0


class HexMap:
    """A set of cells of any shape, with a value in each layer for each.

    Methods take ``cells`` as one ``(q, r)`` or an array of shape (..., 2), and values as one for
    all or one for each. A refused edit changes nothing. A layer on edges has six values a cell,
    by direction, and an edge is always the same from both its cells.
    """

    def __init__(
        self,
        cells: ArrayLike = (),
        settings: Settings | None = None,
        palette: Palette = DEFAULT_PALETTE,
    ) -> None:
        # Every attribute is replaced, never changed in place, which is what makes copy() cheap.
        self.settings = settings or Settings()
        self.props: tuple[PropRule, ...] = ()
        self.look = Look()
        self.kit = Kit()
        self.movement = Movement()
        self.build = LastBuild()
        self.catalog = Catalog()
        self.entities: tuple[Entity, ...] = ()
        self._palette = palette
        self._layers: Mapping[str, Layer] = {layer.name: layer for layer in BUILT_IN_LAYERS}
        self._pages: Mapping[PageKey, Page] = {}
        self.add(cells)

    def __len__(self) -> int:
        return _count(self._pages)

    def __repr__(self) -> str:
        return f"<HexMap of {len(self):,} {self.settings.orientation}-top cells>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HexMap):
            return NotImplemented
        return self.same_header(other) and not self.changes_since(other)

    @property
    def layout(self) -> Layout:
        return self.settings.layout

    @property
    def layers(self) -> Mapping[str, Layer]:
        return self._layers

    @property
    def pages(self) -> Mapping[PageKey, Page]:
        """The stored form of the cells, for storage and file formats."""
        return self._pages

    @property
    def palette(self) -> Palette:
        return self._palette

    @palette.setter
    def palette(self, palette: Palette) -> None:
        for terrain in self._palette:
            if terrain.id not in palette and (used := len(self.cells_with(terrain.id))):
                raise HexTerrainError(f"{used:,} cells are {terrain.name}; repaint them first")
        self._palette = palette

    def copy(self) -> "HexMap":
        """An independent map. It takes no time or memory until one of the two is edited."""
        return copy.copy(self)

    def blank_copy(self) -> "HexMap":
        """A map with these settings, palette and layers, and no cells or entities."""
        blank = self.with_pages({})
        blank.entities = ()
        return blank

    def with_pages(self, pages: Mapping[PageKey, Page]) -> "HexMap":
        """A copy that holds ``pages``, which are trusted to have come from a map like this one."""
        twin = self.copy()
        twin._pages = dict(pages)
        return twin

    def cells(self) -> Cells:
        """(N, 2): every cell, ordered by ``r`` and then ``q``."""
        found = [cells_of_page(key, page[PRESENT]) for key, page in self._pages.items()]
        return hexes.unique(np.concatenate(found) if found else ())

    def cells_with(self, terrain: str | int) -> Cells:
        """(N, 2): the cells of one terrain."""
        cells = self.cells()
        return cells[self.get(cells, "terrain") == self._palette.find(terrain).id]

    def contains(self, cells: ArrayLike) -> NDArray[np.bool_]:
        return self.get(cells, PRESENT)

    def get(self, cells: ArrayLike, layer: str) -> NDArray:
        """One layer's values, (..., 6) on edges. A cell that is not on the map reads as blank."""
        return self.read(cells, [layer])[layer]

    def read(self, cells: ArrayLike, layers: Iterable[str]) -> dict[str, NDArray]:
        """Several layers' values at once, which is faster than a ``get`` for each."""
        shaped = hexes.as_cells(cells)
        flat = shaped.reshape(-1, 2)
        names = {name: (name,) if name == PRESENT else self._layer(name).columns for name in layers}
        columns = {c: np.full(len(flat), self._blank(n)) for n in names for c in names[n]}
        for key, chosen, places in split_by_page(flat):
            for name, stored in self._pages.get(key, {}).items():
                if name in columns:
                    columns[name][chosen] = stored.take(places)
        return {
            name: columns[name].reshape(shaped.shape[:-1])
            if len(sides) == 1
            else np.stack([columns[side] for side in sides], -1).reshape(*shaped.shape[:-1], 6)
            for name, sides in names.items()
        }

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
        edited = self.copy()
        for name, value in values.items():
            layer = self._layer(name)
            if not layer.on_edges:
                raise HexTerrainError(f"{name} is a layer on cells, not on edges")
            given = shaped[..., 0], shaped[..., 1], sides, self._stored_form(layer, value)
            try:
                q, r, ways, stored = (array.ravel() for array in np.broadcast_arrays(*given))
            except ValueError:
                raise HexTerrainError(f"{name}: cells, directions and values must match") from None
            edited._write_edges(layer, np.stack([q, r], axis=-1), ways.astype(np.intp), stored)
        self._pages = edited._pages

    def add(self, cells: ArrayLike, /, **values: Any) -> None:
        """Put cells on the map and ``set`` their values. Those already there keep the rest."""
        flat, columns = self._prepared(cells, values)
        beyond = ((flat < -MAX_COORDINATE) | (flat > MAX_COORDINATE)).any(axis=1)
        if beyond.any():
            cell = tuple(flat[beyond][0].tolist())
            raise HexTerrainError(f"cell {cell} is beyond the limit of {MAX_COORDINATE:,}")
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
        names = [PRESENT, *(name for layer in self._layers.values() for name in layer.columns)]
        self._write(flat, {name: np.broadcast_to(self._blank(name), len(flat)) for name in names})

    def add_layer(self, layer: Layer) -> None:
        """Give every cell, or every edge, a new value, blank at first."""
        _check_free(layer.name, self._layers)
        if len(self._layers) >= MAX_LAYERS:
            raise HexTerrainError(f"a map can have at most {MAX_LAYERS} layers")
        if layer.kind == "terrain":
            raise HexTerrainError("a map has one layer of terrain; make this a choice layer")
        self._layers = {**self._layers, layer.name: layer}

    def remove_layer(self, name: str) -> None:
        """Drop a layer that ``add_layer`` made, with its values."""
        self._rename_columns(dict.fromkeys(self._own_layer(name).columns))
        self._layers = {other: layer for other, layer in self._layers.items() if other != name}

    def replace_layer(self, name: str, layer: Layer) -> None:
        """Change a layer's name, description or choices. Its values stay."""
        old = self._own_layer(name)
        if (layer.kind, layer.on) != (old.kind, old.on):
            raise HexTerrainError(f"{name} holds values of its kind; make a new layer for another")
        _check_free(layer.name, self._layers.keys() - {name})
        for gone in {choice.id for choice in old.choices} - {choice.id for choice in layer.choices}:
            if (self.get(self.cells(), name) == gone).any():
                raise HexTerrainError(f"{old.choice(gone).name} is in use; repaint it first")
        if layer.name != name:
            self._rename_columns(dict(zip(old.columns, layer.columns, strict=True)))
        kept = (layer if other is old else other for other in self._layers.values())
        self._layers = {other.name: other for other in kept}

    def same_header(self, other: "HexMap") -> bool:
        """Whether all but the cells is equal."""
        return all(
            value == vars(other)[name] for name, value in vars(self).items() if name != "_pages"
        )

    def changes_since(self, earlier: "HexMap") -> Change:
        """How the cells differ from those of ``earlier``. Fast if this map began as its copy."""
        cells, layers = [], set()
        for key in self._pages.keys() | earlier._pages.keys():
            new, old = self._pages.get(key, {}), earlier._pages.get(key, {})
            if new is old:
                continue
            changed = np.zeros(PAGE_CELLS, bool)
            for name in new.keys() | old.keys():
                blank = (self if name in new else earlier)._blank(name)
                differs = new.get(name, blank) != old.get(name, blank)
                if differs.any():
                    layers.add(layer_of(name))
                    changed |= differs
            cells.append(cells_of_page(key, changed))
        return Change(hexes.unique(np.concatenate(cells) if cells else ()), frozenset(layers))

    def _layer(self, name: str) -> Layer:
        if name not in self._layers:
            raise HexTerrainError(
                f"there is no layer {name!r}; there are {', '.join(self._layers)}"
            )
        return self._layers[name]

    def _own_layer(self, name: str) -> Layer:
        if self._layer(name) in BUILT_IN_LAYERS:
            raise HexTerrainError(f"{name} is a built-in layer and cannot be removed or changed")
        return self._layers[name]

    def _rename_columns(self, names: Mapping[str, str | None]) -> None:
        """None drops a column."""
        self._pages = {
            key: page
            if names.keys().isdisjoint(page)
            else {new: page[old] for old in page if (new := names.get(old, old)) is not None}
            for key, page in self._pages.items()
        }

    def _blank(self, column: str) -> NDArray:
        if column == PRESENT:
            return np.array(False)
        layer = self._layer(layer_of(column))
        return np.array(layer.blank, layer.dtype)

    def _prepared(self, cells: ArrayLike, values: Mapping[str, Any]) -> tuple[Cells, dict]:
        """(N, 2) cells, and checked values for each layer: (N,), or (N, 6) on edges."""
        shaped = hexes.as_cells(cells)
        columns = {}
        for name, value in values.items():
            stored = self._stored_form(self._layer(name), value)
            sides = (6,) if self._layers[name].on_edges else ()
            try:
                spread = np.broadcast_to(stored, shaped.shape[:-1] + sides)
                columns[name] = spread.reshape(-1, *sides)
            except ValueError:
                count = shaped.size // 2
                raise HexTerrainError(f"{name}: {stored.size} values for {count} cells") from None
        return shaped.reshape(-1, 2), columns

    def _stored_form(self, layer: Layer, value: Any) -> NDArray:
        if value is None:
            value = self._palette.terrains[0].id if layer.kind == "terrain" else layer.blank
        array = np.asarray(value)
        look_ups: dict[str, Callable[[Any], int]] = {
            "terrain": lambda key: self._palette.find(key).id,
            "color": parse_color,
            "choice": lambda name: layer.choice(name).id if name else layer.blank,
        }
        if (look_up := look_ups.get(layer.kind)) and (
            layer.kind == "terrain" or array.dtype.kind == "U"
        ):
            distinct, which = np.unique(array, return_inverse=True)
            numbers = np.array([look_up(item) for item in distinct.tolist()], np.int32)
            array = numbers[which].reshape(array.shape)
        return layer.checked(array)

    def _facing_sides(self, cells: Cells) -> dict[str, NDArray]:
        """The columns on edges that (N, 2) cells must have, to agree with their neighbours."""
        sides = {}
        for name, layer in self._layers.items():
            if layer.on_edges and self._pages:
                own = self.get(cells, name)
                for way, column in enumerate(layer.columns):
                    facing = self.get(cells + hexes.DIRECTIONS[way], name)[:, hexes.OPPOSITE[way]]
                    sides[column] = np.where(facing == layer.blank, own[:, way], facing)
        return sides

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
        cells, directions, new = from_both_sides(layer.name, cells, directions, new, layer.blank)
        on_map = self.contains(cells)
        for direction, column in enumerate(layer.columns):
            chosen = on_map & (directions == direction)
            self._write(cells[chosen], {column: new[chosen]})

    def _write(self, cells: Cells, columns: Mapping[str, NDArray]) -> None:
        pages = dict(self._pages)
        for key, chosen, places in split_by_page(cells):
            page = pages.pop(key, {})
            for name, values in columns.items():
                page = written(page, name, self._blank(name), places, values[chosen])
            if PRESENT in page:
                pages[key] = page
            if len(pages) > MAX_PAGES:
                raise HexTerrainError(f"the cells are scattered over more than {MAX_PAGES:,} pages")
        if PRESENT in columns and len(pages) * PAGE_CELLS > MAX_CELLS:
            check_cell_count(_count(pages))
        self._pages = pages


def _check_free(name: str, taken: Iterable[str]) -> None:
    if fold(name) in {*map(fold, taken), *_COORDINATE_NAMES}:
        raise HexTerrainError(f"the layer name {name!r} is taken")


def _count(pages: Mapping[PageKey, Page]) -> int:
    return sum(np.count_nonzero(page[PRESENT]) for page in pages.values())
