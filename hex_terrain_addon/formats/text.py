"""Turns a text file, however it was saved, into text with plain line ends."""

import codecs
import json
import math
import re

from ..model.errors import HexTerrainError
from ..model.notices import warn
from .messages import brief

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def decode(data: bytes, encoding: str = "") -> str:
    """``encoding`` is for a file that does not state its own."""
    if data.startswith(_WORKBOOKS):
        raise HexTerrainError("it is a workbook or an archive, not text; save the sheet as CSV")
    stated = json.detect_encoding(data) if data.startswith(_MARKS) else encoding
    name = stated or (_utf_16_order(data) if b"\0" in data else "utf-8")
    try:
        text = data.decode(name)
    except LookupError:
        raise HexTerrainError(f"there is no text encoding named {name!r}") from None
    except UnicodeError as error:
        start = getattr(error, "start", 0)
        if stated:
            raise HexTerrainError(f"it is not {name} text: see byte {start:,}") from None
        text = _as_western(data, start)
    if "\0" in text:
        raise HexTerrainError("it is not a text file")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")


def _utf_16_order(data: bytes) -> str:
    """Only this is left to a guess: given more choice, it misreads short UTF-8 and Western text."""
    try:
        from charset_normalizer import from_bytes
    except ImportError:  # Blender's own builds have it, but not every Linux distribution's
        raise HexTerrainError("it is not UTF-8 text; name its --encoding") from None
    found = from_bytes(data, threshold=math.inf, cp_isolation=["utf_16_le", "utf_16_be"]).best()
    if not found or not re.search(r"[\t-~]{2}", str(found)):  # any bytes can pass as Chinese
        raise HexTerrainError("it is not a text file")
    return found.encoding


def _as_western(data: bytes, first_doubt: int) -> str:
    text = data.decode("cp1252", errors="replace")
    line = len(data[: first_doubt + 1].splitlines())
    sample = text[max(first_doubt - 12, 0) : first_doubt + 12]
    place = f"line {line} is not UTF-8"
    if "\ufffd" in text:
        raise HexTerrainError(f"{place}; save the file as UTF-8, or name its --encoding")
    warn(f"{place}, and was read as Windows-1252: {brief(sample)}. If wrong, name the --encoding")
    return text
