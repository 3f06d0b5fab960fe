"""The map from straight above, with nothing round it: a game's minimap."""

from math import radians
from typing import Any

import bpy
from mathutils import Euler
from numpy.typing import NDArray

from ..options import BuildOptions
from . import studio
from .daylight import TIMES
from .pixel_grid import PixelGrid

_SUN_TURN = radians(-35)  # so that light comes from the north-west, as on maps


def set_up(
    scene: Any, grid: PixelGrid, points: NDArray, origin: NDArray, options: BuildOptions
) -> None:
    """Frame exactly ``grid``. The map's (N, 3) ``points`` have been moved by minus ``origin``."""
    width, height = grid.width * grid.pixel_size, grid.height * grid.pixel_size
    low, high = points[:, 2].min(), points[:, 2].max()
    clearance = 0.05 * max(width, height)
    camera = bpy.data.cameras.new("Camera")
    camera.type, camera.sensor_fit, camera.ortho_scale = "ORTHO", "HORIZONTAL", width
    camera.clip_start, camera.clip_end = clearance / 100, high - low + 2 * clearance
    location = (grid.left + width / 2, grid.top - height / 2, high + clearance) - origin
    scene.camera = studio.add_object(scene, camera, location, Euler())
    render = scene.render
    render.resolution_x, render.resolution_y = grid.width, grid.height
    render.resolution_percentage, render.film_transparent = 100, True
    scene.view_settings.view_transform = "Standard"
    if options.time == "auto":
        studio.add_plain_light(scene, location, _SUN_TURN)
    else:
        studio.add_daylight(scene, TIMES[options.time], location, 0)
    studio.use_cycles(scene, options.samples)
