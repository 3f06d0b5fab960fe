import numpy as np
import pytest

from hex_terrain_addon import Settings, WorldSettings, generate_world, shapes
from hex_terrain_addon.generate.canvas import Canvas
from hex_terrain_addon.model.grid.layout import ORIENTATIONS
from tests.generate.soundness import assert_sound, land_share
from tests.wrapping import globe


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_a_wrapping_world_is_sound_and_has_land_on_its_seam(orientation):
    cells, settings = shapes.rectangle(40, 24, orientation), Settings(orientation=orientation)
    world = generate_world(cells, WorldSettings(seed=3), settings.replace(wrap_columns=40))
    assert_sound(world)
    assert abs(land_share(world) - 50) <= 3
    dry = (world.get(cells, "water") <= world.get(cells, "elevation")).reshape(24, 40)
    assert (dry[:, 0] & dry[:, -1]).sum() >= 4


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_a_wrapping_world_s_fields_repeat_after_a_lap(orientation):
    canvas = Canvas(globe(38, 9, Settings(orientation=orientation)), WorldSettings(), None)
    here = canvas.waves("test", 11, 4)
    again = canvas.waves("test", 11, 4, bend=np.array([canvas.layout.lap_length, 0]))
    np.testing.assert_allclose(here, again, atol=1e-4)
    assert here.std() > 0.3
