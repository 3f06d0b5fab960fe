"""Shows a .glb in three.js, in Chromium."""

import json
import shutil
import subprocess
from dataclasses import asdict
from pathlib import Path

import numpy as np
from PIL import Image

from tests.conftest import give_up
from tests.export.gltf_files import ROOT

VIEWER = ROOT / "examples" / "web"


def browser_plan():
    """Where Chromium and the viewer's packages are. Those are installed on first use."""
    names = ("chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None) or give_up("no chromium")
    npm = shutil.which("npm") or give_up("no npm")
    if not (VIEWER / "node_modules" / "playwright-core").is_dir():
        subprocess.run([npm, "install", "--no-audit"], cwd=VIEWER, check=True)
    return {"chromium": chromium, "package": str(VIEWER / "package.json")}


def screenshot(path, view):
    """(H, W, 3) bytes. The picture is also left beside the file, as ``<name>.three.png``."""
    picture = Path(path).with_suffix(".three.png")
    plan = browser_plan() | asdict(view) | {"file": str(path), "picture": str(picture)}
    script = Path(__file__).with_name("screenshot.cjs")
    subprocess.run(["node", script, json.dumps(plan)], check=True, timeout=180)
    return np.array(Image.open(picture).convert("RGB"))
