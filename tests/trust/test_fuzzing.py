"""Damaged files are refused clearly, or give sound maps. The long profile tries many more."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import settings

from hex_terrain_addon.files import save
from hex_terrain_addon.model.errors import HexTerrainError
from tests.formats.images import test_elevation_models as elevation
from tests.formats.importers.coded import test_coded_maps as coded
from tests.trust.damage import damaged_bytes, damaged_json, damaged_text
from tools.fuzz_targets import try_reading
from tools.samples import landscape_sample, sample_map

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error::RuntimeWarning")]
TRIES = settings().max_examples // 2
KEPT = Path(__file__).parents[1] / "formats"
GRID = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -9\n1 2 3\n4 -9 6.5\n"
SHEET = (
    'Crawl\nq,r,biome,height,colour,notes\n01,01,Forest,1.5,"rgb(1,2,3)",a\n01,02,Sea,0,#123,"b"\n'
)
LEGEND = "code,terrain,colour,landform,elevation,road\nZ*;Mm,Ash,#404040,mesa,3,yes\n"
HEIGHTS = elevation.RAMP[:4, :4]


def written(make_map):
    def content(path):
        save(make_map(), path)
        return path.read_bytes()

    return content


SAMPLES = {
    "wesnoth.map": (coded.WESNOTH, damaged_text),
    "unciv.txt": (coded.UNCIV, damaged_text),
    "packed unciv.txt": (coded.packed(coded.UNCIV), damaged_bytes),
    "text mapper.txt": (coded.TEXT_MAPPER, damaged_text),
    "a.hexjson": (coded.hexjson(), damaged_json),
    "a.legend": (LEGEND, damaged_text),
    "crawl.csv": (SHEET, damaged_text),
    "landscape.csv": (written(landscape_sample), damaged_text),
    "a.asc": (GRID, damaged_text),
    "a.tif": (elevation.tiff(HEIGHTS, *elevation.placed(1, 1), elevation.DEGREES), damaged_bytes),
    "packed.tif": (elevation.tiff(HEIGHTS, compression="zlib", tile=(16, 16)), damaged_bytes),
    "own.tmx": (written(sample_map), damaged_text),
    "version 2.json": ((KEPT / "version_2.json").read_bytes(), damaged_json),
    "endless.json": ((KEPT / "version_2_endless.json").read_bytes(), damaged_json),
    "version 2.pb": ((KEPT / "version_2.pb").read_bytes(), damaged_bytes),
    "runs.pb": ((KEPT / "version_2_endless.pb").read_bytes(), damaged_bytes),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_refused_or_gives_a_sound_map(bpy, tmp_path, name):
    (whole, damaged), path = SAMPLES[name], tmp_path / name
    whole = whole(path) if callable(whole) else whole.encode() if isinstance(whole, str) else whole
    assert try_reading(path, whole)
    taken = [try_reading(path, damaged(whole, random.Random(seed))) for seed in range(TRIES)]
    assert not all(taken)


def test_a_damaged_look_is_refused_or_applied_whole(bpy, tmp_path):
    from hex_terrain_addon.scene.files.look_files import apply_look, save_look

    save_look(sample_map(), path := tmp_path / "look.blend")
    with bpy.data.libraries.load(str(path)) as (found, appended):
        appended.texts = found.texts
    [text], refusals = appended.texts, 0
    whole = text.as_string().encode()
    assert json.loads(whole)["version"] == 1
    for seed in range(TRIES):
        text.from_string(
            damaged_json(whole, random.Random(seed)).decode(errors="replace").replace("\0", "")
        )
        bpy.data.libraries.write(str(path := tmp_path / "damaged.blend"), {text})
        try:
            apply_look(hex_map := landscape_sample(), path)
        except HexTerrainError as error:
            assert path.name in str(error) and hex_map == landscape_sample()
            refusals += 1
        else:
            save(hex_map, tmp_path / "map.json")
            assert try_reading(tmp_path / "map.json", (tmp_path / "map.json").read_bytes())
    assert 0 < refusals < TRIES
