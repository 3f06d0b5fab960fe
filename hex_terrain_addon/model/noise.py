"""Randomness as an integer hash of seed and position, so that no result depends on order.

Stored maps rely on these exact values: changing them changes how every map looks.
"""

from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

Period = tuple[int, int]

_MIXERS = (np.uint32(0x9E3779B1), np.uint32(0x85EBCA77), np.uint32(0xC2B2AE3D))
_LATTICE_CORNERS = np.array([(0, 1, 0, 1), (0, 0, 1, 1)])


def hash_points(points: ArrayLike, seed: int, purpose: str) -> NDArray[np.uint32]:
    """32 random bits for each (..., 2) integer point. Each ``purpose`` has values of its own."""
    given = np.asarray(points)
    x, y = (given[..., axis].astype(np.uint32).ravel() for axis in (0, 1))
    return _hash(x, y, seed, purpose).reshape(given.shape[:-1])


def uniform(points: ArrayLike, seed: int, purpose: str) -> NDArray[np.float64]:
    """A number in [0, 1) for each (..., 2) integer point."""
    return hash_points(points, seed, purpose) / 2.0**32


def jitter(points: ArrayLike, seed: int, purpose: str) -> NDArray[np.float32]:
    """(..., 4): four independent numbers in [-1, 1] for each (..., 2) integer point."""
    return _split(hash_points(points, seed, purpose))


def smooth_noise(
    points: NDArray[np.float64], seed: int, purpose: str, period: Period | None = None
) -> NDArray[np.float32]:
    """(..., 4): four independent fields in [-1, 1], easing between values at whole coordinates.

    They repeat after a step of ``period``.
    """
    floor = np.floor(points)
    eased = ease(points - floor)
    lattice = floor.astype(np.int64)
    x, y = (np.add.outer(_LATTICE_CORNERS[axis], lattice[..., axis]) for axis in (0, 1))
    values = lattice_values(x, y, seed, purpose, period)
    across, down = (np.stack([eased[..., axis]] * 4, axis=-1) for axis in (0, 1))
    near, far = values[::2] + (values[1::2] - values[::2]) * across
    return near + (far - near) * down


def lattice_values(
    x: NDArray[np.int64], y: NDArray[np.int64], seed: int, purpose: str, period: Period | None
) -> NDArray[np.float32]:
    """(..., 4): what ``smooth_noise`` is at whole coordinates."""
    if period:
        a, b = period
        laps = (x * a + y * b) // (a * a + b * b)
        x, y = x - laps * a, y - laps * b
    return _split(_hash(x.astype(np.uint32), y.astype(np.uint32), seed, purpose))


def ease(fractions: NDArray[np.float64]) -> NDArray[np.float32]:
    """How much the next whole coordinate counts, at these fractions of the way to it."""
    inside = fractions.astype(np.float32)
    return inside * inside * (3 - 2 * inside)


def closed_up(
    points: NDArray[np.float64], lap: NDArray[np.float64], rounding: np.ufunc = np.rint
) -> tuple[NDArray[np.float64], Period]:
    """(..., 2) points, turned and stretched a little so that the step ``lap`` becomes a period."""
    (a, b), (u, v) = rounding(lap).astype(int).tolist(), lap.tolist()
    a = a if a or b else 1
    along, across = (a * u + b * v) / (u * u + v * v), (b * u - a * v) / (u * u + v * v)
    x, y = points[..., 0], points[..., 1]
    return np.stack([x * along - y * across, x * across + y * along], axis=-1), (a, b)


def _hash(x: NDArray[np.uint32], y: NDArray[np.uint32], seed: int, purpose: str) -> NDArray:
    bits = (x ^ np.uint32(crc32(f"{seed} {purpose}".encode()))) * _MIXERS[0]
    bits ^= bits >> np.uint32(15)
    bits += y
    for mixer in _MIXERS:
        bits *= mixer
        bits ^= bits >> np.uint32(15)
    return bits


def _split(bits: NDArray[np.uint32]) -> NDArray[np.float32]:
    octets = np.ascontiguousarray(bits, "<u4").view(np.uint8).reshape(*bits.shape, 4)
    values = octets.astype(np.float32)
    values *= np.float32(2 / 255)
    values -= np.float32(1)
    return values
