"""What a tool's codes mean. A legend is a CSV file: a row of codes, and a column for each layer."""

import csv
import io
import re
from importlib.resources import files
from pathlib import Path

from ....model.cells.layers import BUILT_IN_LAYERS, Layer
from ....model.cells.palette import DEFAULT_PALETTE
from ....model.errors import HexTerrainError
from ....model.names import check_name, fold
from ...document.layer_codecs import value_from_text
from ...messages import brief, located
from ...text import decode
from ...writing.sources import note_source

MAX_LEGEND_BYTES = 1024**2

Meaning = dict[str, float | str]  # by layer. "terrain" is a name, and "color" is that terrain's

_LAYERS = {layer.name: layer for layer in BUILT_IN_LAYERS if layer.kind != "directions"}
_LAYERS["road"] = Layer("road", "boolean")
_NOTES = "notes"  # a column for people
_CODE_COLUMN = re.compile(r'(?i)(^|[,;\t])[ "]*code[ "]*($|[,;\t])')


class Legend:
    """The built-in table of this name, under the user's own file, if there is one."""

    def __init__(self, name: str, own_file: str = "") -> None:
        built_in = files(__package__).joinpath("legends", f"{name}.csv").read_text("utf-8")
        self._tables = [_parsed(built_in)]
        if own_file:
            with located(f"the legend {own_file}"):
                self._tables.insert(0, _parsed(_text_of(Path(own_file))))

    def meaning(self, code: str) -> Meaning | None:
        """A code's own row, or else that of its longest start, as in ``Ww*``."""
        key = fold(code)
        patterns = [key, *(f"{key[:length]}*" for length in range(min(len(key), 40), -1, -1))]
        return next((table[p] for table in self._tables for p in patterns if p in table), None)


def _text_of(path: Path) -> str:
    if not path.is_file():
        raise HexTerrainError("there is no such file")
    if path.stat().st_size > MAX_LEGEND_BYTES:
        raise HexTerrainError(f"it is larger than the limit of {MAX_LEGEND_BYTES:,} bytes")
    note_source(path)
    return decode(path.read_bytes())


def _parsed(text: str) -> dict[str, Meaning]:
    header = next((line for line in text.splitlines() if _CODE_COLUMN.search(line)), "")
    separator = max(",;\t", key=header.count)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    table: dict[str, Meaning] = {}
    try:
        rows = ([fold(name).replace("colour", "color") for name in row] for row in reader)
        names = next((row for row in rows if "code" in row), [])  # below any title
        if not names:
            raise HexTerrainError('a row must name the columns, of which one is "code"')
        if unknown := set(names) - {"code", "", *_LAYERS, _NOTES}:
            known = ", ".join([*_LAYERS, _NOTES])
            raise HexTerrainError(f"column {brief(min(unknown))} is none of {known}")
        names = ["" if name == _NOTES else name for name in names]
        for row in reader:
            entries = {n: e.strip() for n, e in zip(names, row, strict=False) if n and e.strip()}
            codes = entries.pop("code", "").split(";")
            with located(f"line {reader.line_num}"):
                meaning = {name: _value(name, entry) for name, entry in entries.items()}
            table |= dict.fromkeys(filter(None, map(fold, codes)), meaning)
    except csv.Error:
        raise HexTerrainError(f"line {reader.line_num} is too long; is a quote open?") from None
    return table


def _value(name: str, entry: str) -> float | str:
    if name == "terrain":
        check_name(entry, "a terrain")
        return entry
    with located(f"column {name}"):
        return value_from_text(_LAYERS[name], entry, DEFAULT_PALETTE)
