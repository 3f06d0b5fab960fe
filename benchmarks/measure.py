"""Timing that is fair on a noisy machine: rivals take turns, and medians are compared."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

FRAME = 1 / 60


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def take_turns(*works: Callable[[], object], rounds: int) -> NDArray[np.float64]:
    """(works, rounds) seconds, after a round of warming up."""
    times = np.empty((len(works), rounds + 1))
    for turn in range(rounds + 1):
        for index, work in enumerate(works):
            times[index, turn] = seconds(work)
    return times[:, 1:]


def medians(*works: Callable[[], object], rounds: int) -> list[float]:
    return np.median(take_turns(*works, rounds=rounds), axis=1).tolist()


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

    def figure(self, what: str, value: str) -> None:
        print(f"  {what:<62} {value}", flush=True)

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
        self.figure(what, f"{ratio:6.2f}  ({unit(cost)} / {unit(base)}){verdict}")
