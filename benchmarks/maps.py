"""The maps that are measured. They are alike everywhere, so that sizes can be compared."""

import bpy
import numpy as np

from hex_terrain_addon.model.cells.layers import NO_WATER
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.noise import jitter, smooth_noise
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import styled
from hex_terrain_addon.scene.live import LiveMap, create_map


def hilly(side: int, **settings: object) -> HexMap:
    """Bare ground with flats, terraces and cliffs: about 100 triangles a cell."""
    hex_map = HexMap(shapes.rectangle(side, side), Settings.from_dict(settings))
    cells = hex_map.cells()
    points = hex_map.layout.to_world(cells)
    hills = smooth_noise(points / 7, 1, "hills")[:, 0] * 4 + jitter(cells, 1, "bumps")[:, 0] * 0.7
    elevation = np.rint(hills).astype(int)
    hex_map.set(cells, elevation=elevation, terrain=(elevation + 5) // 2 % len(hex_map.palette))
    return hex_map


def with_every_layer(side: int, **settings: object) -> HexMap:
    """The same hills with seas, a river in every sixth cell, roads, walls and props."""
    hex_map = hilly(side, **settings)
    cells = hex_map.cells()
    patches = smooth_noise(hex_map.layout.to_world(cells) / 6, 2, "patches")
    downhill = hex_map.get(hexes.neighbours(cells), "elevation").argmin(axis=1)
    hex_map.set(
        cells,
        water=np.where(hex_map.get(cells, "elevation") < -1, -1, NO_WATER),
        river=np.where(jitter(cells, 2, "springs")[:, 0] > 0.8, 1 << downhill, 0),
        road=(cells[:, 1] % 9 == 0) * 0b001001 | (cells[:, 0] % 11 == 0) * 0b100100,
        wall=patches[:, 0] > 0.55,
        buildings=(patches[:, 0] > 0.55) * 70,
        farms=((patches[:, 0] > 0.35) & (patches[:, 0] <= 0.55)) * 70,
        plants=(patches[:, 1] > 0.1) * 70,
    )
    return hex_map


def landscape_with_every_layer(side: int) -> HexMap:
    """The Landscape of those cells, with its own layers too."""
    hex_map = with_every_layer(side)
    hex_map.settings = styled(hex_map.settings, "landscape")
    cells = hex_map.cells()
    ranges = smooth_noise(hex_map.layout.to_world(cells) / 5, 3, "ranges")[:, 0]
    kind, fine, edge, sight = jitter(cells, 3, "landscape").T
    hex_map.set(
        cells,
        landform=(ranges > 0.3) * (3 + 2.49 * kind).round().astype(int),
        fine_height=(0.4 * fine).round(2),
        edge_river=(edge > 0.8) * 0b000011,
        landmark=(sight > 0.98) * 1,
    )
    return hex_map


def at_random(side: int, has_features: bool) -> HexMap:
    """Each cell has values of its own, so that every chunk has cases that no other has."""
    hex_map, random = HexMap(shapes.rectangle(side, side)), np.random.default_rng(0)
    cells, count = hex_map.cells(), side * side
    hex_map.set(cells, elevation=random.integers(0, 4, count), terrain=random.integers(0, 4, count))
    if has_features:
        hex_map.set(
            cells,
            water=np.where(random.random(count) < 0.15, 2, NO_WATER),
            river=(random.random(count) < 0.3) << random.integers(0, 6, count),
            road=random.integers(0, 64, count) * (random.random(count) < 0.4),
            wall=random.random(count) < 0.2,
            plants=(random.random(count) < 0.3) * 70,
        )
    return hex_map


class Staged:
    """A live map, alone in a scene. It has all its chunks, unless it ``streams``."""

    def __init__(self, hex_map: HexMap, streams: bool = False) -> None:
        self.scene = bpy.data.scenes.new("Benchmark")
        with self.current():
            self.live: LiveMap = create_map(bpy.context, hex_map)
            if self.live.stream and not streams:
                self.live.root.hex_terrain_streaming.mode = "OFF"
        self.update()

    def current(self) -> "bpy.types.ContextTempOverride":
        return bpy.context.temp_override(scene=self.scene, view_layer=self.scene.view_layers[0])

    def update(self) -> None:
        self.scene.view_layers[0].update()
