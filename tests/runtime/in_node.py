"""Runs a script that uses three.js in Node, which starts far sooner than Chromium."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.export.engines.three_js import VIEWER, browser_plan


def run_with_three(script, folder, *builds):
    """Copies the script into ``folder``, gives it the builds' URLs, and returns its JSON."""
    browser_plan()  # installs three.js
    (folder / "node_modules").symlink_to(VIEWER / "node_modules")
    (folder / "package.json").write_text('{"type": "module"}')
    shutil.copy(Path(__file__).with_name("file_fetch.mjs"), folder)
    command = ["node", shutil.copy(script, folder), *(path.as_uri() for path in builds)]
    return json.loads(subprocess.check_output(command, timeout=120))
