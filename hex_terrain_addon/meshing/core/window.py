"""All that one chunk's mesh depends on: its cells, and a halo of cells around them.

The cells lie in a strip, row after row, padded so that a step in any direction is the same
distance along the strip from every cell. That lets a stencil be a table of plain offsets.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import NO_COLOR
from ...model.cells.pages import PRESENT
from ...model.colors import to_linear
from ...model.grid.hexes import DIRECTIONS, Cells
from ...model.grid.layout import Layout
from ...model.hexmap import HexMap
from ...model.kits.kit import Kit
from ...model.kits.matching import Tiling
from ...model.kits.pins import pin_layers
from ...model.kits.switching import shown_settings
from ...model.settings import Settings
from ...model.surroundings import Surroundings
from .chunks import ChunkKey, halo_of

# Raise it when the same cells come to give other triangles, so that saved chunks are rebuilt.
MESHER_VERSION = 1
# Raise it when only their vertices' order changes. Saved chunks then stay until they are painted.
VERTEX_ORDER = 2

_SHAPE_LAYERS = (PRESENT, "elevation", "water", "river", "road", "wall")
_COLOR_LAYERS = ("terrain", "color")
_COLOR_SETTINGS = ("cliff_color", "cliff_tint", "skirt_color")  # the others count as shape


@dataclass(frozen=True, eq=False)
class Strip:
    """The arrangement of a window's W cells."""

    cells: Cells  # (W, 2) from the chunk's first cell
    strides: tuple[int, int]  # how far along the strip one step in q, and in r, goes
    around: NDArray[np.intp]  # (W, 7) the six neighbours, then the cell; nonsense beyond the halo
    inside: NDArray[np.bool_]  # (W,) belongs to the chunk
    beside: NDArray[np.bool_]  # (W,) belongs to the chunk or is next to it
    relevant: NDArray[np.intp]  # the chunk and its halo, without the padding
    length: int  # of one chunk's stretch, which is W unless the strip is repeated


class Window:
    """One chunk of a map, as (W,) columns."""

    def __init__(self, hex_map: HexMap, key: ChunkKey) -> None:
        self.key = key
        self.settings = settings = shown_settings(hex_map)
        self.kit, self._map = hex_map.kit, hex_map.copy()
        self.palette = hex_map.palette
        first = (key[0] * settings.chunk_size, key[1] * settings.chunk_size)
        odd = first[settings.orientation == "pointy"] & 1
        # Colliders join onto the tiles next to the chunk, which depend on their own neighbours.
        halo = 2 if self.kit.enabled else halo_of(settings)
        width = _columns_owned(settings, first[0])
        self.strip = _strip(settings.orientation, settings.chunk_size, width, odd, halo)
        self.cells = self.strip.cells + settings.layout.from_offset(first)
        self.props = hex_map.props
        self.density_layers = [n for n, layer in hex_map.layers.items() if layer.kind == "density"]
        self._shape_layers = [*_SHAPE_LAYERS, *self.density_layers]
        if self.kit.enabled:
            self._shape_layers += ["terrain", *pin_layers(hex_map)]

    @classmethod
    def of_each(cls, hex_map: HexMap, keys: Iterable[ChunkKey]) -> list["Window"]:
        """A batch of windows, whose cells are read in one go."""
        windows = [cls(hex_map, key) for key in keys]
        if windows:
            columns = windows[0]._read(np.concatenate([window.cells for window in windows]))
            spans = pairwise(accumulate((len(window.cells) for window in windows), initial=0))
            for window, (start, end) in zip(windows, spans, strict=True):
                window.columns = {name: column[start:end] for name, column in columns.items()}
        return windows

    @cached_property
    def columns(self) -> dict[str, NDArray]:
        """Of the map as it was when the window was made."""
        return self._read(self.cells)

    @cached_property
    def own(self) -> NDArray[np.bool_]:
        """(W,): the cells that are meshed."""
        return self.strip.inside & self.columns[PRESENT]

    @property
    def is_empty(self) -> bool:
        return not self.own.any()

    @property
    def in_reach(self) -> NDArray[np.bool_]:
        """(W,): the chunk's cells and their neighbours."""
        return self.strip.beside & self.columns[PRESENT]

    @property
    def has_weights(self) -> bool:
        """Whether the ground carries blend weights."""
        return bool(
            self.settings.blend_weights or self.settings.grid_opacity or self.palette.textured
        )

    @property
    def first_cells(self) -> Cells:
        """(K, 2): that of each chunk."""
        return self.cells[:: self.strip.length] - self.strip.cells[0]

    def followed_by(self, others: Sequence["Window"]) -> "Window":
        """K windows of one strip and map, end to end, to be meshed as one. It has no stamps."""
        if not others:
            return self
        windows, joined = [self, *others], object.__new__(Window)
        cached = (name for name, kind in vars(Window).items() if isinstance(kind, cached_property))
        vars(joined).update({name: vars(self)[name] for name in vars(self).keys() - cached})
        joined.strip = _repeated(self.strip, len(windows))
        joined.cells = np.concatenate([window.cells for window in windows])
        joined.own = np.concatenate([window.own for window in windows])
        joined.columns = {n: np.concatenate([w.columns[n] for w in windows]) for n in self.columns}
        return joined

    def widened(self) -> "Window":
        """The window that also owns the cells next to its own. That takes a halo of two."""
        in_reach = self.in_reach  # first, so that the copy has the columns
        wider = copy(self)
        wider.own = in_reach
        return wider

    @cached_property
    def surroundings(self) -> Surroundings:
        columns, around = self.columns, self.strip.around.T
        return Surroundings(self.settings, lru_cache(lambda name: columns[name].take(around).T))

    @cached_property
    def tiling(self) -> Tiling:
        """Of a tiled map."""
        return Tiling(self._map, self.cells, self.surroundings, self.columns)

    @cached_property
    def has_rivers(self) -> bool:
        meshed = self.in_reach if self.settings.smooth else self.own
        return bool(self.columns["river"].any() and self.surroundings.rivers[meshed].any())

    @cached_property
    def ground_colors(self) -> NDArray[np.float32]:
        """(W, 4) linear."""
        return to_linear(self._packed_colors)

    @cached_property
    def shape_stamp(self) -> str:
        """Equal stamps mean equal geometry."""
        heading = f"{MESHER_VERSION} {self.key} {_settings_text(self.settings, colors=False)}"
        heading += f" {self.has_weights}"
        if any(self.columns[name].take(self.strip.relevant).any() for name in self.density_layers):
            heading += f" {self.density_layers} {self.props}"
        if self.kit.enabled:
            pins = [self._map.layers[name].choices for name in pin_layers(self._map)]
            names = [(terrain.id, terrain.name) for terrain in self.palette]
            heading += f" {_kit_stamp(self.kit)} {pins} {names} {len(self.density_layers)}"
        return self._digest(heading, [self.columns[name] for name in self._shape_layers])

    @cached_property
    def color_stamp(self) -> str:
        """With equal shape stamps, equal stamps mean equal colours."""
        columns = [self._packed_colors, *(self.columns[name] for name in _COLOR_LAYERS)]
        return self._digest(_settings_text(self.settings, colors=True), columns)

    @cached_property
    def _packed_colors(self) -> NDArray[np.int32]:
        painted = self.columns["color"]
        colors = np.where(
            painted == NO_COLOR, self.palette.colors_by_id.take(self.columns["terrain"]), painted
        )
        return colors * self.columns[PRESENT]

    def _read(self, cells: Cells) -> dict[str, NDArray]:
        return self._map.read(cells, [*self._shape_layers, *_COLOR_LAYERS])

    def _digest(self, heading: str, columns: list[NDArray]) -> str:
        digest = blake2b(heading.encode(), digest_size=12)
        for column in columns:
            digest.update(column.take(self.strip.relevant).tobytes())
        return digest.hexdigest()


@lru_cache(maxsize=8)
def _kit_stamp(kit: Kit) -> str:
    return blake2b(repr(kit).encode(), digest_size=12).hexdigest()


@lru_cache(maxsize=8)
def _settings_text(settings: Settings, colors: bool) -> str:
    names = [name for name, spec in settings.specs().items() if spec.group != "shading"]
    names = [name for name in names if (name in _COLOR_SETTINGS) == colors]
    # Newer settings count only once they are changed, so that older saved chunks stay current.
    newer = {name for name in names if settings.specs()[name].since > 1}
    words = [str(getattr(settings, name)) for name in names if name not in newer]
    words += [f"{n}={getattr(settings, n)}" for n in sorted(newer - settings.unused_additions())]
    return " ".join(words)


def _columns_owned(settings: Settings, first: int) -> int:
    """Beyond the columns of a wrapping map are cells that other chunks own."""
    if not settings.wrap_columns:
        return settings.chunk_size
    return min(max(settings.wrap_columns - first, 0), settings.chunk_size) if first >= 0 else 0


@lru_cache(maxsize=16)
def _strip(orientation: str, side: int, width: int, odd: int, halo: int) -> Strip:
    # Worked out for pointy-top rows; flat-top columns are the same with q and r exchanged.
    stride = side + 2 * halo + 1
    rows = np.arange(-halo, side + halo + 1)
    starts = rows * stride - halo - ((rows + odd) >> 1)
    r = np.repeat(rows[:-1], np.diff(starts))
    cells = np.stack([np.arange(starts[0], starts[-1]) - r * stride, r], axis=-1)
    offsets = Layout().to_offset(np.add(cells, (0, odd))) - (0, odd)
    ends = (width, side) if orientation == "pointy" else (side, width)
    inside = ((offsets >= 0) & (offsets < ends)).all(axis=1)
    strides = (1, stride)
    if orientation == "flat":
        cells, strides = cells[:, ::-1].copy(), (stride, 1)
    steps = np.append(DIRECTIONS @ strides, 0)
    around = np.clip(np.arange(len(cells)) + steps[:, None], 0, len(cells) - 1).T
    beside = np.isin(np.arange(len(cells)), around[inside])
    relevant = np.unique(around[beside if halo > 1 else inside])
    return Strip(cells, strides, around, inside, beside, relevant, len(cells))


@lru_cache(maxsize=32)
def _repeated(strip: Strip, times: int) -> Strip:
    return replace(
        strip,
        cells=np.tile(strip.cells, (times, 1)),
        around=np.hstack([strip.around.T + k * strip.length for k in range(times)]).T,
        inside=np.tile(strip.inside, times),
        beside=np.tile(strip.beside, times),
    )
