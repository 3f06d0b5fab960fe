r"""The shapes of peaks, ridges, hills and volcanoes, drawn once as heights on the fine lattice.

  \  |_         A mountain is a skeleton of crests that fork as they fall, with a slope hung on
,__\/  `        either side of each. Where two slopes meet there is a valley, which always leads
   /\_,         outwards. So it looks eroded, and holds no hollow.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..noise import jitter
from .blending import Floats, left_of, length, mix, smooth, total, unit
from .lattice import CORNERS, FINE, NEIGHBOURS, to_plane
from .textures import noise

MAX_SHIFT = 2  # in lattice steps: how far from its cell's centre a stamp may be put
RADIUS = 2 * FINE + MAX_SHIFT
SIDE = 2 * RADIUS + 1
SIZE = SIDE * SIDE
TURNS = 12  # six turns of each drawing, and then six of its mirror image
CRATER = 0.27  # the radius of a volcano's rim

_REACH = 1.58  # with the shift, that is short of the neighbours' centres
_STEPS = np.stack(np.divmod(np.arange(SIZE), SIDE), axis=1) - RADIUS
_DRAWN = np.flatnonzero(length(to_plane(_STEPS)) < _REACH)
_PLACES = to_plane(_STEPS[_DRAWN])
_RADII = length(_PLACES)
_FOOT = 1.5  # where a crest comes down to the ground
_FLANK = 1.3  # how steeply the ground falls away beside a crest

Crest = tuple[Floats, Floats, float, float]  # its two ends, and their heights


@cache
def peaks() -> Floats:
    """(V, SIZE), from 0 to 1, like all the others."""
    return _turned([_mountain(list(_peak_crests(seed)), seed) for seed in range(4)])


@cache
def ridges() -> Floats:
    """From a peak to the saddle between it and its neighbour in direction ``V % 6``."""
    return _turned([_mountain(list(_ridge_crests(seed)), seed) for seed in range(2)])


@cache
def hills() -> Floats:
    drawings = []
    for seed in range(3):
        dice, knolls = _dice(seed, "hills"), np.zeros_like(_RADII)
        places = _PLACES + 0.13 * noise(_PLACES, 0.7, f"hills {seed}")[:2]
        for corner, size in zip((0, 2, 4), (1.0, 0.8, 0.62), strict=True):
            x, y, tall, _ = next(dice)
            top = CORNERS[:, corner] * (0.82 - 0.5 * size) + np.array([x, y], np.float32) * 0.1
            away = length(places - top[:, None]) / np.float32(0.42 + 0.5 * size)
            dome = np.maximum(1 - away * away, 0)
            dome = dome * dome * np.float32(size + 0.1 * tall)
            knolls += dome * dome * dome * dome
        drawings.append(np.sqrt(np.sqrt(knolls)))
    return _turned(drawings)


@cache
def volcanoes() -> Floats:
    around = unit(_PLACES) + _PLACES * 0.12
    furrows = np.abs(noise(around, 0.36, "volcano")[0])
    rim = 1 + 0.05 * noise(around, 0.8, "rim")[0]
    down = np.clip((_RADII - CRATER) / (_FOOT - CRATER), 0, 1)
    cone = (1 - down) * (1 - 0.8 * down) * mix(rim, 1, down)
    cone *= 1 - 0.42 * furrows * smooth(down, 0, 0.4)
    return _turned([cone - 0.26 * (1 - smooth(_RADII, 0.45 * CRATER, 1.1 * CRATER))])


def _dice(seed: int, purpose: str) -> Iterator[list[float]]:
    """Four numbers in [-1, 1] at a time."""
    for throw in count():
        yield jitter([(seed, throw)], 0, f"landscape {purpose}")[0].tolist()


def _peak_crests(seed: int) -> Iterator[Crest]:
    dice, summit = _dice(seed, "peaks"), np.zeros(2, np.float32)
    ways = (CORNERS[:, 0], NEIGHBOURS[:, 2], CORNERS[:, 3], NEIGHBOURS[:, 5])
    for way in ways[: 3 + seed % 2] if seed % 2 else CORNERS.T[::2]:
        lean, stride, *_ = next(dice)
        way = unit(unit(way) + left_of(unit(way)) * np.float32(0.3 * lean))
        yield from _spur(summit, way, 1.0, _FOOT * (0.95 + 0.06 * stride), dice, forks=True)


def _ridge_crests(seed: int) -> Iterator[Crest]:
    dice, way = _dice(seed, "ridges"), unit(NEIGHBOURS[:, 0])
    start, high, side = np.zeros(2, np.float32), 0.96, 1 - 2 * (seed % 2)
    for along, low in ((0.3, 0.78), (0.55, 0.74 + 0.08 * seed), (0.87, 0.64), (1.05, 0.6)):
        end = way * np.float32(along) + left_of(way) * np.float32(0.08 * next(dice)[0])
        yield start, end, high, low
        if 0.5 < along < 1:
            outward = unit(left_of(way) * side + way * np.float32(0.2 * next(dice)[0]))
            yield from _spur(end, outward, low, 1.55 * low, dice, forks=False)
        start, high, side = end, low, -side


def _spur(
    start: Floats, way: Floats, high: float, reach: float, dice: Iterator[list[float]], forks: bool
) -> Iterator[Crest]:
    """A crest that wanders down to the ground, with a shoulder or two on its way."""
    pieces, top, side = 4 if forks else 2, high, 1 if next(dice)[0] > 0 else -1
    for piece in range(1, pieces + 1):
        swerve, shoulder, spread, _ = next(dice)
        end = start + unit(way + left_of(way) * np.float32(0.45 * swerve)) * (reach / pieces)
        low = min(top * (1 - piece / pieces) * (1.02 + 0.18 * shoulder), high - 0.22 / piece)
        yield start, end, high, low
        if forks and piece < 3:
            outward = unit(way + left_of(way) * np.float32(side * (1.3 + 0.3 * spread)))
            yield from _spur(end, outward, low, 1.25 * low, dice, forks=False)
        start, high, side = end, low, -side


def _mountain(crests: list[Crest], seed: int) -> Floats:
    heights = np.full_like(_RADII, -1)
    for start, end, high, low in crests:
        away, run = _PLACES - start[:, None], (end - start)[:, None]
        along = np.clip(total(away * run) / total(run * run), 0, 1)
        slope = mix(np.float32(high), np.float32(low), along) - length(away - run * along) * _FLANK
        np.maximum(heights, slope, out=heights)
    # Gullies run down from the summit, with sharp ribs between them.
    ribs = np.abs(noise(unit(_PLACES) + _PLACES * 0.45, 0.62, f"gullies {seed}")[0])
    heights += (0.06 - 0.24 * ribs) * smooth(_RADII, 0.05, 0.45)
    # Steep at the top, and easing out into the plain.
    raised = np.maximum(heights + 0.3, 0) / 1.3
    return raised * raised * (1.55 - 0.55 * raised)


def _turned(drawings: list[NDArray]) -> Floats:
    """(V, SIZE): each drawing in all its ``TURNS``."""
    i, j = _STEPS[_DRAWN].T
    table = np.zeros((len(drawings), TURNS, SIZE), np.float32)
    faded = np.array(drawings) * (1 - smooth(_RADII, _REACH - 0.3, _REACH))
    for turn in range(TURNS):
        if turn == 6:  # mirrored in the line to the neighbour in direction 0
            j = -i - j
        table[:, turn, (i + RADIUS) * SIDE + j + RADIUS] = faded
        i, j = -j, i + j
    return table.reshape(-1, SIZE)
