"""Small pictures of models, drawn from their triangles with no renderer."""

from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from ...model.colors import srgb_of_linear
from ..core.parts import linear
from .library.biomes import BIOME_PROPS
from .library.shapes import Shape
from .models import built_in_models

PIXELS = 96
_SAMPLES = 2 * PIXELS
_TURN, _TILT = -28, -62  # degrees
_DEEPEST = 0.15  # foundations go further down, for slopes
_LIGHT = np.array([-0.5, 0.62, 0.6])  # in the picture's axes: from the left, above and in front
# Where a terrain's plants stand on its tile, and how large.
_PLANT_SPOTS = ((-0.42, 0.25, 1.7), (0.1, 0.55, 1.5), (0.55, 0.2, 1.4))


def portrait(shape: Shape) -> NDArray[np.float32]:
    """(PIXELS, PIXELS, 4): premultiplied sRGBA, with the bottom row first."""
    upright = shape.corners.clip((-np.inf, -np.inf, -_DEEPEST), None)
    corners = Shape(upright, shape.colors).turned(_TURN).turned(_TILT, (1, 2)).corners
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    corners = (corners - (low + high) / 2) * (0.94 * _SAMPLES / (high - low)[:2].max())
    corners += _SAMPLES / 2
    normals = np.cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1))
    faces = normals[:, 2] > 1e-6
    corners, normals, colors = corners[faces], normals[faces], shape.colors[faces, :, :3]
    light = 0.45 + 0.8 * (normals @ _LIGHT / np.linalg.norm(normals, axis=1)).clip(0)

    owners, places, shares = _covered_samples(corners[..., :2])
    depths = np.einsum("nc,nc->n", shares, corners[owners, :, 2])
    front = np.full(_SAMPLES * _SAMPLES, -np.inf)
    np.maximum.at(front, places, depths)
    nearest = depths == front[places]
    owners, shares = owners[nearest], shares[nearest]
    lit = np.einsum("nc,ncl->nl", shares, colors[owners]) * light[owners, None]
    samples = np.zeros((_SAMPLES * _SAMPLES, 4), np.float32)
    samples[places[nearest]] = np.column_stack([srgb_of_linear(lit), np.ones(len(lit))])
    return samples.reshape(PIXELS, 2, PIXELS, 2, 4).mean(axis=(1, 3))


def _covered_samples(corners: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """For each sample inside one of the (T, 3, 2) triangles: which, where, and (N, 3) weights."""
    first = np.ceil(corners.min(axis=1)).astype(np.int64)
    sizes = np.floor(corners.max(axis=1)).astype(np.int64) - first + 1
    counts = sizes.prod(axis=1)
    owners = np.repeat(np.arange(len(corners)), counts)
    ranks = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    across, up = np.divmod(ranks, sizes[owners, 1])
    # Twice the area that a sample makes with each side is linear in its place.
    x, y = np.moveaxis(corners - first[:, None], -1, 0)
    x1, y1, x2, y2 = x[:, (1, 2, 0)], y[:, (1, 2, 0)], x[:, (2, 0, 1)], y[:, (2, 0, 1)]
    areas = np.repeat(x1 * y2 - x2 * y1, counts, axis=0)
    areas += np.repeat(y1 - y2, counts, axis=0) * across[:, None]
    areas += np.repeat(x2 - x1, counts, axis=0) * up[:, None]
    inside = np.minimum(np.minimum(areas[:, 0], areas[:, 1]), areas[:, 2]) >= -1e-9
    places = (first @ (1, _SAMPLES))[owners] + across + up * _SAMPLES
    shares = areas[inside] / areas[inside].sum(axis=1, keepdims=True)
    return owners[inside], places[inside], shares


def terrain_sample(color: str, biome: str) -> Shape:
    """A cell of a terrain, with the commonest plants of its biome if it has one."""
    angles = np.radians(np.arange(7) * 60 - _TURN)
    rim = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(7)])
    foot = rim - (0, 0, _DEEPEST)
    fans = ((0 * rim[1:], rim[:-1], rim[1:]), (rim[:-1], foot[:-1], foot[1:]))
    corners = np.concatenate([np.stack(fan, 1) for fan in (*fans, (rim[:-1], foot[1:], rim[1:]))])
    shape = Shape(corners, np.tile(linear(color), (len(corners), 3, 1)))
    if biome:
        weights = BIOME_PROPS[biome].plants
        models = {model.name: model for model in built_in_models("biome plants")}
        commonest = sorted(weights, key=lambda name: -weights[name])[:2]
        for name, (x, y, size) in zip(cycle(commonest), _PLANT_SPOTS):
            shape += models[name].draw().scaled(size).moved(x, y)
    return shape
