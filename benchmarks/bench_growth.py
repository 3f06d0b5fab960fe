"""ten times the cells, in the Landscape with every layer: time and memory"""

from .bench_scaling import growth_of_a_fresh_process
from .maps import Staged, landscape_with_every_layer
from .measure import Report, megabytes, take_turns, typical_pair

SIDES = (114, 36)


def run(report: Report) -> None:
    rebuilds = [Staged(landscape_with_every_layer(side)).live.rebuild for side in SIDES]
    report.ratio("rebuild: time", *typical_pair(take_turns(*rebuilds, rounds=3).T), 11)
    if all(memory := [growth_of_a_fresh_process("landscape", side) for side in SIDES]):
        report.ratio("rebuild: memory", *memory, 11, unit=megabytes)
