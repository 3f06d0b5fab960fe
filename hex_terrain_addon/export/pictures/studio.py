"""The camera, sun, sky and backdrop that show a map off, in a picture or a built .blend.

Sun and sky add up to white light of strength one on level ground, and no tone curve follows, so
an open cell top comes out in its palette colour.
"""

from collections.abc import Iterable
from math import cos, pi, radians
from typing import Any

import bpy
import numpy as np
from mathutils import Euler, Matrix
from numpy.typing import NDArray

from ...meshing.core.instances import SCALE
from ...meshing.core.parts import linear
from ...model.grid.layout import AXIAL_CORNERS
from ...model.hexmap import HexMap
from ...scene.looks.node_graph import only_shader
from ...scene.props.instancing import has_instances
from ..options import BuildOptions
from ..temporary_scene import viewports
from .daylight import TIMES, Daylight, new_sky, new_sun, sun_rotation
from .framing import Framing, camera_turn, frame

BACKDROP_COLOR = "#dde4ea"
_SKY = np.array([0.37, 0.43, 0.54])  # the sun gives the rest, so it is warm and shadows are cool
_SUN_TILT = radians(54)
_SUN_TURN = radians(-100)  # from the camera: light from the left shows relief best
_SUN_SOFTNESS = radians(9)
_HOVER = 0.003  # over the backdrop, in camera distances, so that a thin map has a shadow too
_PROP_HEIGHT = 0.5  # of a usual model, at scale 1
_VIEWPORT_NEARNESS = 0.5  # a viewport's lens is much wider than the camera's


def points_of(objects: Iterable[Any], hex_map: HexMap) -> NDArray[np.float64]:
    """(N, 3): the vertices of a map's chunks or nodes, and its tiles' corners, in map space."""
    found, corners = [], np.pad(hex_map.layout.to_world(AXIAL_CORNERS), ((0, 0), (0, 1)))
    for item in objects:
        positions = np.empty((len(item.data.vertices), 3), np.float32)
        if len(positions):
            item.data.attributes["position"].data.foreach_get("vector", positions.ravel())
            found.append(points := positions + np.array(item.location))
            if has_instances(item.data):
                found.append(_heads(item.data, points))
                if hex_map.kit.enabled:  # a tile is a point in the middle of its cell
                    middles = hex_map.layout.to_world(hex_map.layout.to_cell(points[:, :2]))
                    tiles = np.column_stack([middles, points[:, 2]])
                    found.append((tiles[:, None] + corners).reshape(-1, 3))
    return np.concatenate(found)


def _heads(mesh: Any, points: NDArray) -> NDArray[np.float64]:
    """Roughly the tops of the props, so that a picture does not cut them off."""
    scales = np.empty((len(points), 3), np.float32)
    mesh.attributes[SCALE].data.foreach_get("vector", scales.ravel())
    standing = scales[:, 2] > 0
    headroom = np.minimum(_PROP_HEIGHT * scales[standing], 0.1 * np.ptp(points, axis=0).max())
    return points[standing] + headroom * (0, 0, 1)


def set_up(scene: Any, subject: NDArray, floor: float, options: BuildOptions) -> Framing:
    """Light ``scene`` and frame the (N, 3) ``subject``, over a backdrop at height ``floor``."""
    rotation = Euler((radians(options.tilt), 0, camera_turn(subject, options)))
    framing = frame(subject, np.array(rotation.to_matrix()))
    add_camera(scene, framing, rotation, options.width)
    color = BACKDROP_COLOR
    if options.time == "auto":
        add_plain_light(scene, framing.location, rotation.z)
    else:
        add_daylight(scene, TIMES[options.time], framing.location, rotation.z)
        color = TIMES[options.time].backdrop
    floor -= _HOVER * framing.distance
    add_backdrop(scene, (*subject[0, :2], floor), 50 * framing.distance, color)
    use_cycles(scene, options.samples, has_noisy_guides=options.time != "auto")
    return framing


def add_camera(scene: Any, framing: Framing, rotation: Euler, width: int) -> Any:
    """Make it the scene's camera, for a picture ``width`` pixels wide with no tone curve."""
    scene.camera = add_object(scene, _camera(framing), framing.location, rotation)
    scene.render.resolution_x = width
    scene.render.resolution_y = round(width * framing.shape)
    scene.render.resolution_percentage = 100
    scene.view_settings.view_transform = "Standard"
    return scene.camera


def add_plain_light(scene: Any, location: NDArray, camera_turn: float) -> None:
    """A sun and a sky under which level ground has the palette's own colours."""
    add_object(scene, _sun(), location, Euler((_SUN_TILT, 0, camera_turn + _SUN_TURN)))
    scene.world = _sky()


def add_daylight(
    scene: Any, light: Daylight, location: NDArray, camera_turn: float, dip: float = 0
) -> None:
    add_object(scene, new_sun(light), location, sun_rotation(light, camera_turn))
    scene.world = new_sky(light, camera_turn, dip)


def add_backdrop(scene: Any, location: Any, reach: float, color: str) -> None:
    backdrop = add_object(scene, _backdrop(reach, color), location, Euler())
    backdrop.hide_select = backdrop.hide_viewport = True  # it is for renders, not for editing


def aim_viewports(framing: Framing) -> None:
    """Make every 3D viewport look at the subject as the camera does, but free to orbit."""
    for space in viewports():
        view = space.region_3d
        view.view_rotation = Matrix(framing.rotation.tolist()).to_quaternion()
        view.view_location = framing.location - framing.rotation[:, 2] * framing.distance
        view.view_distance = _VIEWPORT_NEARNESS * framing.distance
        space.clip_start, space.clip_end = framing.distance / 5000, framing.distance * 20
        overlay = space.overlay  # the floor's lines would show through ground at height zero
        overlay.show_floor = overlay.show_axis_x = overlay.show_axis_y = False


def add_object(scene: Any, data: Any, location: Any, rotation: Euler) -> Any:
    item = bpy.data.objects.new(data.name, data)
    item.location, item.rotation_euler = location, rotation
    scene.collection.objects.link(item)
    return item


def _camera(framing: Framing) -> bpy.types.Camera:
    camera = bpy.data.cameras.new("Camera")
    camera.sensor_fit = "HORIZONTAL"
    camera.lens = camera.sensor_width * framing.zoom
    camera.shift_x, camera.shift_y = framing.shift
    camera.clip_start, camera.clip_end = framing.distance / 100, framing.distance * 100
    return camera


def _sun() -> bpy.types.Light:
    sun: Any = bpy.data.lights.new("Sun", "SUN")
    light = 1 - _SKY
    sun.color = light / light.max()
    sun.energy = pi * light.max() / cos(_SUN_TILT)
    sun.angle = _SUN_SOFTNESS
    return sun


def _sky() -> bpy.types.World:
    world = bpy.data.worlds.new("Sky")
    only_shader(world, "ShaderNodeBackground").inputs["Color"].default_value = (*_SKY, 1)
    return world


def _backdrop(reach: float, color: str) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new("Backdrop")
    corners = reach * np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
    mesh.from_pydata(corners.tolist(), [], [range(4)])
    paper = bpy.data.materials.new("Backdrop")
    only_shader(paper, "ShaderNodeBsdfDiffuse").inputs["Color"].default_value = linear(color)
    mesh.materials.append(paper)
    return mesh


def use_cycles(scene: Any, samples: int, has_noisy_guides: bool = True) -> None:
    """Blur, and the sky in the water, put noise in the images that guide the denoiser."""
    import _cycles  # type: ignore[import-not-found]

    scene.render.engine = "CYCLES"
    cycles = scene.cycles
    cycles.use_denoising = cycles.use_preview_denoising = _cycles.with_openimagedenoise
    cycles.samples = samples * (
        1 if cycles.use_denoising else 6
    )  # some Linux builds have no denoiser
    cycles.samples *= 2 if scene.camera.data.dof.use_dof else 1
    cycles.denoising_prefilter = "ACCURATE" if has_noisy_guides else "NONE"
    cycles.denoising_quality = "BALANCED"
    cycles.use_adaptive_sampling = False
    scene.world.cycles.sampling_method = "NONE"  # the light is even, and a map of it takes seconds
    cycles.use_light_tree = False
    cycles.diffuse_bounces = cycles.glossy_bounces = 1
    cycles.caustics_reflective = cycles.caustics_refractive = False
    cycles.filter_width = 1.2
