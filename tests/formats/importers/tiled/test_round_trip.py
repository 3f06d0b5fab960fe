import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings

import hex_terrain_addon as ht
from hex_terrain_addon.model.notices import collecting

from ....strategies import add_own_layers
from ...samples import named_maps


def level(orientation="pointy"):
    hex_map = ht.HexMap(ht.shapes.hexagon(9), ht.Settings(orientation=orientation))
    cells, random = hex_map.cells(), np.random.default_rng(0)
    add_own_layers(hex_map, random)
    hex_map.set(cells, fine_height=random.random(len(cells)) - 0.5, elevation=cells[:, 0] // 3)
    hex_map.set((1, 1), road=9, terrain="Sand", landform="mesa")
    ht.add_entity(hex_map, "door", cell=(-3, 2), name='"<Gate> & ü"')
    return hex_map


@given(named_maps())
@settings(max_examples=15)
def test_any_map_comes_back_the_same(tmp_path, hex_map):
    hex_map.add((0, 0))
    hex_map.remove(hex_map.cells()[np.abs(hex_map.cells()).max(axis=1) > 200])
    ht.save(hex_map, tmp_path / "a.tmx")
    assert ht.load(tmp_path / "a.tmx") == hex_map


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_edits_made_in_tiled_come_back(tmp_path, orientation):
    hex_map, path = level(orientation), tmp_path / "a.tmx"
    ht.save(hex_map, path)
    text = path.read_text("utf-8")
    x, y = map(float, re.search(r'<object .* x="(.*?)" y="(.*?)"', text).groups())
    step = (42, 0) if orientation == "pointy" else (36, 21)  # to the neighbour in direction 0
    text = text.replace(f'x="{x}" y="{y}"', f'x="{x + step[0]}" y="{y + step[1]}"')
    text = text.replace(
        "</objectgroup>", f'<object id="9" type="spawn" x="{x}" y="{y}"/></objectgroup>'
    )
    path.write_text(text.replace('value="mesa"', 'value="hills"'), "utf-8")
    back = ht.load(path)
    places = np.array([entity.position for entity in back.entities])
    assert back.layout.to_cell(places[:, :2]).tolist() == [[-2, 2], [-3, 2]]
    assert places[0, 2] == pytest.approx(ht.top_heights(back, (-2, 2)), abs=1e-3)
    assert back.get((1, 1), "landform") == 1


@pytest.mark.engines
@pytest.mark.parametrize(("orientation", "kind"), [("pointy", "tmx"), ("flat", "json")])
def test_a_map_that_tiled_saved_again_is_the_same(tmp_path, missing, orientation, kind):
    if not shutil.which("tiled"):
        missing("Tiled is not installed")
    ht.save(level(orientation), tmp_path / "a.tmx")
    own = {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(tmp_path)}
    command = ["tiled", "--export-map", kind, "a.tmx", f"b.{kind}"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | own, check=True, capture_output=True)
    with collecting() as notices:
        assert ht.load(tmp_path / f"b.{kind}") == level(orientation)
    assert not any(notice.is_warning for notice in notices)
