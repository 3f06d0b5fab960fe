"""per-chunk builds of 256x256, as whole commands: jobs, an edit, and memory"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from hex_terrain_addon import files
from hex_terrain_addon.model.hexmap import HexMap

from .maps import with_every_layer
from .measure import Report

# Runs the command, and prints its own peak memory where the system tells it.
_COMMAND = """
import os, re, sys
from hex_terrain_addon.cli.main import main
status = main(sys.argv[1:])
report = open("/proc/self/status").read() if sys.platform == "linux" else "VmHWM: 0"
print(re.search(r"VmHWM:\\s*(\\d+)", report)[1], flush=True)
os._exit(status)
"""


def run(report: Report) -> None:
    hex_map = with_every_layer(256)
    with TemporaryDirectory() as scratch:
        first, second, small = (Path(scratch, name) for name in ("first", "second", "small"))
        one, peak = _build(hex_map, first, jobs=1)
        two, _ = _build(hex_map, second, jobs=2)
        if any(path.read_bytes() != (second / path.name).read_bytes() for path in first.iterdir()):
            report.missed.append("the same bytes with any jobs")
        unchanged, _ = _build(hex_map, first, jobs=1)
        hex_map.set(hex_map.layout.from_offset((128, 128)), elevation=9)  # where four chunks meet
        edited, _ = _build(hex_map, first, jobs=1)
        _, small_peak = _build(with_every_layer(64), small, jobs=1)
    report.ratio(f"one job / two jobs, on {os.cpu_count()} cores", one, two, at_least=1.6)
    report.ratio("after one edited cell / the first build", edited, one, at_most=0.1)
    report.ratio("with no change / the first build", unchanged, one)
    if peak:
        report.ratio("peak memory, 256x256 / 64x64", peak, small_peak, unit=_megabytes)


def _build(hex_map: HexMap, folder: Path, jobs: int) -> tuple[float, int]:
    """Seconds, and kilobytes."""
    source, output = folder.with_suffix(".json"), folder.with_suffix(".glb")
    files.save(hex_map, source)
    words = ["build", str(source), "-o", str(output), "--per-chunk", "--jobs", str(jobs)]
    start = perf_counter()
    result = subprocess.run(
        [sys.executable, "-c", _COMMAND, *words], capture_output=True, text=True
    )
    if result.returncode:
        raise RuntimeError(result.stderr)
    return perf_counter() - start, int(result.stdout.split()[-1])


def _megabytes(kilobytes: float) -> str:
    return f"{kilobytes / 1024:,.0f} MB"
