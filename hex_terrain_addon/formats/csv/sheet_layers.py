"""Decides what each column of a table means, and reads it."""

import re
from collections import Counter
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import BUILT_IN_LAYERS, SIDE_COLUMN, STANDARD_LAYERS, Layer
from ...model.errors import HexTerrainError
from ...model.grid.hexes import Cells
from ...model.hexmap import HexMap
from ...model.limits import MAX_CHOICES
from ...model.names import check_name, fold
from ...model.notices import inform, warn
from ..document.columns import parsed_column
from ..document.layer_codecs import NOTHING, unescape_formula, value_from_text
from ..fitting_layers import fitting_layer, holds
from ..messages import brief, located
from ..new_terrains import with_terrains
from .csv_table import Table
from .notes import MAX_NOTES

# The names that people give to built-in layers. They count only where the layer's own is absent.
_USUAL_NAMES = {
    "elevation": ("height", "elev", "altitude", "alt"),
    "terrain": ("biome", "terrain type", "terrain_type", "terraintype"),
    "color": ("colour",),
}
_RESERVED = ("q", "r", "s", "col", "row")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+")
_FLAG, _NUMBER = Layer("flag", "boolean"), Layer("number", "float")

_Sides = dict[int | None, int]  # the index of the column for each direction; None is the cell


class SheetLayers:
    """Gives a map the terrains and layers that a table needs, and holds their values by row."""

    def __init__(
        self, hex_map: HexMap, table: Table, cells: Cells, coordinates: tuple[str, ...]
    ) -> None:
        self.values: dict[str, NDArray] = {}  # by layer
        self.sources: dict[str, int] = {}  # a column that each layer was read from
        self.flags: dict[str, str] = {}  # for river and road, a layer that says where they are
        self.notes: dict[str, list[str]] = {}
        self._map, self._table, self._cells = hex_map, table, cells
        self._is_export = all(layer.name in table.indices for layer in STANDARD_LAYERS)
        for name, sides in self._columns({*coordinates, *_RESERVED}):
            built_in = hex_map.known_layers.get(fold(name)) if None in sides else None
            if built_in in STANDARD_LAYERS:
                self._read_standard(built_in, sides[None])
            elif built_in not in BUILT_IN_LAYERS or not self._read_optional(built_in, sides):
                self._read_own(name, sides)

    def _columns(self, skipped: set[str]) -> list[tuple[str, _Sides]]:
        """Each layer's name and columns. "border[0]" to "border[5]" are one layer, on edges."""
        table, meanings = self._table, {}
        for meant, names in _USUAL_NAMES.items():
            used = next((name for name in (meant, *names) if name in table.indices), meant)
            if used != meant and self._can_mean(meant, table.indices[used]):
                meanings[used] = meant
                inform(f"column {brief(used)} was read as {meant}")
        found: dict[tuple[str, bool], tuple[str, _Sides]] = {}
        for key, index in table.indices.items():
            if side := SIDE_COLUMN.fullmatch(table.names[index]):
                _, sides = found.setdefault((fold(side[1]), True), (side[1].strip(), {}))
                sides[int(side[2])] = index
            elif key not in skipped:
                found[key, False] = meanings.get(key, table.names[index]), {None: index}
        return list(found.values())

    def _can_mean(self, layer: str, index: int) -> bool:
        return layer != "elevation" or not self._holds_words(_NUMBER, index)

    def _read_standard(self, layer: Layer, index: int) -> None:
        title = self._table.names[index]
        sides: _Sides = {None: index}
        if layer.kind == "terrain":
            self._table.unify_spaces(index)
            self._map.palette = with_terrains(self._map.palette, self._terrain_names(index))
        elif layer.kind == "directions" and self._holds_flags(layer, index):
            self.flags[layer.name] = name = f"has_{layer.name}"
            self._map.add_layer(Layer(name, "boolean"))
            return self._read(self._map.layers[name], sides)
        elif layer.kind not in ("boolean", "override") and self._holds_words(layer, index):
            name = f"{layer.name}_text"
            warn(f"column {brief(title)} holds words, so it was read as {name}, not {layer.name}")
            return self._read_own(name, sides)
        elif layer.kind == "elevation" and self._read_fractional_heights(index):
            return None
        return self._read(layer, sides)

    def _read_optional(self, layer: Layer, sides: _Sides) -> bool:
        """A column with an optional layer's name is the user's own unless all its entries fit."""
        try:
            self._read(layer, sides)
        except HexTerrainError as error:
            warn(f"{error}. So the column was not read as the built-in layer {layer.name}")
            return False
        return True

    def _read_own(self, name: str, sides: _Sides) -> None:
        """Give the map a layer for columns that it does not know, if any kind of layer fits."""
        table = self._table
        for index in sides.values():
            table.unify_spaces(index)
            self._settle_thousands(index)
        entries = {entry for index in sides.values() for entry in table.column(index)}
        if not "".join(entries).strip():
            return
        if None in sides and self._is_prose(entries, sides[None]):
            self.notes[name] = table.column(sides[None])
            inform(f"column {brief(name)} is too long or varied for a layer, and became notes")
            return
        try:
            layer = fitting_layer(name, entries, "cells" if None in sides else "edges")
            self._map.add_layer(layer)
        except HexTerrainError as error:
            warn(f"column {brief(name)} was left out: no kind of layer holds it ({error})")
            return
        inform(f"column {brief(name)} became a layer on {layer.on}, of the kind {layer.kind}")
        self._read(layer, sides)

    def _read(self, layer: Layer, sides: _Sides) -> None:
        columns = {side: self._parsed(layer, index) for side, index in sides.items()}
        if layer.kind in ("elevation", "integer", "float"):
            entries = {entry for index in sides.values() for entry in self._table.column(index)}
            if gaps := [entry for entry in entries if entry.strip().casefold() in NOTHING]:
                inform(f"{brief(min(gaps))} in column {brief(layer.name)} was read as 0")
        if layer.on_edges:
            blank = np.full(len(self._table), layer.blank)
            self.values[layer.name] = np.stack([columns.get(d, blank) for d in range(6)], axis=-1)
        else:
            self.values[layer.name], self.sources[layer.name] = columns[None], sides[None]

    def _parsed(self, layer: Layer, index: int) -> NDArray:
        parse = partial(value_from_text, layer, palette=self._map.palette)
        return parsed_column(self._table.column(index), parse, partial(self._table.place, index))

    def _terrain_names(self, index: int) -> list[str]:
        names = []

        def note(entry: str) -> int:
            if name := unescape_formula(entry.strip()):
                check_name(name, "a terrain")
                names.append(name)
            return 0

        parsed_column(self._table.column(index), note, partial(self._table.place, index))
        return names

    def _tally(self, index: int) -> Counter[str]:
        """How often each entry occurs. All ways to say nothing count as an empty one."""
        tally: Counter[str] = Counter()
        for entry, count in Counter(self._table.column(index)).items():
            tally["" if entry.strip().casefold() in NOTHING else entry.strip()] += count
        return tally

    def _holds_words(self, layer: Layer, index: int) -> bool:
        tally = self._tally(index)
        del tally[""]
        words = [entry for entry in tally if entry[0].isalpha() and not holds(layer, [entry])]
        return 2 * sum(tally[word] for word in words) > tally.total()

    def _holds_flags(self, layer: Layer, index: int) -> bool:
        """Whether a column of rivers or roads says yes and no. 0 and 1 are directions too."""
        tally, title = self._tally(index), brief(self._table.names[index])
        blanks = tally.pop("", 0)
        if self._is_export or not tally or not holds(_FLAG, tally):
            return False
        if not holds(layer, tally):
            return True
        zeros = sum(count for entry, count in tally.items() if entry.startswith("0"))
        is_one_row = not np.ptp(self._cells[:, 1]) and zeros == tally.total()  # it leads east
        if (not blanks or (blanks < zeros < tally.total())) and not is_one_row:
            warn(
                f"column {title} has only 0 and 1, which were read as no and yes, and not as "
                'directions; for those, write "[0]" and "[1]"'
            )
            return True
        if not zeros:
            warn(f'1 in column {title} was read as a direction; if it means yes, write "yes"')
        return False

    def _read_fractional_heights(self, index: int) -> bool:
        """Whole steps are the elevation, and the rest is the fine height."""
        entries, elevation = self._tally(index).keys() - {""}, self._map.layers["elevation"]
        if holds(elevation, entries) or "fine_height" in self._table.indices:
            return False
        self._settle_thousands(index)
        with located(f"column {brief(self._table.names[index])}"):
            if fitting_layer("elevation", entries).kind != "float":
                return False
            heights = self._parsed(_NUMBER, index)
            steps = elevation.checked(np.rint(heights))
        self.values |= {"elevation": steps, "fine_height": (heights - steps).round(6)}
        self.sources |= {"elevation": index, "fine_height": index}
        inform("fractions of a step became fine_height")
        return True

    def _settle_thousands(self, index: int) -> None:
        """Where every point has three digits after it, they may all be thousands separators."""
        table, entries = self._table, self._tally(index).keys() - {""}
        dotted = sorted(entry for entry in entries if "." in entry)
        whole = entries - set(dotted)
        if not dotted or not all(map(_THOUSANDS.fullmatch, dotted)):
            return
        if not all(re.fullmatch(r"[-+]?\d{1,3}", entry) for entry in whole):
            return
        if any(entry.count(".") > 1 for entry in dotted):
            table.respell(index, {e: e.replace(".", "") for e in set(table.column(index))})
            return
        # Whatever writes 35 with no decimals would not pad 1.2 with zeros.
        padded = [entry for entry in dotted if entry.endswith("0")]
        doubt = f"{brief((padded or dotted)[0])} could have decimals or a thousands separator"
        if padded and (whole - {"0"} or table.separator == ";"):
            row = [entry.strip() for entry in table.column(index)].index(padded[0])
            raise HexTerrainError(f"{table.place(index, row)}: {doubt}; write it with neither")
        if table.separator == ";":
            warn(f"in column {brief(table.names[index])}, {doubt}; decimals were assumed")

    def _is_prose(self, entries: set[str], index: int) -> bool:
        if not any(entry.strip()[:1].isalpha() or "\n" in entry for entry in entries):
            return False
        if sum(map(bool, self._table.column(index))) > MAX_NOTES:
            return False
        try:
            for name in filter(None, map(str.strip, entries)):
                check_name(name, "a choice")
        except HexTerrainError:
            return True
        return len({fold(entry) for entry in entries} - {""}) > MAX_CHOICES
