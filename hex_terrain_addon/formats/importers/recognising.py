"""Tells apart the formats that share a suffix, by the start of a file."""

import re


def as_plain_start(data: bytes) -> str:
    """The ASCII in a file's first bytes, whatever its encoding and line ends."""
    text = data.replace(b"\0", b"").decode("ascii", "ignore")
    return text.replace("\r", "\n").lstrip()


def is_wesnoth(start: str) -> bool:
    first = re.sub(r"(?m)^#.*", "", start).lstrip()
    return bool(re.match(r"(border_size|usage) *=|[\w \t^/|\\]{2,200},", first))


def is_unciv(start: str) -> bool:
    if re.match(r'H4sI|\{\s*"?(mapParameters|tileList)"?\s*:', start):
        return True
    return start.startswith("{") and bool(re.search(r'[{,]\s*"?tileList"?\s*:\s*\[', start))


def is_esri_ascii(start: str) -> bool:
    return bool(re.match(r"(?i)ncols[ \t]+\d+\s+nrows[ \t]+\d", start))


def is_hexjson(start: str) -> bool:
    return bool(re.search(r'"hexes"\s*:\s*\{', start)) and '"settings"' not in start


def is_text_mapper(start: str) -> bool:
    """Not if a row names coordinates, as a table's header does."""
    for line in start.lower().split("\n"):
        if re.match(r"\s*<|.*=[\"']", line) and not re.match(r"\s*-?\d", line):
            continue  # a drawing, which may well speak of x and y
        words = set(re.split(r"[\s,;|]+", line.removeprefix("#") if "," in line else line))
        is_header = words >= {"q", "r"} or words >= {"col", "row"} or words >= {"x", "y"}
        if "#" not in words and (is_header or re.match(r"hex\s+\w+\s*$|hex\t", line)):
            return False
        if re.match(r"\s*-?\d\d+\.?-?\d\d+(-[-\d.]+)?\s+[a-z\"]", line):
            return True
    return False
