"""a build of 64x64 cells, against Blender's exporter alone on the same meshes"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import bpy

from hex_terrain_addon.export.build import build
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.export.temporary_scene import run_operator
from hex_terrain_addon.export.writers import fbx, gltf
from hex_terrain_addon.model.hexmap import HexMap

from .maps import hilly, with_every_layer
from .measure import Report, clock, quiet, typical_pair

SIDE = 64
ROUNDS = 3


def run(report: Report) -> None:
    bare, full = hilly(SIDE), with_every_layer(SIDE // 2)
    extras = {"collider": True, "navmesh": True}
    against_exporter(report, "bare ground", bare, ".glb", 1.5)
    against_exporter(report, "bare ground", bare, ".fbx", 1.5)
    against_exporter(
        report, "32x32, every layer, godot", full, ".glb", 1.5, preset="godot", **extras
    )
    against_exporter(
        report, "32x32, every layer, unity", full, ".fbx", 1.5, preset="unity", **extras
    )


def against_exporter(
    report: Report, what: str, hex_map: HexMap, suffix: str, at_most: float, **options: Any
) -> None:
    """The exporter is timed within each build, so both see the same meshes and the same load."""
    bpy.ops.wm.read_homefile(use_empty=True)
    builds, exports = [], []

    def timed(operator: Any, **properties: Any) -> None:
        start = clock()
        run_operator(operator, **properties)
        exports.append(clock() - start)

    writer = fbx if suffix == ".fbx" else gltf
    with TemporaryDirectory() as folder, patch.object(writer, "run_operator", timed), quiet():
        for _ in range(ROUNDS + 1):
            start = clock()
            build(hex_map, Path(folder, "map" + suffix), BuildOptions(**options))
            builds.append(clock() - start)
    times = typical_pair([*zip(builds, exports, strict=True)][1:])
    report.ratio(f"{what}, {suffix}: build / exporter", *times, at_most)
