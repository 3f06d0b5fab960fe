"""Timing that is fair on a noisy machine: rivals take turns, and processor times are compared."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter, process_time

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .shortfalls import WORST_KNOWN

FRAME = 1 / 60
# The time of all of the process's threads. Windows counts that only in steps of 16 ms.
clock = perf_counter if sys.platform == "win32" else process_time


def seconds(work: Callable[[], object]) -> float:
    start = clock()
    work()
    return clock() - start


def take_turns(*works: Callable[[], object], rounds: int) -> NDArray[np.float64]:
    """(works, rounds) seconds, after a round of warming up."""
    times = np.empty((len(works), rounds + 1))
    for turn in range(rounds + 1):
        for index, work in enumerate(works):
            times[index, turn] = seconds(work)
    return times[:, 1:]


def medians(*works: Callable[[], object], rounds: int) -> list[float]:
    return np.median(take_turns(*works, rounds=rounds), axis=1).tolist()


def typical_pair(times: ArrayLike) -> tuple[float, float]:
    """From (rounds, 2) seconds, two times whose ratio is the median of the rounds' ratios.

    A machine's speed drifts, but hardly between two turns.
    """
    costs, bases = np.asarray(times).T
    base = float(np.median(bases))
    return float(np.median(costs / bases)) * base, base


def ms(time: float) -> str:
    return f"{time * 1000:,.{2 if time < 0.1 else 0}f} ms"


def peak_memory(process: int | str = "self") -> int:
    """The most bytes that a process has held, or 0 where the system does not tell."""
    status = Path(f"/proc/{process}/status")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 if status.exists() else 0


def megabytes(count: float) -> str:
    return f"{count / 2**20:,.{1 if count < 2**24 else 0}f} MB"


@contextmanager
def quiet() -> Iterator[None]:
    """The exporters log every mesh."""
    sys.stdout.flush()
    shown = os.dup(1)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(shown, 1)
        os.close(shown)


class Report:
    def __init__(self) -> None:
        self.missed: list[str] = []
        self.losses: list[str] = []  # those of them that are worse than was known

    def figure(self, what: str, value: str) -> None:
        print(f"  {what:<68} {value}", flush=True)

    def fail(self, what: str) -> None:
        self.missed.append(what)
        self.losses.append(what)
        self.figure(what, "MISSED")

    def ratio(
        self,
        what: str,
        cost: float,
        base: float,
        at_most: float | None = None,
        at_least: float | None = None,
        unit: Callable[[float], str] = ms,
    ) -> None:
        """Print ``cost / base``, and hold it to its target if it has one."""
        ratio, verdict = cost / base, ""
        if at_most or at_least:
            met = (at_least or 0) <= ratio <= (at_most or np.inf)
            target = f"at most {at_most:g}" if at_most else f"at least {at_least:g}"
            verdict = f"  {target}: {'ok' if met else 'MISSED'}"
            if not met:
                self.missed.append(what)
                if ratio > WORST_KNOWN.get(what, 0):
                    self.losses.append(what)
        self.figure(what, f"{ratio:6.2f}  ({unit(cost)} / {unit(base)}){verdict}")
