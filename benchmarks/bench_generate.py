"""generating 256x256, against the floor of its meshes, and ten times the cells"""

from functools import partial

import bpy

from hex_terrain_addon.generate.world import WorldSettings, generate
from hex_terrain_addon.model.grid import shapes

from .floor import Floor
from .maps import Staged
from .measure import Report, medians


def run(report: Report) -> None:
    for preset in ("island", "highlands"):
        world = WorldSettings(preset=preset)
        usual, tenfold = (partial(generate, shapes.rectangle(n, n), world) for n in (256, 810))
        bpy.ops.wm.read_homefile(use_empty=True)
        root = Staged(usual()).live.root
        floor = Floor(child for child in root.children if child.type == "MESH")
        floor_time, usual_time, tenfold_time = medians(floor, usual, tenfold, rounds=3)
        report.ratio(f"{preset}: generate / floor", usual_time, floor_time)
        report.ratio(f"{preset}: 810x810 / 256x256", tenfold_time, usual_time, at_most=13)
