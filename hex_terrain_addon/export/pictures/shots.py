"""Sets a scene up for one of the views that fill the frame."""

from dataclasses import replace
from math import atan, atan2, pi, tan
from typing import Any

import bpy
import numpy as np
from mathutils import Euler, Matrix
from numpy.typing import NDArray

from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...scene.live import LiveMap
from ...scene.looks.resolving import LookSources
from ..options import BuildOptions
from . import studio
from .daylight import TIMES
from .framing import Framing
from .open_sea import RINGS, new_sea, sea_height
from .views import HORIZON, VIEWS, frame_view

_REACH = 12  # of the sea or the backdrop, in camera distances
_USUAL_TIME = "noon"
_MADE_FOR_SHOT = "hex_terrain_shot"  # on the objects and the world that the next shot replaces


def set_up_around(scene: Any, live: LiveMap, options: BuildOptions) -> Framing:
    """Set up the artist's scene, in place of the last shot. Their objects and world are kept."""
    hex_map = live.read()
    if not hex_map:
        raise HexTerrainError("there is nothing to frame: the map has no cells of its own")
    if scene.library:
        raise HexTerrainError("this scene is linked from another file, so it cannot take a camera")
    before, world = set(scene.objects), scene.world
    water = LookSources(hex_map).materials()["water"]
    framing = set_up(scene, hex_map, options, water, np.zeros(3))
    added = set(scene.objects) - before
    earlier = [item for item in before if _MADE_FOR_SHOT in item]
    earlier += [item.data for item in earlier if item.data.users == 1]
    if world and _MADE_FOR_SHOT in world and not world.users:
        earlier.append(world)
    elif world and not world.users:
        world.use_fake_user = True  # or saving would drop it
    bpy.data.batch_remove(earlier)
    placement = live.root.matrix_world
    for block in (*added, scene.world):
        block[_MADE_FOR_SHOT] = True
        block.name = "Hex " + block.name.partition(".")[0]
    for item in added:
        item.matrix_basis = placement @ item.matrix_basis
    camera, scale = scene.camera.data, placement.median_scale
    camera.clip_start *= scale
    camera.clip_end *= scale
    camera.dof.focus_distance *= scale
    camera.dof.aperture_fstop /= scale
    return framing


def set_up(
    scene: Any, hex_map: HexMap, options: BuildOptions, water: Any, origin: NDArray
) -> Framing:
    """Add camera, sun, sky, and a sea of the material ``water`` or a backdrop.

    The (3,) ``origin`` is the point of map space that lies at the scene's origin.
    """
    view, settings = VIEWS[options.view], hex_map.settings
    framing = frame_view(hex_map, options)
    target = framing.location - framing.rotation[:, 2] * framing.distance
    framing = replace(framing, location=framing.location - origin)
    rotation = Matrix(framing.rotation.tolist()).to_euler()
    camera = studio.add_camera(scene, framing, rotation, options.width).data
    if view.blur:
        camera.dof.use_dof, camera.dof.focus_distance = True, framing.distance
        aperture = 2 * view.blur * framing.distance / view.zoom
        camera.dof.aperture_fstop = camera.lens / 1000 / aperture
    light = TIMES[_USUAL_TIME if options.time == "auto" else options.time]

    target[2], cells = 0, hex_map.cells()
    places = hex_map.layout.to_world(cells) - target[:2]
    extent = float(np.hypot(*places.T).max()) + 2 * (RINGS + 1) * settings.cell_size
    reach, dip = _REACH * framing.distance + 2 * extent, 0.0
    camera.clip_end = 3 * reach
    if view.has_sea:
        # Behind a view of all the land, the sea ends where the picture wants its horizon.
        axes = np.array(Euler((0, 0, rotation.z)).to_matrix())[:2, :2].T
        eye = framing.location + origin - target
        behind, height = -float(eye[:2] @ axes[1]), eye[2] - sea_height(hex_map)
        dip = max(pi / 2 - rotation.x - atan(HORIZON * framing.shape / view.zoom), 0.02)
        last = (places @ axes[1]).max() + 1.5 * settings.cell_size
        ahead = reach if view.cells_across else max(height / tan(dip) - behind, last)
        dip = atan2(height, ahead + behind)
        far = np.array([(-reach, -reach), (reach, -reach), (reach, ahead), (-reach, ahead)]) @ axes
        sea = new_sea(hex_map, water, target, far)
        studio.add_object(scene, sea, target - origin, Euler()).hide_select = True
    else:
        lowest = min(int(hex_map.get(cells, "elevation").min()), 0) * settings.step_height
        target[2] = lowest - settings.skirt_depth * settings.cell_size
        studio.add_backdrop(scene, target - origin, reach, light.backdrop)
    studio.add_daylight(scene, light, framing.location, rotation.z, dip)
    return framing
