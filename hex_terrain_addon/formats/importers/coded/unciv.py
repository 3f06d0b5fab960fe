"""Maps of Unciv: Base64 of gzip of JSON, in libGDX's dialect that leaves out the quotes."""

import base64
import binascii
import json
import re
import zlib
from contextlib import suppress
from typing import Any

import numpy as np

from ....model.errors import HexTerrainError
from ....model.grid import hexes
from ....model.grid.hexes import Cells
from ....model.hexmap import HexMap
from ....model.limits import MAX_COORDINATE
from ...document.columns import repeats
from ...messages import located
from ...text import decode
from ..tiled.nodes import Node
from .legend import Legend
from .painting import add_choices, add_names, add_starts, new_map, paint_codes, report

MAX_UNPACKED_BYTES = 64 * 1024**2

_MAX_DEPTH = 32
# A value with no quotes may hold colons and opening brackets. A name ends at its colon.
_NAME, _VALUE = (
    re.compile(rf'[\s:,]*+([{{}}\[\]]|"(?:[^"\\]|\\.)*+"|[^{ends}}}\],\n]++)') for ends in (":", "")
)
_CLOSERS = {"}": dict, "]": list}
_RIVERS = {"hasBottomRightRiver": 0, "hasBottomLeftRiver": 4, "hasBottomRiver": 5}  # directions
_OLD_START = "StartingLocation "  # an improvement, in old files
_DAMAGED = "it is damaged or was cut short"


def read_unciv(text: str, own_legend: str) -> HexMap:
    root = Node(_parse(text if text.lstrip().startswith("{") else _unpacked(text)))
    is_game = "tileMap" in root
    root = root.child("tileMap") if is_game else root
    by_position = root.child("tiles")  # as the oldest files have them
    tiles = root.children("tileList") or [*map(by_position.child, by_position.fields)]
    if not tiles:
        raise HexTerrainError("it is not an Unciv map: it has no tileList")
    cells = _cells(tiles, "tile")
    if len(again := repeats(cells)[0]):
        raise HexTerrainError(f"tile {again[0] + 1:,} has the position of an earlier one")
    hex_map = new_map("flat")
    corner = hex_map.layout.from_offset(hex_map.layout.to_offset(cells).min(axis=0))
    cells -= corner
    codes = [_code(tile) for tile in tiles]
    paint_codes(hex_map, cells, codes, lambda code: code.split("+"), Legend("unciv", own_legend))
    rivers = [sum(t.flag(k, False) << d for k, d in _RIVERS.items() if k in t) for t in tiles]
    hex_map.set(cells, edge_river=rivers)
    add_choices(hex_map, "resource", cells, [tile.text("resource") for tile in tiles])
    parameters = root.child("mapParameters")
    wraps = parameters.flag("worldWrap", False)
    if wraps and parameters.text("shape") == "Rectangular":
        with suppress(HexTerrainError):
            hex_map.wrap()

    listed = root.children("startingLocations")
    starts = list(
        zip((s.text("nation") for s in listed), _cells(listed, "start") - corner, strict=True)
    )
    for tile, cell in zip(tiles, cells, strict=True):
        if tile.text("improvement").startswith(_OLD_START):
            starts.append((tile.text("improvement").removeprefix(_OLD_START), cell))
    teams = {nation: team for team, nation in enumerate(dict(starts), 1)}
    add_starts(hex_map, [(nation, teams[nation], cell) for nation, cell in starts])
    wonders = (n for n, tile in enumerate(tiles) if "naturalWonder" in tile)
    add_names(hex_map, [(tiles[n].text("naturalWonder"), cells[n], "place") for n in wonders])
    left_out = {
        "the amounts of resources": any("resourceAmount" in tile for tile in tiles),
        "the numbers of continents": any("continent" in tile for tile in tiles),
        "the game's cities and units": is_game,
        "that it wraps": wraps and not hex_map.settings.wrap_columns,
        "its generator's settings": parameters.fields,
    }
    report(hex_map, "Unciv", left_out)
    return hex_map


def _cells(owners: list[Node], what: str) -> Cells:
    """Unciv's x points to the north-west, and its y to the north-east. A zero is left out."""
    cells = []
    for number, owner in enumerate(owners, 1):
        with located(f"{what} {number:,}"):
            x, y = map(owner.child("position").whole, "xy")
            if max(abs(x), abs(y)) > MAX_COORDINATE:
                raise HexTerrainError(f"its position is beyond the limit of {MAX_COORDINATE:,}")
        cells.append((y - x, -y))
    return hexes.as_cells(np.array(cells, np.int64))


def _code(tile: Node) -> str:
    features = tile.fields.get("terrainFeatures")
    parts = [tile.text("baseTerrain"), *map(str, features if isinstance(features, list) else ())]
    parts += map(tile.text, ("terrainFeature", "naturalWonder", "improvement", "roadStatus"))
    return "+".join(part for part in parts if part and not part.startswith(_OLD_START))


def _unpacked(text: str) -> str:
    try:
        packed = base64.b64decode("".join(text.split()).rstrip("=") + "==", b"-_")
        inflater = zlib.decompressobj(zlib.MAX_WBITS + 16)
        data = inflater.decompress(packed, MAX_UNPACKED_BYTES + 1)
    except (binascii.Error, ValueError, zlib.error):
        raise HexTerrainError(_DAMAGED) from None
    if len(data) > MAX_UNPACKED_BYTES:
        raise HexTerrainError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes")
    if not inflater.eof:
        raise HexTerrainError(_DAMAGED)
    return decode(data)


def _parse(text: str) -> dict[str, Any]:
    """Every plain value stays text. An open object is a list of its names and values in turn."""
    stack: list[tuple[type, list]] = [(list, [])]
    start = 0
    while found := (_NAME if _wants_name(*stack[-1]) else _VALUE).match(text, start):
        token, start = found[1], found.end()
        value: Any = token.rstrip()
        if token in ("{", "["):
            stack.append((dict if token == "{" else list, []))
            if len(stack) > _MAX_DEPTH:
                raise HexTerrainError(f"it is nested more than {_MAX_DEPTH} deep")
            continue
        try:
            if token in _CLOSERS:
                kind, value = stack.pop()
                if kind is not _CLOSERS[token] or not stack:
                    raise ValueError
                value = dict(zip(value[::2], value[1::2], strict=True)) if kind is dict else value
            elif token[0] == '"':
                value = json.loads(token, strict=False)
            elif value == "null":
                value = None
        except (ValueError, TypeError):
            raise HexTerrainError(f"{_DAMAGED}: see character {found.start(1):,}") from None
        stack[-1][1].append(value)
    if len(stack) > 1 or len(stack[0][1]) != 1 or not isinstance(stack[0][1][0], dict):
        raise HexTerrainError(_DAMAGED)
    return stack[0][1][0]


def _wants_name(kind: type, items: list) -> bool:
    return kind is dict and not len(items) % 2
