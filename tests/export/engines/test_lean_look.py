"""A lean build looks as the full one does."""

import numpy as np
import pytest

from hex_terrain_addon import build
from tests.export.engines import three_js
from tests.export.engines.godot import GodotProject
from tests.export.engines.view import View
from tests.export.lopsided import world

VIEW = View(eye=(11, 16, 27), target=(11, 0, 7))


def assert_alike(full, lean):
    assert (np.ptp(full, axis=2) > 40).mean() > 0.3  # the map, not the sky
    gaps = np.abs(full.astype(int) - lean).max(axis=2)
    assert gaps.mean() < 3 and (gaps > 24).mean() < 0.02


@pytest.mark.examples
def test_in_three_js(bpy, tmp_path):
    build(world("terraced"), tmp_path / "full.glb", preset="web")
    build(world("terraced"), tmp_path / "lean.glb", preset="mobile")
    assert_alike(*(three_js.screenshot(tmp_path / name, VIEW) for name in ("full.glb", "lean.glb")))


@pytest.mark.engines
def test_in_godot(bpy, tmp_path):
    build(world("landscape"), tmp_path / "full.glb", preset="godot")
    build(world("landscape"), tmp_path / "lean.glb", preset="godot", lean=True)
    project = GodotProject(tmp_path)
    assert_alike(*(project.screenshot(name, VIEW) for name in ("full.glb", "lean.glb")))
