"""Blender's geometry as arrays."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray


def read(items: Any, member: str, width: int, dtype: type = np.float32) -> NDArray:
    """(N, width): one member of each of a collection's items."""
    values: NDArray = np.empty((len(items), width), dtype)
    items.foreach_get(member, values.ravel())
    return values


def transformed(points: NDArray, matrix: Any) -> NDArray[np.float64]:
    rows = np.array(matrix, np.float64)
    return points @ rows[:3, :3].T + rows[:3, 3]


@contextmanager
def mesh_of(item: Any) -> Iterator[Any]:
    """An object's geometry as a temporary mesh, or None if it has none."""
    try:
        yield item.to_mesh()
    finally:
        item.to_mesh_clear()
