"""Vertex colours as a texture, for engines whose stock material ignores them.

+----+----+   Each set of three corner colours gets a swatch of four plain blocks. A triangle's
| c  | d  |   UVs span only the four texels at the centre, where the texture filter blends just
+---oo----+   as vertex colours do. So a cliff is as crisp as a plain; block compression finds
| a oo b  |   one colour in a block; and no mipmap mixes in another swatch until the triangle
+----+----+   is an eighth of a pixel wide.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...meshing.core.parts import Part
from ...model.colors import to_linear
from ...model.errors import HexTerrainError

BLOCK = 4  # texels along a block of BC, ETC and ASTC 4x4
_SWATCH = 2 * BLOCK
_LARGEST_PAGE = 1024  # Unreal keeps UVs as half floats, which hold these texels' centres exactly
_ID_BITS = 21
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5)], np.float32)
_SLANT = np.array([(1, 0), (0, 1), (0.37, 0.29)], np.float32)  # no wall lies along this view
_LINEAR = to_linear(np.arange(256))[:, 2]


@dataclass(frozen=True)
class Swatches:
    pages: list[NDArray[np.uint8]]  # (S, S, 4) sRGB, with the bottom row first
    page_numbers: list[NDArray[np.intp]]  # for each part, (T,)
    uvs: list[NDArray[np.float32]]  # for each part, (T, 3, 2)


def swatches_for(parts: Sequence[Part]) -> Swatches:
    packed = [to_bytes(part.colors).view(np.uint32)[:, 0] for part in parts]
    palette = np.unique(np.concatenate(packed))
    if len(palette) >> _ID_BITS:
        raise HexTerrainError("the map has too many colours for textures; use vertex colours")
    ids = [palette.searchsorted(o).take(p.triangles.T) for o, p in zip(packed, parts, strict=True)]
    keys = [_key(*corners) for corners in ids]
    distinct = np.unique(np.concatenate([np.unique(own) for own in keys]))
    shifts = _ID_BITS * np.arange(3)
    triples = distinct[:, None] >> shifts & (1 << _ID_BITS) - 1
    blocks, first = _blocks(palette.view(np.uint8).reshape(-1, 4)[triples])

    across = 4
    while across**2 < len(distinct) and across * _SWATCH < _LARGEST_PAGE:
        across *= 2
    pages, places = np.divmod(np.arange(len(distinct)), across**2)
    centres = (np.stack([places % across, places // across], axis=1) * _SWATCH + BLOCK).astype("f4")
    is_plain = triples[:, 0] == triples[:, 2]
    page_numbers, uvs = [], []
    for part, own, corners in zip(parts, keys, ids, strict=True):
        swatch = distinct.searchsorted(own)
        offsets = np.concatenate([_spread(part), _CORNERS], dtype=np.float32)
        blended = len(part.positions) + (_ranks(*corners) - first[swatch]) % 3
        texels = offsets.take(np.where(is_plain[swatch], part.triangles.T, blended).T, axis=0)
        texels += centres.take(swatch.repeat(3), axis=0).reshape(-1, 3, 2)
        page_numbers.append(pages[swatch])
        uvs.append(texels / np.float32(across * _SWATCH))
    starts = range(0, len(blocks), across**2)
    return Swatches([_page(blocks[s : s + across**2], across) for s in starts], page_numbers, uvs)


def _key(a: NDArray, b: NDArray, c: NDArray) -> NDArray[np.int64]:
    """(T,): the ids of each triangle's colours, sorted and packed."""
    low, high = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)
    return low | (a + b + c - low - high) << _ID_BITS | high << 2 * _ID_BITS


def _ranks(a: NDArray, b: NDArray, c: NDArray) -> NDArray[np.int8]:
    """(3, T): where each corner comes in that order."""
    ab, ac, bc = ((left > right).view(np.int8) for left, right in ((a, b), (a, c), (b, c)))
    return np.stack([ab + ac, 1 - ab + bc, 2 - ac - bc])


def to_bytes(linear: NDArray) -> NDArray[np.uint8]:
    """(..., 4) sRGB with alpha."""
    encoded = ((_LINEAR[:-1] + _LINEAR[1:]) / 2).searchsorted(linear).astype(np.uint8)
    encoded[..., 3] = np.rint(linear[..., 3].clip(0, 1) * 255)
    return encoded


def _blocks(triples: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """The (N, 4, 4) colours a to d for (N, 3, 4) colours, and which of the three is a.

    The blend is linear if d is b + c - a. That is surest to be a colour if a is the middle one.
    """
    linear = np.concatenate([_LINEAR[triples[..., :3]], triples[..., 3:] / 255], axis=-1)
    fourths = linear.sum(axis=1, keepdims=True) - 2 * linear
    between = fourths.clip(linear.min(axis=1, keepdims=True), linear.max(axis=1, keepdims=True))
    first = np.abs(fourths - between).sum(axis=2).argmin(axis=1)
    rows = np.arange(len(triples))[:, None]
    ordered = triples[rows, (first[:, None] + np.arange(3)) % 3]
    return np.concatenate([ordered, to_bytes(fourths[rows, first[:, None]])], axis=1), first


def _spread(part: Part) -> NDArray[np.float32]:
    """(V, 2) texels. Triangles of one colour still share vertices, and have area for tangents."""
    seen = (part.positions @ _SLANT).T.copy()  # numpy is slow over short rows
    low, high = seen.min(axis=1, keepdims=True), seen.max(axis=1, keepdims=True)
    return ((seen - (low + high) / 2) / np.maximum(high - low, 1e-30) * BLOCK).T


def _page(blocks: NDArray[np.uint8], across: int) -> NDArray[np.uint8]:
    filled = np.resize(blocks, (across, across, 2, 2, 4)).transpose(0, 2, 1, 3, 4)
    return filled.reshape(2 * across, 2 * across, 4).repeat(BLOCK, axis=0).repeat(BLOCK, axis=1)
