"""Rivers and roads: links from a cell to a neighbour, stored as six-bit masks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model.grid import hexes
from ..model.grid.hexes import DIRECTIONS, OPPOSITE, Cells
from ..model.grid.layout import Layout
from ..model.hexmap import HexMap
from .flood import among
from .symmetry import Motion


@dataclass(frozen=True)
class Links:
    """N steps, each from a cell in a direction."""

    starts: Cells  # (N, 2)
    directions: NDArray[np.int64]  # (N,)

    @classmethod
    def along(cls, path: Cells) -> "Links":
        """The steps of an unbroken path."""
        steps = path[1:] - path[:-1]
        index, directions = np.nonzero((steps[:, None] == DIRECTIONS).all(axis=-1))
        return cls(path[index], directions)

    @classmethod
    def around(cls, layout: Layout, area: Cells) -> "Links":
        """A counter-clockwise loop through the outermost cells of an area."""
        inside = among(layout.wrapped(hexes.neighbours(area)), layout.wrapped(area))
        index, directions = np.nonzero(inside & ~np.roll(inside, 1, axis=1))
        return cls(area[index], directions).one_way(layout)

    @classmethod
    def out_of(cls, cells: Cells, masks: NDArray | int = 63) -> "Links":
        """The links that masks hold for (N, 2) cells: by default, all six of each."""
        index, directions = np.nonzero(hexes.unpack_directions(np.broadcast_to(masks, len(cells))))
        return cls(cells[index], directions)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: NDArray) -> "Links":
        return Links(self.starts[chosen], self.directions[chosen])

    @property
    def ends(self) -> Cells:
        return self.starts + DIRECTIONS[self.directions]

    def reversed(self) -> "Links":
        return Links(self.ends, OPPOSITE[self.directions])

    def one_way(self, layout: Layout) -> "Links":
        """Each edge once, in the direction in which it is first crossed."""
        owners = layout.wrapped(np.where(self.directions[:, None] < 3, self.starts, self.ends))
        edges = 3 * hexes.sort_keys(owners) + self.directions % 3
        return self[np.sort(np.unique(edges, return_index=True)[1])]

    def images(self, motions: list[Motion]) -> "Links":
        return Links(
            np.concatenate([motion.cells(self.starts) for motion in motions]),
            np.concatenate([motion.directions(self.directions) for motion in motions]),
        )

    def stored_in(self, hex_map: HexMap, layer: str) -> NDArray[np.bool_]:
        return (hex_map.get(self.starts, layer) >> self.directions) & 1 == 1

    def store(self, hex_map: HexMap, layer: str, drawn: bool = True) -> None:
        """Set or clear these links' bits, in the cells that they start from."""
        starts = hex_map.layout.wrapped(self.starts)
        _, first, which = np.unique(hexes.sort_keys(starts), return_index=True, return_inverse=True)
        cells, bits = starts[first], np.zeros(len(first), np.uint8)
        np.bitwise_or.at(bits, which, (1 << self.directions).astype(np.uint8))
        old = hex_map.get(cells, layer)
        hex_map.set(cells, **{layer: old | bits if drawn else old & ~bits})


def cut_links(hex_map: HexMap, cells: Cells, layer: str) -> None:
    """Clear the links that lead to (N, 2) cells from outside, unless these cells name them too."""
    unnamed = Links.out_of(cells, ~hex_map.get(cells, layer) & 63)
    wrapped = hex_map.layout.wrapped
    unnamed[~among(wrapped(unnamed.ends), wrapped(cells))].reversed().store(
        hex_map, layer, drawn=False
    )
