"""Starts a windowed Blender on ``driver.py`` and reads the outcomes from its console."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WIDTH, HEIGHT = 1600, 1000
SECONDS_A_SCENARIO = 600  # only to end a hang: with no GPU, compiling shaders takes minutes
_BEGUN = re.compile(r"^scenario begins: (\w+)$", re.MULTILINE)
_ENDED = "scenario ends"


@dataclass(frozen=True)
class Outcome:
    console: str
    problem: str  # empty if the scenario passed


def needs_xvfb():
    return sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()


def run_scenarios(blender, script, names):
    """The outcome of each named scenario of ``script``."""
    outcomes = {}
    while waiting := [name for name in names if name not in outcomes]:
        with tempfile.TemporaryDirectory() as folder, _display(Path(folder)) as environment:
            console, failure = _run_blender(blender, [script, *waiting], Path(folder), environment)
        start, *pieces = _BEGUN.split(console)
        if not pieces or "Traceback" in start:
            problem = f"Blender did not start cleanly. {failure}\n{start}"
            return outcomes | dict.fromkeys(waiting, Outcome("", problem))
        for name, text in zip(pieces[::2], pieces[1::2], strict=True):
            outcomes[name] = _judged(text, failure if name == pieces[-2] else "")
    return outcomes


def _judged(console, failure):
    if failure or _ENDED not in console:
        return Outcome(console, failure or "Blender quit in the middle of the scenario")
    _, found, rest = console.partition("Traceback (most recent call last)")
    return Outcome(console, (found + rest).replace(_ENDED, "").strip())


def _run_blender(blender, arguments, folder, environment):
    """Blender's console, and what went wrong with the process, if anything."""
    command = [blender, "--factory-startup", "--enable-event-simulate", "-noaudio"]
    command += ["--window-geometry", "0", "0", str(WIDTH), str(HEIGHT), "--python-exit-code", "1"]
    command += ["--python", Path(__file__).with_name("driver.py"), "--", *arguments]
    environment |= {"BLENDER_USER_RESOURCES": str(folder / "profile"), "TMPDIR": str(folder)}
    log = folder / "console.txt"
    with log.open("wb") as sink:
        process = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=sink, stderr=sink)
    try:
        failure = _watch(process, log)
    finally:
        process.kill()
        process.wait()
    crash_reports = [path.read_text(errors="replace") for path in folder.glob("*.crash.txt")]
    return "\n".join([log.read_text(errors="replace"), *crash_reports]), failure


def _watch(process, log):
    begun, since = 0, time.monotonic()
    while process.poll() is None:
        time.sleep(0.1)
        if (count := len(_BEGUN.findall(log.read_text(errors="replace")))) > begun:
            begun, since = count, time.monotonic()
        if time.monotonic() - since > SECONDS_A_SCENARIO:
            return f"Blender hung for {SECONDS_A_SCENARIO} seconds"
    return f"Blender crashed with status {process.returncode}" if process.returncode else ""


@contextmanager
def _display(folder):
    """The environment in which Blender can open a window."""
    if not needs_xvfb():
        yield dict(os.environ)
        return
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-fbdir", folder]
    command += ["-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = int(server.stdout.readline())
            screen = str(folder / "Xvfb_screen0")
            yield os.environ | {"DISPLAY": f":{number}", "XVFB_FRAMEBUFFER": screen}
        finally:
            server.terminate()
