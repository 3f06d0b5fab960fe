import json
import re
import shutil
from pathlib import Path

import pytest

import hex_terrain_addon as ht
from hex_terrain_addon.export.build import build
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.runtime.installing import install
from tests.export.engines.godot import RENDERERS, GodotProject
from tests.export.gltf_files import ROOT
from tests.runtime import builds, cases

pytestmark = pytest.mark.engines

HERE = Path(__file__).parent
OLDER = ht.HexMap(ht.shapes.hexagon(1))
GAME = """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://small.glb" id="1"]
[ext_resource type="Script" path="res://addons/hex_terrain/hex_world.gd" id="2"]
[node name="Game" type="Node3D"]
[node name="Dragged" parent="." instance=ExtResource("1")]
[node name="Mine" type="Node3D" parent="Dragged"]
[node name="Named" type="Node3D" parent="."]
script = ExtResource("2")
build = "res://small.glb"
[node name="Mine" type="Node3D" parent="Named"]
"""


class ProjectWithPlugin(GodotProject):
    def import_files(self):
        with (self.folder / "project.godot").open("a") as project:
            project.write(
                '[editor_plugins]\nenabled=PackedStringArray("res://addons/a/plugin.cfg")\n'
            )
        (probe := self.folder / "addons" / "a").mkdir(parents=True)
        shutil.copy(HERE / "export_again.gd", probe)
        fields = "".join(f'{key}=""\n' for key in ("name", "description", "author", "version"))
        (probe / "plugin.cfg").write_text(f'[plugin]\n{fields}script="export_again.gd"\n')
        install("godot", self.folder)
        super().import_files()

    def edit(self):
        printed = self._start(self._program, "--headless", "--editor", "--", "export_again")
        return json.loads(printed.split("RESULT ")[1].splitlines()[0])

    def _start(self, *command):
        printed = super()._start(*command)
        assert not re.search("SCRIPT ERROR|SHADER ERROR|res://addons/hex", printed), printed
        return printed


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    ht.register()
    folder = tmp_path_factory.mktemp("game")
    plan = builds.write_builds(folder, "godot", collider=True, navmesh=True)
    build(OLDER, folder / "small.glb", BuildOptions(preset="godot"))
    far_props = builds.write_far_props(folder, "godot")
    shutil.copy(ROOT / "examples" / "godot" / "play.gd", folder)
    project = ProjectWithPlugin(folder)
    project.plan, project.far_props = plan, far_props
    return project


def test_it_answers_as_the_library_does(project, tmp_path):
    expected, bad = cases.write_cases(tmp_path, "godot"), cases.write_bad_files(tmp_path)
    bad[str(tmp_path / "absent.data.json")] = "missing"
    plan = {"cases": str(tmp_path / "cases.json"), "bad": [*bad]}
    found = project.run(HERE / "answer_cases.gd", plan)
    cases.assert_same(found["answers"], expected, tmp_path)
    cases.assert_refused(found["refusals"], bad)


def test_builds_get_their_import_options(project):
    for name in ("level.glb", "globe/chunk_0_0.glb"):
        options = (project.folder / f"{name}.import").read_text()
        assert "generate_lods=false" in options and "force_disable_compression=true" in options


def test_props_vanish_at_the_builds_distance_and_landmarks_stay(project):
    paths = [path.relative_to(project.folder).as_posix() for path in project.far_props]
    for kind, ends in zip(
        builds.PROP_KINDS, project.run(HERE / "far_props.gd", paths), strict=True
    ):
        tower, *wood = sorted(set(ends))
        assert tower == 0 and wood and all(20 <= end < 24 for end in wood), (kind, ends)


@pytest.mark.parametrize("renderer", RENDERERS)
def test_the_example_plays_and_every_kind_of_build_loads(project, renderer):
    assert len((project.folder / "play.gd").read_text().splitlines()) < 100
    seen = project.run(HERE / "play_through.gd", project.plan, renderer)
    assert seen["renderer"] == renderer
    builds.assert_played_through(seen)
    builds.assert_heights_hold(seen, project.plan)
    builds.assert_overlay_shows(seen["colors"])
    builds.assert_only_water_moves(seen)
    builds.assert_globe_streams(seen)
    assert list(builds.BRIDGE) in seen["navigated"] and seen["navigated"][-1] == list(builds.WOODS)
    placements = json.loads((project.folder / "land.data.json").read_text())["placements"]
    assert seen["landscape_props"] == len(placements) > 0
    assert seen["landscape_hit"] == pytest.approx(project.plan["points"][0][1], abs=0.04)
    assert seen["landscape_regions"] == 4
    assert (
        seen["drawn"] <= 4 * 5 + len({each["model"] for each in placements}) * 2 < len(placements)
    )
    assert set(seen["ranged"]) == {14}


def test_exporting_again_updates_the_open_scene_and_keeps_the_users_nodes(project):
    newer = ht.HexMap(ht.shapes.hexagon(2))
    newer.set(newer.cells(), elevation=4)
    (project.folder / ".newer").mkdir()
    build(newer, project.folder / ".newer" / "small.glb", BuildOptions(preset="godot"))
    (project.folder / "game.tscn").write_text(GAME)
    for worlds, hex_map in zip(project.edit(), (OLDER, newer), strict=True):
        height = pytest.approx(float(ht.top_heights(hex_map, (0, 0))), abs=1e-3)
        assert worlds == [[len(hex_map.cells()), height, True]] * 2
    assert len((project.folder / "game.tscn").read_text()) < 2 * len(GAME)  # no mesh got into it
