import runpy

from hex_terrain_addon import check, load
from hex_terrain_addon.model.cells.landmarks import BUILT_IN_LANDMARKS
from tests.meshing.props.placed import placed
from tools.environment import ROOT


def test_the_kingdom_is_sound_and_shows_every_landmark_in_both_styles(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(ROOT / "examples/kingdom.py"))
    for style in "landscape", "terraced":
        kingdom = load(f"kingdom_{style}.json")
        names = {prop.name.lower().removesuffix(" steps") for prop in placed(kingdom)}
        assert names >= {*BUILT_IN_LANDMARKS, "date palm", "lily pads", "frosted fir", "wheat"}
        assert not check(kingdom)
