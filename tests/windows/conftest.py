"""Tests on Windows's Python, bpy and numpy, run from Linux: ``pytest -m windows``.

``$HEX_TERRAIN_WINDOWS_PYTHON`` is a program that starts that Python under Wine, with the working
folder importable and the temporary folder under its own path.
"""

import os
import re
import shutil
import subprocess
from contextlib import suppress

import pytest

from tools.environment import ROOT

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\x1b\][^\a]*\a")


class WindowsPython:
    def __init__(self, program):
        self._program = program
        users = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
        self._place = {"cwd": ROOT, "env": users}

    def piped(self, *words):
        """Run it as a build script does."""
        command = [self._program, *words]
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, **self._place)

    def in_console(self, *words):
        """Run it as a person does. Gives its status, and all that the console showed."""
        import termios  # which Windows itself lacks

        screen, terminal = os.openpty()
        termios.tcsetwinsize(terminal, (50, 400))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        shown = b""
        with subprocess.Popen([self._program, *words], **streams, **self._place) as process:
            os.close(terminal)
            with suppress(OSError):  # which is how a terminal says that the program has ended
                while more := os.read(screen, 4096):
                    shown += more
        os.close(screen)
        text = re.sub(r"\x1b\[\d*C", " ", shown.decode(errors="replace"))
        return process.returncode, _TERMINAL_CODES.sub("", text)


@pytest.fixture(scope="session")
def windows(missing):
    program = shutil.which(os.environ.get("HEX_TERRAIN_WINDOWS_PYTHON", ""))
    return WindowsPython(program or missing("HEX_TERRAIN_WINDOWS_PYTHON names no program"))
