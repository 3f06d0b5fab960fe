"""printing a 128x80 world, against building its .glb"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from hex_terrain_addon import WorldSettings, build, generate_world, shapes

from .measure import Report, medians, quiet


def run(report: Report) -> None:
    world = generate_world(shapes.rectangle(128, 80), WorldSettings(realms=6))
    with TemporaryDirectory() as folder, quiet():
        builds = (partial(build, world, Path(folder, f"world.{s}")) for s in ("glb", "svg", "pdf"))
        glb, svg, pdf = medians(*builds, rounds=1)
    report.ratio("svg / glb", svg, glb, at_most=1)
    report.ratio("pdf / glb", pdf, glb, at_most=1)
