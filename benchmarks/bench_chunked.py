"""per-chunk builds of 256x256, as whole commands: jobs, an edit, and memory"""

# ``python -m benchmarks.bench_chunked`` builds a generated 1000x1000 world instead. That takes
# many minutes, and 6 GB of temporary files.

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from hex_terrain_addon import files
from hex_terrain_addon.model.hexmap import HexMap

from .maps import with_every_layer
from .measure import Report, megabytes

TURNS = 3
WORLD_SIZE = "1000x1000"
MOST_MEMORY = 2 * 10**9  # bytes, of each process

# Runs the command. It prints the peak memory of each worker as that is ended, and then its own.
_COMMAND = """
import os, subprocess, sys
from benchmarks.measure import peak_memory
from hex_terrain_addon.cli.main import main
def kill(worker, kill=subprocess.Popen.kill):
    peaks.append(peak_memory(worker.pid))
    kill(worker)
peaks, subprocess.Popen.kill = [], kill
status = main(sys.argv[1:])
print(peak_memory(), *peaks, flush=True)
os._exit(status)
"""


def run(report: Report) -> None:
    hex_map = with_every_layer(256)
    with TemporaryDirectory() as scratch:
        first, second, small = (Path(scratch, name) for name in ("first", "second", "small"))
        times = []
        for _ in range(TURNS):
            for folder in (first, second):
                shutil.rmtree(folder, ignore_errors=True)
            one, (peak,) = _build(hex_map, first, jobs=1)
            times.append((one, _build(hex_map, second, jobs=2)[0]))
        one, two = np.median(times, axis=0)
        if any(path.read_bytes() != (second / path.name).read_bytes() for path in first.iterdir()):
            report.fail("the same bytes with any jobs")
        unchanged, _ = _build(hex_map, first, jobs=1)
        hex_map.set(hex_map.layout.from_offset((128, 128)), elevation=9)  # where four chunks meet
        edited, _ = _build(hex_map, first, jobs=1)
        _, (small_peak,) = _build(with_every_layer(64), small, jobs=1)
    report.ratio(f"one job / two jobs, on {os.cpu_count()} cores", one, two, at_least=1.6)
    report.ratio("after one edited cell / the first build", edited, one, at_most=0.1)
    report.ratio("with no change / the first build", unchanged, one)
    if peak:
        report.ratio("peak memory, 256x256 / 64x64", peak, small_peak, unit=megabytes)


def run_world(report: Report) -> None:
    with TemporaryDirectory() as scratch:
        source, folder = Path(scratch, "world.pb"), Path(scratch, "world")
        _, (generator,) = _command("generate", "-o", source, "--size", WORLD_SIZE, "--seed", 7)
        seconds, (builder, *workers) = _command(
            "build", source, "-o", f"{folder}.glb", "--per-chunk", "--jobs", 2
        )
        sizes = [path.stat().st_size for path in folder.iterdir()]
    report.figure(f"{WORLD_SIZE} by chunk, with two jobs", f"{seconds:,.0f} s")
    report.figure("written", f"{len(sizes):,} files, {megabytes(sum(sizes))}")
    peaks = {"generate": generator, "build": builder}
    peaks |= {f"worker {number}": peak for number, peak in enumerate(workers, 1)}
    for process, peak in peaks.items():
        if peak:
            report.ratio(f"peak memory of {process} / 2 GB", peak, MOST_MEMORY, 1, unit=megabytes)


def _build(hex_map: HexMap, folder: Path, jobs: int) -> tuple[float, list[int]]:
    source, output = folder.with_suffix(".json"), folder.with_suffix(".glb")
    files.save(hex_map, source)
    return _command("build", source, "-o", output, "--per-chunk", "--jobs", jobs)


def _command(*words: object) -> tuple[float, list[int]]:
    """Seconds, and the peak bytes of the command and then of its workers."""
    command, start = [sys.executable, "-c", _COMMAND, *map(str, words)], perf_counter()
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[1])
    if result.returncode:
        raise RuntimeError(result.stderr)
    return perf_counter() - start, [int(peak) for peak in result.stdout.splitlines()[-1].split()]


if __name__ == "__main__":
    run_world(world_report := Report())
    sys.exit(bool(world_report.missed))
