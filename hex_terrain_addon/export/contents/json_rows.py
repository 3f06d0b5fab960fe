"""JSON for thousands of objects of one shape, written straight from their columns.

The text is what ``json.dumps`` gives. A dict and some lists for each row would take twice as long,
and set off the garbage collector.
"""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

compact = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class Rows(list[str]):
    """A JSON array whose items are text already."""


def rows_of(shape: dict[str, Any]) -> list[str]:
    """N objects. Each array in ``shape``, (N,) or (N, width), has a row for each of them.

    No number may be -0.0.
    """
    columns: list[list[Any]] = []
    pattern = _pattern(shape, columns)
    return [pattern % row for row in zip(*columns, strict=True)]


def text_of(members: Mapping[str, Any]) -> str:
    """An object, of which some members may be ``Rows``."""
    texts = (
        f"{compact(key)}:" + (f"[{','.join(value)}]" if isinstance(value, Rows) else compact(value))
        for key, value in members.items()
    )
    return "{" + ",".join(texts) + "}"


def _pattern(value: Any, columns: list[list[Any]]) -> str:
    """Text with a ``%s`` for each of the columns that this adds."""
    if isinstance(value, dict):
        members = [f"{_pattern(key, columns)}:{_pattern(value[key], columns)}" for key in value]
        return "{" + ",".join(members) + "}"
    if not isinstance(value, np.ndarray):
        return compact(value).replace("%", "%%")
    if value.dtype.kind == "f" and not np.isfinite(value).all():
        raise ValueError("JSON holds only finite numbers")
    if value.ndim == 2:
        before = None
        for column in value.T.tolist():
            # Writing a float is most of the work, and a scale is mostly one number three times.
            columns.append(columns[-1] if column == before else [*map(repr, column)])
            before = column
        return "[" + ",".join(["%s"] * value.shape[1]) + "]"
    columns.append(value.tolist() if value.dtype.kind in "if" else [*map(compact, value)])
    return "%s"
