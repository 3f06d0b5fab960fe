import json

import numpy as np
import pytest

from hex_terrain_addon import Settings, load
from hex_terrain_addon.cli.main import main
from hex_terrain_addon.model.styles import STYLES, styled


def run(*words):
    assert main([*map(str, words)]) == 0


@pytest.mark.parametrize("style", STYLES)
def test_new_and_convert_take_a_style(tmp_path, style):
    run("new", "--size", "3x2", "--style", style, "-o", tmp_path / "a.json")
    run("convert", tmp_path / "a.json", "-o", tmp_path / "same.json")
    run("convert", tmp_path / "a.json", "--style", "Low-Poly", "-o", tmp_path / "other.json")
    assert load(tmp_path / "same.json").settings == styled(Settings(), style)
    assert load(tmp_path / "other.json").settings == styled(Settings(), "low_poly")
    version = json.loads((tmp_path / "a.json").read_text())["version"]
    assert version == (2 if style == "landscape" else 1)


def test_a_heightmap_keeps_its_fine_heights_only_in_a_landscape(tmp_path):
    np.tile(np.arange(64, dtype="<u2") * 1000, (64, 1)).tofile(tmp_path / "slope.r16")
    for style in "landscape", "terraced":
        output = tmp_path / f"{style}.json"
        run(
            "convert",
            tmp_path / "slope.r16",
            "--size",
            12,
            "--levels",
            4,
            "--style",
            style,
            "-o",
            output,
        )
    fine, stepped = load(tmp_path / "landscape.json"), load(tmp_path / "terraced.json")
    assert fine.changes_since(stepped).layers == {"fine_height"}
    row = [(q, 4) for q in range(-1, 9)]
    rises = np.diff(fine.get(row, "elevation") + fine.get(row, "fine_height"))
    assert rises == pytest.approx(rises.mean(), abs=0.03) and rises.mean() > 0.2
