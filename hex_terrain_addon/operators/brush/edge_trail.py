"""The corners that the pointer has passed, while it draws a river along edges."""

from math import dist

import numpy as np

from ...editing.edge_rivers import Corners, edges_between, ends_of, nearest_corners, nearest_edge
from ...model.grid.layout import Layout

# The pointer takes a corner only this near, in cell sizes, or a drag through the middle of a cell
# would run all round it.
_REACH = 0.55


class EdgeTrail:
    """Going back over the trail takes it up again. A click alone gives the nearest edge."""

    def __init__(self, layout: Layout, is_straight: bool) -> None:
        self._layout, self._is_straight = layout, is_straight
        self._passed: list[list[int]] = []
        self.corners: Corners = np.zeros((0, 2), np.int64)

    def follow(self, point: tuple[float, ...], is_last: bool) -> bool:
        """Whether the pointer, now at this point of map space, has changed ``corners``."""
        axial, passed = self._layout.to_axial(point[:2]), self._passed
        corner = nearest_corners(axial)
        if not passed:
            passed.append(corner.tolist())
        elif (
            is_last
            or dist(point[:2], self._layout.to_world(corner / 3)) < _REACH * self._layout.size
        ):
            self._go_to(corner)
        old = self.corners
        self.corners = (
            nearest_edge(axial)
            if is_last and len(old) < 2 and len(passed) < 2
            else np.array(passed)
        )
        return not np.array_equal(old, self.corners)

    def _go_to(self, corner: Corners) -> None:
        passed = self._passed
        if self._is_straight:
            del passed[1:]
        for reached in ends_of(edges_between(np.array(passed[-1:]), corner[None]))[1].tolist():
            if passed[-2:-1] == [reached]:
                passed.pop()
            else:
                passed.append(reached)
