"""lean builds of a generated 64x40 world, against full ones and gltfpack; and its .blend"""

import shutil
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy

import hex_terrain_addon as hexes
from hex_terrain_addon.model.hexmap import HexMap

from .measure import Report, medians, quiet

# For the mobile preset: bytes, triangles and draw calls.
TARGETS = {"terraced": (3e6, 200_000, 150), "landscape": (5e6, 300_000, 150)}


def world(style: str, width: int = 64, height: int = 40) -> HexMap:
    cells, settings = hexes.shapes.rectangle(width, height), hexes.styled(hexes.Settings(), style)
    return hexes.generate_world(cells, hexes.WorldSettings(seed=7), settings)


def run(report: Report) -> None:
    with TemporaryDirectory() as folder:
        for style in TARGETS:
            builds(report, style, Path(folder))
        small, large = world("terraced", 40, 25), world("terraced", 125, 80)
        path = Path(folder, "map.glb")
        with quiet():
            times = medians(
                *(partial(hexes.build, m, path, lean=True) for m in (large, small)), rounds=1
            )
        report.ratio("lean build of ten times the cells", *times, at_most=11)
        blends(report, Path(folder, "map.blend"))


def builds(report: Report, style: str, folder: Path) -> None:
    hex_map = world(style)
    made: dict[str, Any] = {}

    def build(name: str, **options: Any) -> None:
        made[name] = hexes.build(hex_map, folder / f"{name}.glb", **options)

    with quiet():
        times = medians(partial(build, "lean", lean=True), partial(build, "full"), rounds=3)
        build("mobile", preset="mobile")
        build("compressed", compress=True)
    report.ratio(f"{style}: lean build / full", *times, at_most=1.5)
    for name in ("full", "lean"):
        line = "{size:,} B, {triangles:,} triangles, {draw_calls:,} draw calls".format(**made[name])
        report.figure(f"{style}: {name}", line)
    for key, target in zip(("size", "triangles", "draw_calls"), TARGETS[style], strict=True):
        report.ratio(f"{style}: mobile {key} / target", made["mobile"][key], target, 1, unit=_whole)
    if program := shutil.which("gltfpack"):
        packed = folder / "packed.glb"
        subprocess.run([program, "-cc", "-i", folder / "full.glb", "-o", packed], check=True)
        sizes = made["compressed"]["size"], packed.stat().st_size
        report.ratio(f"{style}: compressed / gltfpack -cc", *sizes, at_most=0.5, unit=_whole)
    else:
        report.figure(
            f"{style}: compressed (gltfpack is not installed)", _whole(made["compressed"]["size"])
        )


def blends(report: Report, path: Path) -> None:
    bpy.ops.wm.read_homefile(use_empty=True)
    root: Any = hexes.add_to_scene(world("terraced", 100, 100))

    def size(compress: bool) -> int:
        with quiet():
            bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=compress, copy=True)
        return path.stat().st_size

    whole = size(compress=False)
    report.ratio("100x100 .blend: compressed / not", size(compress=True), whole, unit=_whole)
    root.hex_terrain_saving.without_meshes = True
    report.ratio("100x100 .blend: without meshes / 3 MB", size(compress=False), 3e6, 1, unit=_whole)


def _whole(number: float) -> str:
    return f"{number:,.0f}"
