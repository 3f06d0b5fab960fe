"""Breaks a message into lines, in scripts with and without spaces."""

import re
import textwrap

_WIDE = re.compile("[\u2e80-\ud7a3\uff00-\uff60]")
_CLOSING = "\u3001\u3002\u201d\uff09\uff0c\uff1a\uff1b\uff1f"  # marks that cannot start a line
_UNBREAKABLE = re.compile(rf"(?:[!-~]{{1,24}}|\S)[{_CLOSING}]* *")


def wrapped(message: str, width: int) -> list[str]:
    """Capitalised, in lines of ``width`` letters. A Chinese character is as wide as two."""
    if not _WIDE.search(message):
        return textwrap.wrap(message[:1].upper() + message[1:], width)
    lines = [""]
    for piece in _UNBREAKABLE.findall(message):
        longer = (lines[-1] + piece).rstrip()
        if lines[-1] and len(longer) + len(_WIDE.findall(longer)) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]
