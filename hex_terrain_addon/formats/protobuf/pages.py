"""A map's pages as Protobuf messages. Columns are raw bytes: numpy moves those, not Python."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import KINDS, Layer
from ...model.cells.pages import (
    NO_CELLS,
    PAGE_CELLS,
    PAGE_SIDE,
    PRESENT,
    Page,
    PageKey,
    cells_of_page,
)
from ...model.edges import check_agreement, check_agreement_beyond
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.limits import MAX_COORDINATE, check_cell_count, check_page_count
from ..document.release import derive
from ..messages import brief, located
from .header import enum_number
from .runs import as_runs, from_runs


def write_pages(hex_map: HexMap, messages: Any, with_runs: bool, with_heights: bool) -> None:
    """Add a message for each page to a repeated field."""
    for key in sorted(hex_map.pages, key=lambda key: key[::-1]):
        page = hex_map.pages[key]
        present = page[PRESENT]
        chosen = slice(None) if present.all() else present
        message = messages.add(q=key[0], r=key[1])
        count = int(np.count_nonzero(present))
        if with_runs and count == PAGE_CELLS:
            message.is_full = True
        else:
            message.present = np.packbits(present, bitorder="little").tobytes()
        for layer in hex_map.layers.values():
            if not page.keys().isdisjoint(layer.columns):
                blank = np.broadcast_to(np.array(layer.blank, layer.dtype), PAGE_CELLS)
                sides = np.stack([page.get(name, blank)[chosen] for name in layer.columns], -1)
                column = message.columns.add(layer=layer.name)
                column.values, column.runs = _encoded(sides, count, with_runs)
                column.kind = _kind_number(column.DESCRIPTOR, layer.kind)
        derived = derive(hex_map, cells_of_page(key, present))
        own, costs = message.derived, derived.costs.astype(np.float32, order="C")
        if with_heights:
            own.heights, own.heights_runs = _encoded(derived.heights, count, with_runs)
        own.can_stand, own.can_stand_runs = _encoded(derived.can_stand, count, with_runs)
        own.open_edges, own.open_edges_runs = _encoded(derived.open_edges, count, with_runs)
        own.costs, own.costs_runs = _encoded(costs, count, with_runs)


def read_pages(blank_map: HexMap, messages: Sequence[Any]) -> HexMap:
    """``blank_map`` with the cells of these messages, which are not trusted."""
    check_page_count(len(messages), blank_map.is_endless)
    check_cell_count(sum(int.from_bytes(_present_bits(m)[:512]).bit_count() for m in messages))
    known_terrains = np.zeros(1 << 16, bool)
    known_terrains[[terrain.id for terrain in blank_map.palette]] = True
    pages: dict[PageKey, Page] = {}
    for message in messages:
        key = message.q, message.r
        with located(f"page {key}"):
            if key in pages:
                raise HexTerrainError("it is given twice")
            pages[key] = _read_page(blank_map, message)
            _check_terrains(pages[key], known_terrains)
            if blank_map.settings.wrap_columns:
                blank_map.layout.check_within_wrap(cells_of_page(key, pages[key][PRESENT]))
    hex_map = blank_map.with_pages(pages)
    for layer in blank_map.layers.values():
        if layer.on_edges:
            check_agreement(layer, pages)
            if hex_map.is_endless or hex_map.settings.wrap_columns:
                check_agreement_beyond(layer, hex_map)
    return hex_map


def _encoded(values: NDArray, count: int, with_runs: bool) -> tuple[bytes, bytes]:
    data = values.astype(values.dtype.newbyteorder("<"), copy=False).tobytes()
    return as_runs(data, count) if with_runs else (data, b"")


def _present_bits(message: Any) -> bytes:
    """A page that is full and also lists its cells gets too many bits, and is refused."""
    return bytes(message.present) + b"\xff" * (PAGE_CELLS // 8 * message.is_full)


@cache
def _kind_number(descriptor: Any, kind: str) -> int:
    return enum_number(descriptor.fields_by_name["kind"], kind)


@cache
def _blank_column(kind: str) -> bytes:
    return np.full(PAGE_CELLS, KINDS[kind].blank, KINDS[kind].dtype).tobytes()


def _read_page(hex_map: HexMap, message: Any) -> Page:
    present = _read_present(message, may_be_empty=hex_map.is_endless)
    count = int(np.count_nonzero(present))
    if not count:
        return NO_CELLS
    page, seen = {PRESENT: present}, set()
    for column in message.columns:
        layer = hex_map.known_layers.get(column.layer)
        if layer is None:
            raise HexTerrainError(f"there is no layer {brief(column.layer)}")
        if layer.name in seen or column.kind != _kind_number(column.DESCRIPTOR, layer.kind):
            raise HexTerrainError(f"{layer.name} must have one column, of the kind {layer.kind}")
        seen.add(layer.name)
        sides = _read_values(layer, column, count)
        for side, name in enumerate(layer.columns):
            values = sides[:, side]
            if _blank_column(layer.kind).startswith(values.tobytes()):
                continue
            if count == PAGE_CELLS:
                page[name] = np.ascontiguousarray(values)
            else:
                page[name] = np.frombuffer(_blank_column(layer.kind), layer.dtype).copy()
                page[name][present] = values
    for array in page.values():
        array.flags.writeable = False
    return page


def _read_present(message: Any, may_be_empty: bool) -> NDArray[np.bool_]:
    bits = np.frombuffer(_present_bits(message), np.uint8)
    if len(bits) * 8 != PAGE_CELLS or not (may_be_empty or bits.any()):
        raise HexTerrainError(f"present must be {PAGE_CELLS // 8} bytes, with at least one cell")
    present = np.unpackbits(bits, bitorder="little").view(bool)
    is_far = (max(abs(message.q), abs(message.r)) + 1) * PAGE_SIDE > MAX_COORDINATE
    cells = cells_of_page((message.q, message.r), present) if is_far else 0
    if np.abs(cells).max(initial=0) > MAX_COORDINATE:
        raise HexTerrainError(f"it has a cell beyond the limit of {MAX_COORDINATE:,}")
    return present


def _read_values(layer: Layer, column: Any, count: int) -> NDArray:
    """(N, 1), or (N, 6) on edges."""
    data, size = column.values, count * len(layer.columns) * layer.dtype.itemsize
    if column.runs:
        with located(layer.name):
            data = from_runs(data, column.runs, count, size // count)
    if len(data) != size:
        raise HexTerrainError(f"{layer.name} must have {size:,} bytes, not {len(data):,}")
    # Booleans are read as bytes, so that a 2 is seen.
    stored = np.dtype(np.uint8) if layer.dtype == bool else layer.dtype.newbyteorder("<")
    values, (low, high) = np.frombuffer(data, stored), layer.limits
    if layer.kind != "choice" and not layer.has_decimals:  # only the extremes need checking
        least = 0 if stored.kind == "u" else values[values.argmin()]
        if least == layer.blank < low:
            least = values[values != least].min(initial=high)
        if low <= least and values[values.argmax()] <= high:
            return values.astype(layer.dtype, copy=False).reshape(count, -1)
    return layer.checked(values).reshape(count, -1)


def _check_terrains(page: Page, known: NDArray[np.bool_]) -> None:
    ids = page.get("terrain", np.zeros(PAGE_CELLS, np.uint16))
    unknown = ~known.take(ids) & page[PRESENT]
    if unknown.any():
        raise HexTerrainError(f"terrain: the palette has no id {ids[unknown][0]}")
