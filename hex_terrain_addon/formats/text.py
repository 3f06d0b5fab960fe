"""Turns a text file, however it was saved, into text with plain line ends."""

import codecs

from ..model.errors import HexTerrainError
from ..model.notices import warn
from .messages import brief

_MARKS = (  # UTF-32's begins with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def decode(data: bytes, encoding: str = "") -> str:
    """``encoding`` is for a file that does not state its own."""
    if data.startswith(_WORKBOOKS):
        raise HexTerrainError("it is a workbook or an archive, not text; save the sheet as CSV")
    stated = next((name for mark, name in _MARKS if data.startswith(mark)), encoding)
    name = stated or _unmarked_unicode(data)
    try:
        text = data.decode(name)
    except LookupError:
        raise HexTerrainError(f"there is no text encoding named {name!r}") from None
    except UnicodeError as error:
        start = getattr(error, "start", 0)
        if stated or name != "utf-8" or b"\0" in data:
            raise HexTerrainError(f"it is not {name} text: see byte {start:,}") from None
        text = _as_western(data, start)
    if "\0" in text:
        raise HexTerrainError("it is not a text file")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")


def _unmarked_unicode(data: bytes) -> str:
    """Digits and separators leave every other byte of UTF-16 zero."""
    even, odd = data[0:2000:2], data[1:2000:2]
    if odd.count(0) > len(odd) / 2:
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 2 else "utf-8"


def _as_western(data: bytes, first_doubt: int) -> str:
    text = data.decode("cp1252", errors="replace")
    line = len(data[: first_doubt + 1].splitlines())
    sample = text[max(first_doubt - 12, 0) : first_doubt + 12]
    place = f"line {line} is not UTF-8"
    if "\ufffd" in text:
        raise HexTerrainError(f"{place}; save the file as UTF-8, or name its --encoding")
    warn(f"{place}, and was read as Windows-1252: {brief(sample)}. If wrong, name the --encoding")
    return text
