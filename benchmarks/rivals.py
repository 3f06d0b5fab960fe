"""This tree and the last release, as two processes that take turns at the same ``workloads``."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

RELEASE = "a0983b89c1fb4c462eb05f3f04a4c577918a4694"
_ROOT = Path(__file__).parents[1]


class Rivals:
    def __init__(self, processes: Sequence[subprocess.Popen]) -> None:
        self._processes, self._order = processes, 1

    def call(self, *call: object) -> list:
        """This tree's answer, and the release's. They take turns at going first."""
        self._order *= -1
        return [_ask(process, call) for process in self._processes[:: self._order]][:: self._order]

    def times(self, calls: Sequence[Sequence[object]]) -> NDArray[np.float64]:
        """(calls, 2) seconds."""
        return np.array([self.call(*call) for call in calls])


@contextmanager
def rivals() -> Iterator[Rivals]:
    """It raises ``LookupError`` if git does not have the release, as in a shallow clone."""
    with TemporaryDirectory() as release, ExitStack() as processes:
        _take_from_git(release)
        yield Rivals([processes.enter_context(_start(tree)) for tree in (_ROOT, release)])


def _take_from_git(folder: str) -> None:
    command = ["git", "archive", "--format=zip", RELEASE, "hex_terrain_addon"]
    try:
        archive = subprocess.run(command, cwd=_ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise LookupError(f"git cannot give the release {RELEASE[:7]}: use a full clone") from None
    ZipFile(BytesIO(archive)).extractall(folder)


def _start(tree: Path | str) -> subprocess.Popen:
    return subprocess.Popen(
        [sys.executable, Path(__file__).with_name("workloads.py")],
        env={**os.environ, "PYTHONPATH": str(tree)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _ask(process: subprocess.Popen, call: Sequence[object]) -> object:
    print(json.dumps(call), file=process.stdin, flush=True)
    if not (answer := process.stdout.readline()):
        raise RuntimeError(f"a benchmark's process failed at {call}")
    return json.loads(answer)
