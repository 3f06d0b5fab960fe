"""Finds the table in a CSV file as spreadsheets save it: its separator, header and rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import compress, islice
from operator import itemgetter

import numpy as np

from ...model.errors import HexTerrainError
from ...model.limits import MAX_CELLS, check_cell_count
from ..document.layer_codecs import unescape_formula
from ..messages import counted

_SEPARATORS = ",;\t| "
_MAX_TITLE_LINES = 100
_COMMENT = re.compile(r"\s*(#(\s|#|$)|```$)")  # or the end of a Markdown block


class Table:
    """The rows below the first line that ``is_header`` accepts, less the empty ones."""

    def __init__(self, text: str, is_header: Callable[[list[str]], bool], wanted: str) -> None:
        lines = text.split("\n", _MAX_TITLE_LINES)[:_MAX_TITLE_LINES]
        found = _find_header(lines, is_header)
        if not found:
            raise HexTerrainError(f"no header row names the columns {wanted}")
        self._title_lines, self._separator, self.names = found
        self.title = "\n".join(lines[: self._title_lines])
        self._body = "".join(text.split("\n", self._title_lines + 1)[self._title_lines + 1 :])
        self._rows = self._read_rows()
        self._numbers = np.arange(len(self._rows))  # of the rows that are kept
        self._drop_rows_without_data()
        self._even_out_rows()

    def __len__(self) -> int:
        return len(self._rows)

    def column(self, index: int) -> list[str]:
        return list(map(itemgetter(index), self._rows))

    def line(self, row: int) -> int:
        """Where a row starts in the file. Slow: it is for messages."""
        reader = csv.reader(io.StringIO(self._body), delimiter=self._separator, **_DIALECT)
        for _ in islice(reader, self._numbers[row]):
            pass
        return self._title_lines + reader.line_num + 2

    def _read_rows(self) -> list[list[str]]:
        reader = csv.reader(io.StringIO(self._body), delimiter=self._separator, **_DIALECT)
        try:
            rows = list(islice(reader, MAX_CELLS + 1))
        except csv.Error:
            line = self._title_lines + reader.line_num + 1
            raise HexTerrainError(f"line {line}: an entry is too long; is a quote open?") from None
        check_cell_count(len(rows))
        if rows and self._body.count('"') % 2 and '"' not in "".join(map("".join, rows)):
            self._numbers = np.arange(len(rows))
            raise HexTerrainError(f"line {self.line(-1)}: a quote is never closed")
        return rows

    def _drop_rows_without_data(self) -> None:
        """Empty rows, comments, and the header again where two files were joined."""
        firsts = list(map(itemgetter(0), (row or [""] for row in self._rows)))
        doubtful = {
            first
            for first in set(firsts)
            if not first.strip() or _COMMENT.match(first) or _name(first) == self.names[0]
        }
        kept = np.ones(len(firsts), bool)
        for index in compress(range(len(firsts)), map(doubtful.__contains__, firsts)):
            row = self._rows[index]
            is_header = list(map(_name, row)) == self.names
            kept[index] = "".join(row).strip() and not (is_header or _COMMENT.match(row[0]))
        self._rows, self._numbers = list(compress(self._rows, kept.tolist())), self._numbers[kept]

    def _even_out_rows(self) -> None:
        width = len(self.names)
        lengths = np.fromiter(map(len, self._rows), int, len(self._rows))
        short = np.flatnonzero(lengths < width).tolist()
        if short == [len(self) - 1] and len(self) > 1 and not self._body.endswith("\n"):
            raise HexTerrainError(f"line {self.line(-1)} ends too soon; was the file cut short?")
        for index in short:
            self._rows[index] += [""] * (width - lengths[index])
        for index in np.flatnonzero(lengths > width).tolist():
            if "".join(self._rows[index][width:]).strip():
                raise HexTerrainError(
                    f"line {self.line(index)} has {counted(lengths[index], 'value')} for "
                    f"{counted(width, 'column')}; put quotes round one that holds the separator"
                )


_DIALECT: dict = {"skipinitialspace": True}


def _find_header(
    lines: list[str], is_header: Callable[[list[str]], bool]
) -> tuple[int, str, list[str]] | None:
    # Spaces come last, so that a title such as "Heights by q and r" is not taken for a header.
    for separators in (_SEPARATORS[:-1], _SEPARATORS[-1]):
        for number, line in enumerate(lines):
            for separator, names in _splits(line.removeprefix("#"), separators):
                if is_header(names):
                    return number, separator, names
    return None


def _splits(line: str, separators: str) -> Iterator[tuple[str, list[str]]]:
    for separator in separators:
        with suppress(csv.Error):
            row = next(csv.reader([line], delimiter=separator, **_DIALECT))
            yield separator, list(map(_name, row))


def _name(entry: str) -> str:
    return unescape_formula(entry.lstrip("\ufeff").strip())
