"""Runs Godot 4, whose path is in HEX_TERRAIN_GODOT, on a folder of built files."""

import json
import os
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path

import numpy as np
from PIL import Image

from tests.conftest import give_up

RENDERERS = ("gl_compatibility", "forward_plus")
_HERE = Path(__file__).parent
# Navigation is otherwise built on another thread, and a script cannot tell when it is ready.
_PROJECT = """config_version=5
[navigation]
world/map_use_async_iterations=false
world/region_use_async_iterations=false
"""


class GodotProject:
    """Makes ``folder`` a project, and imports its files as the editor does."""

    def __init__(self, folder):
        self.folder, self._program = Path(folder), os.environ.get("HEX_TERRAIN_GODOT")
        if not self._program:
            give_up("HEX_TERRAIN_GODOT does not name Godot 4")
        (self.folder / "project.godot").write_text(_PROJECT)
        self.import_files()

    def import_files(self):
        self._start(self._program, "--headless", "--import")

    def run(self, script, plan, renderer=None):
        """Give ``plan`` to a script as JSON, and return the JSON that it prints after RESULT."""
        name = Path(shutil.copy(_HERE / script, self.folder)).name
        start = [self._program, "--headless"]
        if renderer:
            if not shutil.which("xvfb-run"):
                give_up("xvfb-run is not installed")
            start = ["xvfb-run", "-a", self._program, "--audio-driver", "Dummy"]
            start += ["--rendering-method", renderer, "--resolution", "64x64"]
        printed = self._start(*start, "--script", name, "--", json.dumps(plan))
        assert "RESULT " in printed, printed
        return json.loads(printed.split("RESULT ")[1].splitlines()[0])

    def screenshot(self, file, view, renderer="gl_compatibility"):
        """(H, W, 3) bytes. The picture is also left in the folder, as ``.<renderer>.png``."""
        picture = f".{renderer}.png"  # hidden, so that Godot does not import it
        plan = asdict(view) | {"file": file, "picture": picture}
        assert self.run("screenshot.gd", plan, renderer) == renderer  # Godot may fall back
        return np.array(Image.open(self.folder / picture).convert("RGB"))

    def _start(self, *command):
        done = subprocess.run(command, cwd=self.folder, timeout=180, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr
