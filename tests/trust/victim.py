"""A process to which mishaps happen: ``python -m tests.trust.victim WORK FOLDER SUFFIX...``."""

import contextlib
import io
import os
import random
import signal
import sys
import tempfile
import traceback
from itertools import cycle
from pathlib import Path

import numpy as np

from hex_terrain_addon import HexMap, load, save, shapes
from hex_terrain_addon.cli.main import main

SAVES = (".json", ".pb", ".csv")


def version(number, radius):
    hex_map = HexMap(shapes.hexagon(radius))
    hex_map.set(
        hex_map.cells(), elevation=np.random.default_rng(number).integers(0, 4, len(hex_map))
    )
    return hex_map


def write(source, path):
    """The command's exit status and messages."""
    words = ["convert" if path.suffix in SAVES else "build", str(source), "-o", str(path)]
    words += ["--width", "64", "--samples", "1"] * (path.suffix == ".png")
    with contextlib.redirect_stderr(io.StringIO()) as messages:
        return main(words), messages.getvalue()


def is_whole(suffix, content, wholes):
    """Blender's bytes do not repeat for every type, so those are known by how they end."""
    if suffix in (".fbx", ".png"):
        return content[-12:] == wholes[0][-12:] and len(content) > 1000
    if suffix == ".blend":
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "map.blend").write_bytes(content)
            return len(load(Path(folder, "map.blend"))) > 0
    return content in wholes


def sources(folder, suffixes):
    paths = [folder / f"source {number}.json" for number in range(2)]
    for number, path in enumerate(paths):
        save(version(number, 20 if suffixes[0] in SAVES else 2), path)
    return paths


def write_for_ever(folder, suffixes):
    """Two versions in turn. Each is first written once to a folder with its number."""
    versions = sources(folder, suffixes)
    for name, source in zip(("0", "1", "out"), cycle(versions)):
        (folder / name).mkdir()
        for suffix in suffixes:
            assert write(source, folder / name / f"map{suffix}")[0] == 0
    print("ready", flush=True)
    for source in cycle(versions):
        for suffix in suffixes:
            assert write(source, folder / "out" / f"map{suffix}")[0] == 0


@contextlib.contextmanager
def room_for(count, disk):
    """On a small disk of its own, else by a limit on the size of each file."""
    if os.path.ismount(disk):
        state = os.statvfs(disk)
        (disk / "filler").write_bytes(bytes(max(state.f_bavail * state.f_frsize - count, 0)))
        yield
        (disk / "filler").unlink()
    else:
        import resource

        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (count, before[1]))
        yield
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def fill_the_disk(folder, suffixes):
    old, new = sources(folder, suffixes)
    disk, chance = folder / "disk", random.Random(0)
    disk.mkdir(exist_ok=True)
    os.environ["TMPDIR"] = tempfile.tempdir = str(disk)
    for suffix in suffixes:
        (out := disk / suffix).mkdir()
        path, wholes = out / f"map{suffix}", []
        for source in (new, old):
            assert write(source, path)[0] == 0
            wholes.append(_contents(out))
        size, statuses = sum(map(len, wholes[0].values())), []
        for room in (0, chance.randrange(size), size - 20, size + chance.randrange(size)):
            before = _contents(out)
            with room_for(room, disk):
                status, messages = write(new, path)
            statuses.append(status)
            print(suffix, room, size, status, messages.splitlines()[-1:], flush=True)
            if status:
                assert status == 1 and "error: " in messages and "Traceback" not in messages
                assert _contents(out) == before
            else:
                for name, content in _contents(out).items():
                    assert is_whole(Path(name).suffix, content, [wholes[0][name]])
        assert statuses[0] == 1


def _contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


if __name__ == "__main__":
    work, folder, *suffixes = sys.argv[1:]
    try:
        globals()[work](Path(folder), suffixes)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)  # Blender 4.2 can crash as Python shuts down
