"""Where to put a camera so that some points just fill its picture."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..options import SIDES, BuildOptions

MARGIN = 0.045  # around the points, in picture widths
SHAPES = (0.3, 1.0)  # the least and greatest height of a picture, in widths
_DISTANCE = 4.0  # in radii of the points: far enough that the back of a map stays readable
_HIDDEN_SLOPE = 0.03  # ground that falls away faster shows the camera none of its steps


@dataclass(frozen=True)
class Framing:
    location: NDArray[np.float64]
    rotation: NDArray[np.float64]  # its columns are the camera's axes
    zoom: float  # focal length, in sensor widths
    shift: NDArray[np.float64]  # of the picture's centre, in picture widths
    shape: float  # height, in picture widths
    distance: float  # to the middle of the points


def camera_turn(points: NDArray, options: BuildOptions) -> float:
    """Radians counter-clockwise from the south, for a camera on the (N, 3) ``points``."""
    turns = {side: np.radians(angle + options.turn) for side, angle in SIDES.items()}
    if options.side != "auto":
        return turns[options.side]
    sample = points[:: 1 + len(points) // 50_000]
    sample = sample - sample.mean(axis=0)
    slope = np.linalg.lstsq(sample[:, :2], sample[:, 2], rcond=None)[0]
    rises = {side: slope @ (-np.sin(turn), np.cos(turn)) for side, turn in turns.items()}
    if rises["south"] * np.sin(np.radians(options.tilt)) > -_HIDDEN_SLOPE:
        return turns["south"]
    return turns[max(rises, key=rises.__getitem__)]


def frame(points: NDArray, rotation: NDArray) -> Framing:
    """Frame (N, 3) ``points`` from a camera whose axes are the columns of ``rotation``."""
    low, high = points.min(axis=0), points.max(axis=0)
    distance = _DISTANCE * float(np.linalg.norm(high - low)) / 2
    location = (low + high) / 2 + rotation[:, 2] * distance
    seen = (points - location) @ rotation
    projected = seen[:, :2] / -seen[:, 2:]
    low, high = projected.min(axis=0), projected.max(axis=0)
    width, height = high - low
    zoom = min((1 - 2 * MARGIN) / width, (SHAPES[1] - 2 * MARGIN) / height)
    shape = max(height * zoom + 2 * MARGIN, SHAPES[0])
    return Framing(location, rotation, zoom, (low + high) / 2 * zoom, shape, distance)
