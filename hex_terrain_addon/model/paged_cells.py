"""Where a map's cells are: in stored pages, in an endless world under them, or across a seam."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .cells.cell_set import CellSet
from .cells.layers import BUILT_IN_LAYERS, OPTIONAL_LAYERS, Layer, layer_of
from .cells.pages import (
    NO_CELLS,
    PAGE_BITS,
    PAGE_CELLS,
    PRESENT,
    Page,
    PageKey,
    cells_of_page,
    same_page,
    split_by_page,
    written,
)
from .cells.palette import Palette
from .endless.recipe import Recipe
from .endless.world import generated_page
from .errors import HexTerrainError
from .grid import hexes
from .grid.hexes import Cells
from .grid.layout import Layout
from .kits.kit import Kit
from .limits import MAX_CELLS, MAX_PAGES, check_cell_count, check_page_count
from .props.rules import PropRule
from .settings import Settings

_BUILT_IN = {layer.name: layer for layer in BUILT_IN_LAYERS}
_NO_CHANGE = NO_CELLS[PRESENT]
_ABSENT = np.broadcast_to(False, ())  # read-only

_QUICK_PAGES = 64  # so many are generated in about a second


@dataclass(frozen=True)
class Change:
    """The cells that differ between two states of a map, and the layers in which they do."""

    cells: Cells
    layers: frozenset[str]  # has PRESENT if cells were added or removed

    def __bool__(self) -> bool:
        return len(self.cells) > 0


class PagedCells:
    """The part of ``HexMap`` that decides its ground, and all that a surface may ask.

    It reads and writes columns of pages, without checking values.
    """

    def __init__(self, settings: Settings, palette: Palette) -> None:
        self._settings, self._palette = settings, palette
        self.kit = Kit()
        self.props: tuple[PropRule, ...] = ()
        self._endless: Recipe | None = None
        self._layers: Mapping[str, Layer] = _BUILT_IN
        self._pages: Mapping[PageKey, Page] = {}
        # ``layers``, after the three attributes that it was worked out from.
        self._listed: tuple[object, object, object, Mapping[str, Layer]] = None, None, None, {}

    def __len__(self) -> int:
        self.require_finite("counting its cells")
        return _count(self._pages)

    def __bool__(self) -> bool:
        return self.is_endless or bool(self._pages)

    @property
    def settings(self) -> Settings:
        return self._settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        is_new_seam = settings.wrap_columns and settings.layout.period != self.layout.period
        if is_new_seam:
            self._check_wrap(settings)
        self._settings = settings
        if is_new_seam and any(layer.on_edges for layer in self._layers.values()):
            # The two cells at an edge must agree. Where both had a value, the west's stays.
            cells = self.stored_cells()
            for column in (settings.wrap_columns - 1, 0):
                beside = cells[self.layout.to_offset(cells)[:, 0] == column]
                self._write(beside, self._facing_sides(beside))

    @property
    def palette(self) -> Palette:
        return self._palette

    @palette.setter
    def palette(self, palette: Palette) -> None:
        for terrain in self._palette:
            if terrain.id in palette:
                continue
            if self._endless and terrain.id in self._endless.terrains:
                raise HexTerrainError(f"the endless world grows {terrain.name}; replace it first")
            if used := int((self.get(self.stored_cells(), "terrain") == terrain.id).sum()):
                raise HexTerrainError(f"{used:,} cells are {terrain.name}; repaint them first")
        self._palette = palette

    def copy(self) -> Self:
        """An independent map. It takes no time or memory until one of the two is edited."""
        twin = object.__new__(type(self))  # several times as quick as ``copy.copy``
        vars(twin).update(vars(self))
        return twin

    @property
    def layout(self) -> Layout:
        return self._settings.layout

    @property
    def layers(self) -> Mapping[str, Layer]:
        """By name. An optional built-in layer is listed only while a cell has a value in it."""
        known, pages, endless, listed = self._listed
        if known is not self._layers or pages is not self._pages or endless is not self._endless:
            listed = dict(self._layers)
            generated = self._endless.optional_layers if self._endless else ()
            for name in (layer.name for layer in OPTIONAL_LAYERS if layer.name not in generated):
                if self.has_built_in(name) and not any(name in p for p in self._pages.values()):
                    del listed[name]
            self._listed = self._layers, self._pages, self._endless, listed
        return listed

    @property
    def known_layers(self) -> Mapping[str, Layer]:
        """All that can be read and written: ``layers``, and the optional ones that are blank."""
        return self._layers

    def has_built_in(self, name: str) -> bool:
        """False if a layer of the user's own has taken this built-in layer's name."""
        layer, built_in = self._layers.get(name), _BUILT_IN[name]
        return layer is built_in or layer == built_in

    def require_built_in(self, name: str) -> None:
        """Refuse work that writes a built-in layer whose name is taken."""
        if not self.has_built_in(name):
            raise HexTerrainError(
                f"this map has a layer of its own named {name}; rename it to use the built-in one"
            )

    def uses(self, name: str) -> bool:
        """Whether any cell has a value in this optional built-in layer."""
        return name in self.layers and self.has_built_in(name)

    @property
    def is_endless(self) -> bool:
        return self._endless is not None

    @property
    def pages(self) -> Mapping[PageKey, Page]:
        """The stored form of the cells. An endless map stores only the pages that were edited."""
        return self._pages

    def page(self, key: PageKey) -> Page:
        """One page, stored or generated. It is empty where the map has none."""
        page = self._pages.get(key)
        return self._unedited(key) if page is None else page

    def blank_of(self, column: str) -> NDArray:
        """What a page's column holds where it is left out."""
        return _ABSENT if column == PRESENT else self._layer(layer_of(column)).blank_array

    def require_finite(self, work: str) -> None:
        """Refuse ``work`` that would never end on an endless map."""
        if self.is_endless:
            raise HexTerrainError(
                f"an endless map has no edge, so {work} cannot cover it; "
                "freeze a region of it into an ordinary map"
            )

    def check_room_for(self, cells: Cells) -> None:
        """Refuse a wide edit of an endless map at once, before its pages are generated.

        A page that the edit would leave as it is counts too, since only generating it could tell.
        """
        if self.is_endless and cells.size > 2 * _QUICK_PAGES:
            keys = set(map(tuple, hexes.unique(cells.reshape(-1, 2) >> PAGE_BITS).tolist()))
            if len(new := keys.difference(self._pages)) > _QUICK_PAGES:
                check_page_count(len(self._pages) + len(new), is_endless=True)

    def check_can_turn(self, orientation: str) -> None:
        if self._settings.wrap_columns and orientation != self._settings.orientation:
            raise HexTerrainError("a map that wraps cannot be turned; turn wrapping off first")

    def cells(self) -> Cells:
        """(N, 2): every cell, ordered by ``r`` and then ``q``."""
        self.require_finite("work on all its cells")
        return self.stored_cells()

    def stored_cells(self) -> Cells:
        """(N, 2): the cells of the stored pages, which are all that can hold a painted value."""
        return self.stored_set().cells

    def stored_set(self) -> CellSet:
        """``stored_cells``, without the time that listing them takes."""
        return CellSet({key: page[PRESENT] for key, page in self._pages.items()})

    def contains(self, cells: ArrayLike) -> NDArray[np.bool_]:
        return self.get(cells, PRESENT)

    def get(self, cells: ArrayLike, layer: str) -> NDArray:
        """One layer's values, (..., 6) on edges. A cell that is not on the map reads as blank."""
        return self.read(cells, [layer])[layer]

    def read(self, cells: ArrayLike, layers: Iterable[str]) -> dict[str, NDArray]:
        """Several layers' values at once, which is faster than a ``get`` for each."""
        shaped = hexes.as_cells(cells)
        flat = self._home(shaped.reshape(-1, 2))
        names = {name: (name,) if name == PRESENT else self._layer(name).columns for name in layers}
        columns = {c: self.blank_of(n).repeat(len(flat)) for n in names for c in names[n]}
        for key, chosen, places in split_by_page(flat):
            for name, stored in self.page(key).items():
                if name in columns:
                    columns[name][chosen] = stored.take(places)
        return {
            name: columns[name].reshape(shaped.shape[:-1])
            if len(sides) == 1
            else np.stack([columns[side] for side in sides], -1).reshape(*shaped.shape[:-1], 6)
            for name, sides in names.items()
        }

    def read_built_in(self, cells: ArrayLike, layers: Iterable[str]) -> dict[str, NDArray]:
        """As ``read``, but a built-in layer whose name the user has taken reads as blank."""
        shaped, names = hexes.as_cells(cells), list(layers)
        found = self.read(shaped, [n for n in names if n not in _BUILT_IN or self.has_built_in(n)])
        return {
            name: found[name]
            if name in found
            else np.full(shaped.shape[:-1], _BUILT_IN[name].blank, _BUILT_IN[name].dtype)
            for name in names
        }

    def changes_since(self, earlier: Self) -> Change:
        """How the cells differ from those of ``earlier``. Fast if this map began as its copy."""
        found = list(self._changes_by_page(earlier))
        if len(found) == 1:
            return found[0]
        cells = np.concatenate([change.cells for change in found]) if found else ()
        return Change(hexes.unique(cells), frozenset().union(*(change.layers for change in found)))

    def _changes_by_page(self, earlier: Self) -> Iterator[Change]:
        for key in self._pages.keys() | earlier._pages.keys():
            if self._pages.get(key) is earlier._pages.get(key):
                continue
            new, old = self.page(key), earlier.page(key)
            changed = _NO_CHANGE
            layers: set[str] = set()
            for name in new.keys() | old.keys():
                if new.get(name) is old.get(name):
                    continue
                blank = (self if name in new else earlier).blank_of(name)
                differs = new.get(name, blank) != old.get(name, blank)
                if np.count_nonzero(differs):
                    changed = changed | differs if layers else differs
                    layers.add(layer_of(name))
            yield Change(cells_of_page(key, changed), frozenset(layers))

    def _home(self, cells: Cells) -> Cells:
        return self.layout.wrapped(cells) if self._settings.wrap_columns else cells

    def _unedited(self, key: PageKey) -> Page:
        return {} if self._endless is None else generated_page(self._endless, key)

    def _check_wrap(self, settings: Settings) -> None:
        if self.is_endless:
            raise HexTerrainError("an endless map cannot wrap; freeze a region of it first")
        self.check_can_turn(settings.orientation)
        settings.layout.check_within_wrap(self.stored_cells())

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

    def _layer(self, name: str) -> Layer:
        if name not in self._layers:
            raise HexTerrainError(
                f"there is no layer {name!r}; there are {', '.join(self._layers)}"
            )
        return self._layers[name]

    def _rename_columns(self, names: Mapping[str, str | None]) -> None:
        """None drops a column."""
        self._pages = {
            key: page
            if names.keys().isdisjoint(page)
            else {new: page[old] for old in page if (new := names.get(old, old)) is not None}
            for key, page in self._pages.items()
        }

    def _write(self, cells: Cells, columns: Mapping[str, NDArray]) -> None:
        pages = dict(self._pages)
        split = list(split_by_page(self._home(cells)))
        if len(split) > MAX_PAGES and np.all(columns.get(PRESENT, False)):  # before any is made
            check_page_count(len(split), self.is_endless)
        for key, chosen, places in split:
            page = old = self.page(key)
            for name, values in columns.items():
                page = written(page, name, self.blank_of(name), places, values[chosen])
            if page is old:
                continue
            unedited = self._unedited(key)
            if same_page(page if PRESENT in page else {}, unedited):
                pages.pop(key, None)
            else:
                pages[key] = page if PRESENT in page else NO_CELLS
            check_page_count(len(pages), self.is_endless)
        if PRESENT in columns and len(pages) * PAGE_CELLS > MAX_CELLS:
            check_cell_count(_count(pages))
        self._pages = pages


def _count(pages: Mapping[PageKey, Page]) -> int:
    return sum(np.count_nonzero(page[PRESENT]) for page in pages.values())
