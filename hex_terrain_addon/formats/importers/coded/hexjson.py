"""HexJSON: hexes by key, each with any fields. Those are read as a table's columns are."""

import csv
import io
from typing import Any

import numpy as np

from ....model.cells.layers import Layer
from ....model.errors import HexTerrainError
from ....model.hexmap import HexMap
from ....model.limits import MAX_LAYERS
from ....model.names import fold
from ....model.notices import warn
from ....model.styles import styled
from ...csv.csv_map import read_csv
from ...document import strict_json
from ...document.columns import checked_coordinate, repeats
from ...fitting_layers import holds
from ...messages import brief, located
from ...offsets import OFFSET_LAYOUTS, cells_at_offsets
from ...options import ImportOptions
from ..tiled.nodes import Node
from .legend import Legend
from .painting import CODE_LAYER, add_names, paint_codes, report
from .text_mapper import known_words

# Its rows count northwards, so the columns that it shifts up are not those that ours shift down.
_SOUTHWARD = {"odd-q": "even-q", "even-q": "odd-q"}
_NAMES = ("n", "name")
_TERRAINS = ("terrain", "biome")
_COLORS, _COLOR = ("color", "colour"), Layer("color", "color")
_HEIGHTS = {"elevation", "height"}


def read_hexjson(text: str, own_legend: str) -> HexMap:
    plain = strict_json.parse(text)
    if not isinstance(plain, dict) or not (hexes := Node(plain).child("hexes")).fields:
        raise HexTerrainError('it is not HexJSON: it has no "hexes"')
    if "layout" not in plain:
        warn('it has no "layout", so odd-r was assumed')
    layout = Node(plain).word("layout", *OFFSET_LAYOUTS)
    layout = _SOUTHWARD.get(layout, layout)
    records = [_record(key, hexes) for key in hexes.fields]
    cells = cells_at_offsets(np.array([(r["col"], r["row"]) for r in records], np.int64), layout)
    if len(again := repeats(cells)[0]):
        first = brief(records[again[0]]["key"])
        warn(f"left out {len(again):,} of its hexes, which lie on others, such as {first}")
        dropped = set(again.tolist())
        records = [record for number, record in enumerate(records) if number not in dropped]
        cells = np.delete(cells, again, axis=0)

    fields = dict.fromkeys(name for record in records for name in record)
    if len(fields) > MAX_LAYERS:
        raise HexTerrainError(f"its hexes have more than the limit of {MAX_LAYERS} fields")
    nested = {
        n for record in records for n, value in record.items() if isinstance(value, dict | list)
    }
    # Heights of its own would not agree with the legend's, so terrains are then only names.
    coded = [] if _HEIGHTS & fields.keys() else [name for name in _TERRAINS if name in fields][:1]
    apart = {*nested, *_NAMES, *coded, *([CODE_LAYER] if coded else [])}
    _drop_odd_colors(records)
    hex_map = _read_as_table(records, [name for name in fields if name not in apart], layout)
    hex_map.settings = styled(hex_map.settings, "landscape" if coded else "board_game")
    if coded:
        legend, codes = Legend("words", own_legend), [str(r.get(coded[0], "")) for r in records]
        paint_codes(hex_map, cells, codes, lambda code: known_words(code, legend), legend)
    names = (str(record.get("n") or record.get("name") or "") for record in records)
    add_names(hex_map, [(n, cell, "place") for n, cell in zip(names, cells, strict=True) if n])
    left_out = [f"the field {brief(name)}" for name in sorted(nested)]
    left_out += [brief(name) for name in plain if name not in ("layout", "hexes")]
    report(hex_map, "HexJSON", dict.fromkeys(left_out, True))
    return hex_map


def _record(key: str, hexes: Node) -> dict[str, Any]:
    with located(f"hex {brief(key)}"):
        node = hexes.child(key)
        if "q" not in node or "r" not in node:
            raise HexTerrainError("it needs a q and an r")
        column, row = (checked_coordinate(node.whole(name)) for name in "qr")
    own = {" ".join(fold(name).split()): v for name, v in node.fields.items() if v is not None}
    own = {name: value for name, value in own.items() if name not in ("q", "r", "")}
    return {"col": 0, "row": 0, "key": key} | own | {"col": column, "row": -row}


def _drop_odd_colors(records: list[dict[str, Any]]) -> None:
    """A web page may use any colour of CSS, and one that is not known should not cost the map."""
    for name in _COLORS:
        used = {str(record[name]) for record in records if name in record}
        if odd := {color for color in used if not holds(_COLOR, [color])}:
            warn(f"left out colours that are not like #7fb24a, such as {brief(min(odd))}")
            for record in records:
                if str(record.get(name)) in odd:
                    record.pop(name, None)


def _read_as_table(records: list[dict[str, Any]], names: list[str], layout: str) -> HexMap:
    writer = csv.DictWriter(
        text := io.StringIO(), names, extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(records)
    with located("its hexes, as a table"):
        return read_csv(text.getvalue(), ImportOptions(offsets=layout))
