"""Parses JSON, and refuses what ``json.loads`` would let pass or choke on."""

import json
import re
from collections import Counter
from functools import partial
from itertools import chain, compress, repeat
from typing import Any, NoReturn

from ...model.errors import HexTerrainError
from ..messages import brief

MAX_DEPTH = 32


def parse(text: str) -> Any:
    try:
        plain = json.loads(text, parse_float=_number, parse_constant=partial(_refuse_word, text))
        # A hook that looks at every object is slow. Each key has one colon, so if keys and
        # strings account for all colons, no key was lost to a repeat and the hook is not needed.
        if _colons(plain) != text.count(":") or "\\u003" in text:
            json.loads(text, object_pairs_hook=_refuse_repeats)
    except HexTerrainError:
        raise
    except json.JSONDecodeError as error:
        raise HexTerrainError(_explain(error)) from None
    except RecursionError:
        _refuse_depth()
    except UnicodeError:
        raise HexTerrainError("it holds a \\u escape that is only half a character") from None
    except ValueError:
        raise HexTerrainError("it holds a number with too many digits") from None
    return plain


def _number(text: str) -> float:
    """JSON has one type of number, so 2.0 is a whole one. Past 32 bits only floats are stored."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**31 else number


def _colons(plain: Any) -> int:
    """The colons that ``plain`` takes to write, counted a level of nesting at a time."""
    count, level = 0, [plain]
    for _ in range(MAX_DEPTH):
        types = set(map(type, level))
        objects, lists, strings = (
            list(compress(level, map(isinstance, level, repeat(kind)))) if kind in types else []
            for kind in (dict, list, str)
        )
        count += sum(map(len, objects)) + "".join(strings).encode().count(b":")
        level = list(chain.from_iterable(chain(map(dict.values, objects), lists)))
        if not level:
            return count
    _refuse_depth()


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    merged = dict(pairs)
    if len(merged) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise HexTerrainError(f"the key {brief(key)} is given twice, in {brief(merged)}")
    return merged


def _refuse_word(text: str, name: str) -> NoReturn:
    strings_and_words = re.finditer(rf'"(?:[^"\\]|\\.)*+"|{name}', text)
    line = text.count("\n", 0, next(m.start() for m in strings_and_words if m[0] == name)) + 1
    raise HexTerrainError(f"line {line}: {name} is not a number that JSON allows")


def _refuse_depth() -> NoReturn:
    raise HexTerrainError(f"it is nested more than {MAX_DEPTH} deep")


def _explain(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if re.match(r"<{7}|={7}|>{7}", rest):
        return f"line {error.lineno}: there is an unresolved merge conflict"
    if error.pos and error.msg != "Extra data" and not rest.endswith("}"):
        return f"line {error.lineno}: the file ends too soon; it may have been cut short"
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"line {error.lineno}, column {error.colno}: not valid JSON ({cause})"
