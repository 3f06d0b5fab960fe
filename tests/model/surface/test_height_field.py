"""A surface with no flat tops needs only its heights: the rest follows from them."""

import numpy as np
import pytest

from hex_terrain_addon.editing.picking import Picker
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surface import SURFACES, surface_of, top_heights
from hex_terrain_addon.model.surface.height_field import HeightField
from hex_terrain_addon.model.surface.riding import grounded


class Waves(HeightField):
    headroom = 2.0

    def ground_heights(self, points):
        x, y = np.moveaxis(np.asarray(points), -1, 0)
        return (1 + np.sin(x) * np.cos(0.7 * y)).astype(np.float32)


@pytest.fixture(params=["pointy", "flat"])
def wavy(request, monkeypatch):
    monkeypatch.setitem(SURFACES, "landscape", Waves)
    return HexMap(shapes.hexagon(8), Settings(surface="landscape", orientation=request.param))


def test_rays_stop_where_they_first_meet_the_field(wavy):
    random, picker, field = np.random.default_rng(1), Picker(wavy), surface_of(wavy)
    for _ in range(60):
        direction = np.array([*random.uniform(-1, 1, 2), -random.uniform(0.4, 1.5)])
        origin = np.array([*random.uniform(-3, 3, 2), 1]) - 3 * direction
        hit = picker.pick(origin, direction)
        assert hit.point[2] == pytest.approx(field.ground_heights(hit.point[:2]), abs=0.02)
        assert hit.cell == tuple(wavy.layout.to_cell(hit.point[:2]))
        way = np.linspace(origin, hit.point, 50)
        assert (way[:, 2] > field.ground_heights(way[:, :2]) - 0.02).all()


def test_outlines_and_entities_lie_on_the_field(wavy):
    field, cells = surface_of(wavy), wavy.cells()
    relief = field.relief(cells)
    for points in (relief.centres, relief.tops, relief.outlines):
        assert points[..., 2] == pytest.approx(field.ground_heights(points[..., :2]))
    assert relief.outlines[:, 1, 0, :2] == pytest.approx(wavy.layout.corners(cells)[:, 0])
    assert top_heights(wavy, cells) == pytest.approx(relief.centres[:, 2])
    assert grounded(wavy, (0.5, 0, 9)) == pytest.approx((0.5, 0, 1 + np.sin(0.5)), abs=1e-4)
