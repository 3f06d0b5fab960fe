"""The sun and the sky at a few times of day."""

from dataclasses import dataclass
from math import pi, radians, sin
from typing import Any

import bpy
from mathutils import Euler

from ...scene.looks.node_graph import Graph, only_shader, rgba

Rgb = tuple[float, float, float]


@dataclass(frozen=True)
class Daylight:
    """``sunlight`` and ``skylight`` are what level ground receives; white light is 1 in all."""

    height: float  # of the sun, in degrees
    turn: float  # of the sun, in degrees counter-clockwise from behind the camera
    sunlight: Rgb
    skylight: Rgb
    horizon: str
    zenith: str
    clouds: str
    backdrop: str


TIMES = {
    "morning": Daylight(
        24, 78, (0.72, 0.58, 0.4), (0.33, 0.41, 0.54), "#fbeedd", "#79b0e6", "#fff8f0", "#e9e2dc"
    ),
    "noon": Daylight(
        42, -80, (0.78, 0.7, 0.54), (0.28, 0.35, 0.48), "#d9eefa", "#4b95e3", "#ffffff", "#dde4ea"
    ),
    "evening": Daylight(
        15, -98, (0.84, 0.47, 0.18), (0.25, 0.28, 0.43), "#ffc98f", "#6680bd", "#ffd9c0", "#e6d3c6"
    ),
    "night": Daylight(
        30, 95, (0.11, 0.19, 0.44), (0.04, 0.07, 0.2), "#34507f", "#0a1330", "#44567f", "#8c96b0"
    ),
}  # fmt: skip
_SUN_SOFTNESS = radians(5)


def new_sun(light: Daylight) -> bpy.types.Light:
    sun: Any = bpy.data.lights.new("Sun", "SUN")
    strongest = max(light.sunlight)
    sun.color = [channel / strongest for channel in light.sunlight]
    sun.energy = pi * strongest / sin(radians(light.height))
    sun.angle = _SUN_SOFTNESS
    return sun


def sun_rotation(light: Daylight, camera_turn: float) -> Euler:
    return Euler((radians(90 - light.height), 0, camera_turn + radians(light.turn)))


def new_sky(light: Daylight, camera_turn: float, dip: float) -> bpy.types.World:
    """A low band of haze and clouds for the camera to see, under a dome that lights the ground.

    Ahead of the camera, the horizon lies ``dip`` radians below level.
    """
    world = bpy.data.worlds.new("Sky")
    background = only_shader(world, "ShaderNodeBackground")
    graph = Graph(background.id_data)
    up = Euler((-dip, 0, camera_turn)).to_matrix().col[2]
    direction = graph.add("TexCoord")["Generated"]
    height = graph.add("VectorMath", direction, tuple(up), operation="DOT_PRODUCT")["Value"]
    rise = graph.math("POWER", graph.ramp(height, 0, 0.17), 0.8)
    color = graph.mix("MIX", rise, rgba(light.horizon), rgba(light.zenith))
    billows = graph.noise(graph.vector("MULTIPLY", direction, (5, 5, 34)), detail=4)
    cover = graph.math("MULTIPLY", graph.smooth(billows, 0.52, 0.68), graph.ramp(height, 0, 0.04))
    color = graph.mix("MIX", cover, color, rgba(light.clouds))
    color = graph.mix("MIX", graph.smooth(height, 0.13, 0.3), color, (*light.skylight, 1))
    graph.link(color, background.inputs["Color"])
    graph.arrange(background)
    return world
