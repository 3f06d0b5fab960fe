"""Finds the table in a CSV file as spreadsheets save it: its separator, header and rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import compress, islice, product
from operator import itemgetter

import numpy as np

from ...model.errors import HexTerrainError
from ...model.limits import MAX_CELLS, check_cell_count
from ...model.names import fold
from ...model.notices import inform, warn
from ..document.layer_codecs import unescape_formula
from ..messages import brief, counted

_SEPARATORS = ",;\t| "
_MAX_TITLE_LINES = 100
_ROWS_SEARCHED = 3  # for numbers under a header; a row of units or a comment may come first
_LONGEST_ENTRY = 1_000_000
_COMMENT = re.compile(r"\s*(#(\s|#|$)|```$)")  # or the end of a Markdown block
_WORD = re.compile(r'"(?:[^"]|"")*"|[^ ]+')
_NUMBER = re.compile(r"\s*['#(]?[-+]?\d[-\d.,]*\)?\s*")

HeaderTest = Callable[[list[str]], Sequence[str]]  # gives the columns that hold coordinates


class Table:
    """The rows below the header, less the empty ones. ``columns`` stands in for a header."""

    def __init__(self, text: str, tests: Sequence[HeaderTest], columns: str = "") -> None:
        lines = text.split("\n", _MAX_TITLE_LINES)[:_MAX_TITLE_LINES]
        found = _given_header(lines, tests, columns) if columns else _find_header(lines, tests)
        if not found:
            raise HexTerrainError(
                "no header row names the columns q and r, col and row, x and y, or hex; "
                'name them in order with --columns, as in "x,y,terrain"'
            )
        self._title_lines, self.separator, self.names = found
        self.title = "\n".join(lines[: max(self._title_lines, 0)])
        self._body = "".join(text.split("\n", self._title_lines + 1)[self._title_lines + 1 :])
        if self.separator == " " and not columns:
            self._fill_aligned_gaps(lines[self._title_lines])
        self._rows = self._read_rows()
        self._numbers = np.arange(len(self._rows))  # of the rows that are kept
        self._check_quotes()
        self._drop_rows_without_data()
        self._even_out_rows()
        self.indices = self._indices()  # of the columns, by their folded names

    def __len__(self) -> int:
        return len(self._rows)

    def column(self, index: int) -> list[str]:
        return list(map(itemgetter(index), self._rows))

    def respell(self, index: int, spellings: Mapping[str, str]) -> None:
        for row in self._rows:
            row[index] = spellings.get(row[index], row[index])

    def unify_spaces(self, index: int) -> None:
        """Spell alike the entries of a column that differ only in spaces which cannot be seen."""
        entries = dict.fromkeys(self.column(index))
        plain = {e: " ".join(re.sub("[\u200b\u2060\ufeff]", "", e).split()) for e in entries}
        usual = {fold(new) for old, new in plain.items() if new == old.strip()}
        odd = {old: new for old, new in plain.items() if new != old.strip() and fold(new) in usual}
        if odd:
            self.respell(index, odd)

    def place(self, index: int, row: int) -> str:
        return f"line {self.line(row)}, column {self.names[index]}"

    def line(self, row: int) -> int:
        """Where a row starts in the file. Slow: it is for messages."""
        reader = csv.reader(io.StringIO(self._body), delimiter=self.separator, **_DIALECT)
        with suppress(csv.Error):
            for _ in islice(reader, self._numbers[row]):
                pass
        return self._title_lines + reader.line_num + 2

    def _read_rows(self) -> list[list[str]]:
        reader = csv.reader(io.StringIO(self._body), delimiter=self.separator, **_DIALECT)
        usual_limit = csv.field_size_limit(_LONGEST_ENTRY)
        try:
            rows = list(islice(reader, MAX_CELLS + 1))
        except csv.Error:
            line = self._title_lines + reader.line_num + 1
            raise HexTerrainError(f"line {line}: an entry is too long; is a quote open?") from None
        finally:
            csv.field_size_limit(usual_limit)
        check_cell_count(len(rows))
        if rows and self._body.count('"') % 2 and '"' not in "".join(map("".join, rows)):
            self._numbers = np.arange(len(rows))
            raise HexTerrainError(f"line {self.line(-1)}: a quote is never closed")
        return rows

    def _indices(self) -> dict[str, int]:
        indices: dict[str, int] = {}
        for index, key in enumerate(map(fold, self.names)):
            if key in indices:
                raise HexTerrainError(f"two columns are named {brief(self.names[index])}")
            if key:
                indices[key] = index
            elif "".join(self.column(index)).strip():
                warn(f"column {index + 1} was left out: it has no name")
        return indices

    def _fill_aligned_gaps(self, header: str) -> None:
        """In a table that is laid out with spaces, an entry belongs to the name above it."""
        spans = [word.span() for word in _WORD.finditer(header.replace("#", " ", 1))]
        lines = self._body.split("\n")
        for number, line in enumerate(lines):
            if "  " not in line.strip() or _COMMENT.match(line):
                continue
            words = list(_WORD.finditer(line))
            if len(words) >= len(spans):
                continue
            above = [
                [k for k, (start, end) in enumerate(spans) if start < w.end() and w.start() < end]
                for w in words
            ]
            row = {ks[0]: word[0] for ks, word in zip(above, words, strict=True) if len(ks) == 1}
            if len(row) < len(words):
                raise HexTerrainError(
                    f"line {self._title_lines + number + 2} lacks a value, and the others are not "
                    'under their names; write "" for an empty one'
                )
            lines[number] = " ".join(row.get(k, '""') for k in range(len(spans)))
        self._body = "\n".join(lines)

    def _check_quotes(self) -> None:
        """A quote that is left open swallows the rows below it, up to the next quote."""
        if '"' not in self._body:
            return
        for number, row in enumerate(self._rows):
            inner = (line for entry in row if "\n" in entry for line in entry.split("\n")[1:])
            if any(self._is_like(row, line.split(self.separator)) for line in inner):
                raise HexTerrainError(
                    f"line {self.line(number)}: a quote is never closed, and takes in the next rows"
                )

    def _is_like(self, row: list[str], entries: list[str]) -> bool:
        numbers = [k for k, entry in enumerate(row) if _NUMBER.fullmatch(entry)][:2]
        if not numbers or len(entries) < max(len(self.names) - 1, numbers[-1] + 1, 2):
            return False
        return all(_NUMBER.fullmatch(entries[k]) for k in numbers)

    def _mention_short_rows(self, lengths: np.ndarray) -> None:
        """Some programs drop empty entries from the ends of rows. Otherwise one was forgotten."""
        width = max(k for k, name in enumerate(self.names) if name) + 1
        short, full = np.flatnonzero(lengths < width), np.flatnonzero(lengths >= width)
        if not len(short):
            return
        keeps_empty_ends = any(not self._rows[row][width - 1].strip() for row in full.tolist())
        is_odd = len(short) < len(full) and (keeps_empty_ends or (lengths == width - 1).any())
        others = f", and {counted(len(short) - 1, 'more row')} fall short" * (len(short) > 1)
        (warn if is_odd else inform)(
            f"line {self.line(short[0])} has {counted(lengths[short[0]], 'value')} for "
            f"{counted(width, 'column')}{others}; the last columns were taken to be empty"
        )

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
        self._mention_short_rows(lengths)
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
    lines: list[str], tests: Sequence[HeaderTest]
) -> tuple[int, str, list[str]] | None:
    # Spaces come last, so that a title such as "Heights by q and r" is not taken for a header.
    for separators, test in product((_SEPARATORS[:-1], _SEPARATORS[-1]), tests):
        for number, line in enumerate(lines):
            for separator, names in _splits(line.removeprefix("#"), separators):
                keys = test(names)
                if keys and (test is tests[0] or _heads_numbers(lines, number, separator, keys)):
                    return number, separator, names
    return None


def _heads_numbers(lines: list[str], number: int, separator: str, keys: Sequence[str]) -> bool:
    """Words such as "hex" are in titles too. A header has numbers under them."""
    below = [line for line in lines[number + 1 :] if line.strip(_SEPARATORS)]
    names, *rows = (
        dict(_splits(line, separator)).get(separator, [])
        for line in (lines[number].removeprefix("#"), *below[:_ROWS_SEARCHED])
    )
    if rows and sum(map(bool, names)) == 1 < max(sum(map(bool, row)) for row in rows):
        return False  # a title over a wider table
    entries = [dict(zip(map(fold, names), row, strict=False)) for row in rows]
    return any(all(re.match(r"\W{0,3}\d", row.get(key, "")) for key in keys) for row in entries)


def _given_header(
    lines: list[str], tests: Sequence[HeaderTest], columns: str
) -> tuple[int, str, list[str]]:
    """As if the names stood above the first row that has numbers for coordinates."""
    names = [name.strip() for name in columns.split(",")]
    keys = next(filter(None, (test(names) for test in tests)), None)
    if not keys:
        raise HexTerrainError("--columns must name q and r, col and row, x and y, or hex")
    places = [list(map(fold, names)).index(key) for key in keys]
    for number, line in enumerate(lines):
        for separator, row in sorted(_splits(line, _SEPARATORS), key=lambda s: len(s[1]) == 1):
            if len(row) > max(places) and all(_NUMBER.fullmatch(row[k]) for k in places):
                return number - 1, separator, names + [""] * (len(row) - len(names))
    raise HexTerrainError(f"no row has numbers where --columns puts {' and '.join(keys)}")


def _splits(line: str, separators: str) -> Iterator[tuple[str, list[str]]]:
    for separator in separators:
        with suppress(csv.Error):
            row = next(csv.reader([line], delimiter=separator, **_DIALECT))
            yield separator, list(map(_name, row))


def _name(entry: str) -> str:
    return unescape_formula(entry.lstrip("\ufeff").strip())
