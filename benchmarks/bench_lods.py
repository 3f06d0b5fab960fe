"""a build of 32x32 cells with two levels of detail, against Blender's exporter alone"""

from .bench_export import against_exporter
from .maps import hilly
from .measure import Report


def run(report: Report) -> None:
    against_exporter(report, "bare ground, two LODs", hilly(32), ".glb", 2, lods=2)
