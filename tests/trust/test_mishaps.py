"""Whenever a write is killed or runs out of room, each file is the old one or the new one."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.trust.reading import as_read
from tests.trust.victim import SAVES, is_whole

ROOT = Path(__file__).parents[2]
VICTIM = [sys.executable, "-m", "tests.trust.victim"]
BUILDS = [(".glb", ".gltf", ".fbx", ".png"), (".blend",)]
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX limits and open files")


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.mishaps)


@posix_only
@pytest.mark.parametrize(
    ("suffixes", "seed"),
    [(SAVES, 0), *(slow(kind, seed) for kind in (SAVES, *BUILDS) for seed in (1, 2))],
    ids=str,
)
def test_a_write_that_is_killed_leaves_whole_files(tmp_path, suffixes, seed):
    """A kill leaves what could be read at that moment, so thousands of moments are read first."""
    seen, out = set(), tmp_path / "out"
    command, environment = [*VICTIM, "write_for_ever", tmp_path, *suffixes], {"TMPDIR": tmp_path}

    def look():
        seen.update(found := {(path.name, as_read(path)) for path in out.glob("map.*")})
        assert {Path(name).suffix for name, _ in found} >= set(suffixes)

    with subprocess.Popen(
        command, cwd=ROOT, env=os.environ | environment, stdout=subprocess.PIPE
    ) as process:
        try:
            assert b"ready\n" in process.stdout
            while len(seen) < 2 * len(suffixes) and process.poll() is None:
                look()
            for _ in range(random.Random(seed).randrange(3000)):
                look()
            assert process.poll() is None
        finally:
            process.kill()
    look()
    for name, content in seen:
        wholes = [as_read(tmp_path / number / name) for number in "01"]
        assert is_whole(Path(name).suffix, content, wholes), (name, len(content))


@posix_only
@pytest.mark.parametrize("suffixes", [SAVES, *map(slow, BUILDS)], ids=str)
@pytest.mark.parametrize("disk", ["a limit on files", "a small disk"])
def test_with_no_room_a_write_says_so_and_leaves_the_old_files(tmp_path, suffixes, disk):
    start = []
    if disk == "a small disk":
        (tmp_path / "disk").mkdir()
        mount = 'mount -t tmpfs -o size=8m tmpfs "$0" && exec "$@"'
        start = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, tmp_path / "disk"]
        if not shutil.which("unshare") or subprocess.run([*start, "true"]).returncode:
            pytest.skip("a disk cannot be mounted here")
    command = [*start, *VICTIM, "fill_the_disk", tmp_path, *suffixes]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
