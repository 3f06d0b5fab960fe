"""Spreads tasks over fresh Blender processes. ``worker.py`` is the other end.

A worker reads pickles from its standard input and ends as soon as that closes, which it does
however this process dies. It answers each with a line of JSON.
"""

import json
import pickle
import subprocess
from collections.abc import Generator
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from ...model.errors import HexTerrainError
from ..second_blender import environment_for

ANSWER = b"hex-terrain answer "  # Blender prints to the same stream
_PATIENCE = 0.2  # seconds; on Windows, Ctrl+C is noticed only between waits
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # numpy's idle threads spin on other workers' cores


def spread(command: list[str], count: int, scratch: Path, setup: Any, tasks: list) -> Generator:
    """Yield as each task ends. Close the iterator: that ends the workers and joins the threads."""
    waiting: SimpleQueue = SimpleQueue()
    answers: SimpleQueue = SimpleQueue()
    for task in tasks:
        waiting.put(task)
    with ExitStack() as ending:
        for number in range(count):
            worker = _Worker(command, scratch, scratch / f"worker {number}.log")
            thread = Thread(target=worker.work_through, args=(setup, waiting, answers))
            thread.start()
            ending.callback(worker.close)
            ending.callback(thread.join)
            ending.callback(worker.process.kill)
        for _ in tasks:
            answer = None
            while answer is None:
                with suppress(Empty):
                    answer = answers.get(timeout=_PATIENCE)
            if isinstance(answer, Exception):
                raise answer
            yield answer


class _Worker:
    def __init__(self, command: list[str], scratch: Path, log: Path) -> None:
        self._log = log
        try:
            with log.open("wb") as errors:
                self.process: Any = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    env=environment_for(scratch) | _ONE_THREAD,
                )
        except OSError as error:
            raise HexTerrainError(f"cannot start {command[0]}: {error.strerror}") from None

    def work_through(self, setup: Any, waiting: SimpleQueue, answers: SimpleQueue) -> None:
        try:
            self._ask(setup)
            while True:
                answers.put(self._ask(waiting.get_nowait()))
        except Empty:
            pass
        except Exception as error:
            answers.put(error)

    def close(self) -> None:
        with suppress(OSError), self.process:  # a last message may be stuck in the broken pipe
            pass

    def _ask(self, message: Any) -> dict:
        with suppress(OSError):
            pickle.dump(message, self.process.stdin)
            self.process.stdin.flush()
            for line in self.process.stdout:
                if line.startswith(ANSWER):
                    answer = json.loads(line.removeprefix(ANSWER))
                    if "error" in answer:
                        raise HexTerrainError(answer["error"])
                    return answer
        raise HexTerrainError(f"a Blender that shared the build stopped: {self._cause()}")

    def _cause(self) -> str:
        status = self.process.wait()
        if status < 0:
            hint = ", as happens when memory runs out; try fewer jobs" if status == -9 else ""
            return f"it was killed by signal {-status}{hint}"
        lines = self._log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        return f"{lines[-1]} (status {status})" if lines else f"it ended with status {status}"
