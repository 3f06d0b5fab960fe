"""selecting all of a million cells and working out what is drawn for them, against a dab"""

import bpy

from hex_terrain_addon.viewport import figures, selection

from .bench_brush import dabs
from .maps import Staged, hilly
from .measure import Report, take_turns, typical_pair


def run(report: Report) -> None:
    """The GPU's share, taking the outline's segments, needs a window and is left out."""
    staged = Staged(hilly(1000), streams=True)
    live = staged.live
    assert live.stream and {(0, 0), (2, 2)} <= live.stream.near.pool.held.keys()  # under the dabs

    def select_all() -> None:
        with staged.current():
            bpy.ops.hex_terrain.select_cells(action="ALL")
        chosen = selection.selected_set(live)
        assert figures.selection(live.read(), chosen, (1, 1, 1, 1), is_tinted=True)

    times = take_turns(select_all, dabs(staged), rounds=39)
    report.ratio("Select All and its outline / a dab of radius 3", *typical_pair(times.T), 3)
