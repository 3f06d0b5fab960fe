"""The baseline: bare ground, meshed cell by cell in plain Python, as a first version would be.

It gives the mesher's own ground, with its noise, colours, UVs and attributes, which a test checks.
It works out each cell's rim once and shares vertices, so it is plain but not wasteful.
"""

from functools import cache
from itertools import pairwise
from math import floor, sqrt
from zlib import crc32

from hex_terrain_addon.meshing.core.parts import linear
from hex_terrain_addon.model.colors import to_linear
from hex_terrain_addon.model.hexmap import HexMap

Cell = tuple[int, int]
Vertex = tuple[tuple[float, ...], tuple[float, ...], Cell]  # position, colour, the cell it lies in

DIRECTIONS = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
CLIFF_ROWS = [(0.28, 0.05), (0.86, 0.95)]


def to_world(q: float, r: float, size: float) -> tuple[float, float]:
    return sqrt(3) * (q + r / 2) * size, -1.5 * r * size


def random_three(x: int, y: int, salt: int) -> list[float]:
    bits = (x ^ salt) * 0x9E3779B1 & 0xFFFFFFFF
    bits = (bits ^ bits >> 15) + y
    for mixer in (0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D):
        bits = bits * mixer & 0xFFFFFFFF
        bits ^= bits >> 15
    return [(bits >> shift & 255) * 2 / 255 - 1 for shift in (0, 8, 16)]


def lerp(a: tuple | list, b: tuple | list, t: float) -> tuple[float, ...]:
    return tuple(start + (end - start) * t for start, end in zip(a, b, strict=True))


class PlainMesher:
    """For pointy-top maps with a cell size of 1 and only elevation and terrain."""

    def __init__(self, hex_map: HexMap) -> None:
        self.settings, cells = hex_map.settings, hex_map.cells()
        keys, terrain = list(map(tuple, cells.tolist())), hex_map.get(cells, "terrain")
        colors = to_linear(hex_map.palette.colors_by_id[terrain]).tolist()
        self.elevation = dict(zip(keys, hex_map.get(cells, "elevation").tolist(), strict=True))
        self.terrain = dict(zip(keys, terrain.tolist(), strict=True))
        self.soil = dict(zip(keys, map(tuple, colors), strict=True))
        self.rock = linear(self.settings.cliff_color).tolist()
        self.salts = [crc32(f"{self.settings.seed} {p}".encode()) for p in ("ground", "outline")]
        self.top = cache(self._top)
        self.numbers: dict[tuple[float, ...], int] = {}
        self.positions: list[tuple[float, ...]] = []
        self.point_data: list[tuple] = []
        self.triangles: list[tuple[int, int, int]] = []

        for cell in keys:
            self._add_top(cell)
            beside = [(cell[0] + q, cell[1] + r) for q, r in DIRECTIONS[:3]]
            for edge, other in enumerate(beside):
                if other in self.elevation:
                    self._add_bridge(cell, other, edge)
                    if edge < 2 and beside[edge + 1] in self.elevation:
                        self._add_corner(cell, other, beside[edge + 1], edge)

    def _wave(self, node: Cell) -> tuple[float, ...]:
        x, y = to_world(*node, 1 / (3 * self.settings.noise_scale))
        i, j = floor(x), floor(y)
        u, v = (t * t * (3 - 2 * t) for t in (x - i, y - j))
        near, far = (
            lerp(random_three(i, row, self.salts[0]), random_three(i + 1, row, self.salts[0]), u)
            for row in (j, j + 1)
        )
        return lerp(near, far, v)

    def _top(self, cell: Cell) -> tuple[Vertex, list[Vertex]]:
        """The centre, and the rim from the start of edge 0 round to it again."""
        settings, q, r = self.settings, 6 * cell[0], 6 * cell[1]
        noise, wave = settings.noise, self._wave((q, r))
        x, y = to_world(*cell, 1)
        centre = x + wave[0] * 1.25 * noise, y + wave[1] * 1.25 * noise
        room = 0.8 * settings.step * min(settings.water_drop, 1 - settings.water_drop)
        lift = (wave[2] * 1.9 + random_three(q, r, self.salts[1])[2]) * settings.height_noise
        z = self.elevation[cell] * settings.step + max(-room, min(room, lift))

        corners = []
        for (aq, ar), (bq, br) in pairwise([DIRECTIONS[5], *DIRECTIONS]):
            node = q + 2 * (aq + bq), r + 2 * (ar + br)
            wave, jitter = self._wave(node), random_three(*node, self.salts[1])
            regular = to_world(*node, 1 / 6)
            corners.append(
                [regular[k] + (wave[k] * 1.25 + jitter[k] * 0.6) * noise for k in (0, 1)]
            )
        rim = []
        for edge, (dq, dr) in enumerate(DIRECTIONS):
            bow, wiggle, _ = random_three(q + 3 * dq, r + 3 * dr, self.salts[1])
            normal = to_world(dq, dr, 3**-0.5)
            for segment in range(settings.segments):
                t = segment / settings.segments
                out = bow * (0.35 if edge < 3 else -0.35) + wiggle * 0.52 * (2 * t - 1)
                out *= 4 * t * (1 - t) * noise
                x, y = lerp(corners[edge], corners[(edge + 1) % 6], t)
                x, y = lerp(centre, (x + out * normal[0], y + out * normal[1]), settings.solid)
                rim.append(((x, y, z), self.soil[cell], cell))
        return ((*centre, z), self.soil[cell], cell), [*rim, rim[0]]

    def _number(self, vertex: Vertex) -> int:
        position, color, cell = vertex
        if position not in self.numbers:
            self.numbers[position] = len(self.positions)
            self.positions.append(position)
            uv = position[:2]
            self.point_data.append((color, uv, cell, self.elevation[cell], self.terrain[cell]))
        return self.numbers[position]

    def _rows(self, steps: int) -> list[tuple[float, float]]:
        """How far across and how far up each row between two tops is."""
        if steps >= self.settings.cliff_steps:
            return CLIFF_ROWS
        terraces = self.settings.terraces if steps else 0
        count = 2 * terraces + 1
        rises = [(k + 1) // 2 / (terraces + 1) for k in range(1, count)]
        return [(k / count, 0.56 if rise == 0.5 else rise) for k, rise in enumerate(rises, 1)]

    def _join(self, near: Vertex, far: Vertex) -> list[int]:
        steps = self.elevation[far[2]] - self.elevation[near[2]]
        if steps < 0:
            return self._join(far, near)[::-1]
        column = [near]
        for across, rise in self._rows(steps):
            x, y, _ = lerp(near[0], far[0], across)
            z = near[0][2] + (far[0][2] - near[0][2]) * rise
            if steps >= self.settings.cliff_steps:
                color = lerp(far[1], self.rock, self.settings.cliff_tint)
            else:
                color = lerp(near[1], far[1], rise)
            column.append(((x, y, z), color, near[2] if across < 0.5 else far[2]))
        return [self._number(vertex) for vertex in (*column, far)]

    def _add_top(self, cell: Cell) -> None:
        centre, rim = self.top(cell)
        middle = self._number(centre)
        self.triangles += [(middle, a, b) for a, b in pairwise(map(self._number, rim))]

    def _add_bridge(self, cell: Cell, other: Cell, edge: int) -> None:
        count, near, far = self.settings.segments, self.top(cell)[1], self.top(other)[1]
        columns = [
            self._join(near[edge * count + k], far[(edge + 4) * count - k])
            for k in range(count + 1)
        ]
        for right, left in pairwise(columns):
            for row in range(len(right) - 1):
                self.triangles.append((right[row], right[row + 1], left[row + 1]))
                self.triangles.append((right[row], left[row + 1], left[row]))

    def _add_corner(self, cell: Cell, second: Cell, third: Cell, edge: int) -> None:
        """Zips the side from the lowest top to the highest with the way round by the other."""
        count = self.settings.segments
        tops = [
            self.top(owner)[1][(edge + turn) % 6 * count]
            for owner, turn in ((cell, 1), (second, 3), (third, 5))
        ]
        order = sorted(range(3), key=lambda k: self.elevation[tops[k][2]])
        low, middle, high = (tops[k] for k in order)
        direct = self._join(low, high)[1:-1] or [self._number(low)]
        detour = self._join(low, middle)[1:] + self._join(middle, high)[1:-1]
        left, right, first = direct.pop(0), detour.pop(0), self._number(low)
        faces = [] if left == first else [(first, right, left)]
        while direct or detour:
            if direct and (
                not detour or self.positions[direct[0]][2] < self.positions[detour[0]][2]
            ):
                faces.append((left, right, left := direct.pop(0)))
            else:
                faces.append((left, right, right := detour.pop(0)))
        faces.append((left, right, self._number(high)))
        counter_clockwise = (order[1] - order[0]) % 3 == 1
        self.triangles += faces if counter_clockwise else [face[::-1] for face in faces]
