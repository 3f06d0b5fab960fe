import json
import subprocess
from pathlib import Path

import pytest

from hex_terrain_addon.runtime.installing import install
from tests.export.engines.three_js import VIEWER, browser_plan
from tests.runtime import builds
from tests.runtime.in_node import run_with_three

pytestmark = pytest.mark.examples


def test_the_example_plays_and_every_kind_of_build_loads(bpy, tmp_path):
    assert len((VIEWER / "play.js").read_text().splitlines()) < 100
    plan = browser_plan() | builds.write_builds(tmp_path, "web", compress=True)
    plan["folder"] = str(tmp_path)
    serve = ["node", VIEWER / "serve.js", tmp_path / "level.glb", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            plan["url"] = server.stdout.readline().strip()
            drive = ["node", Path(__file__).with_name("play_through.cjs")]
            printed = subprocess.check_output(drive, input=json.dumps(plan).encode(), timeout=300)
        finally:
            server.kill()
    seen = json.loads(printed)
    assert not seen["errors"]
    builds.assert_played_through(seen)
    builds.assert_heights_hold(seen, plan)
    builds.assert_overlay_shows(seen["colors"])
    builds.assert_only_water_moves(seen)
    builds.assert_globe_streams(seen)
    assert "404" in seen["missing"]


def test_props_vanish_at_the_builds_distance_and_landmarks_stay(bpy, tmp_path):
    install("web", tmp_path / "kit")
    paths = builds.write_far_props(tmp_path, "web")
    counts = run_with_three(Path(__file__).with_name("far_props.mjs"), tmp_path, *paths)
    for kind, (near, far, back) in zip(builds.PROP_KINDS, counts, strict=True):
        assert near == back > far > 0, kind
