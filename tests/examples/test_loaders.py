import subprocess
import sys

import numpy as np
import pytest

from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.export.contents.data_file import write_data
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.export.presets import PRESETS
from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surface import top_heights
from tests.export.chunked.folders import build_folder
from tests.export.gltf_files import ROOT
from tests.strategies import scribble

pytestmark = pytest.mark.examples


@pytest.mark.parametrize(
    ("preset", "orientation", "per_chunk"), [("unity", "pointy", False), ("unreal", "flat", True)]
)
def test_csharp_finds_every_cell_where_the_engine_has_it(
    bpy, tmp_path, program, preset, orientation, per_chunk
):
    hex_map = HexMap(shapes.rectangle(7, 4) - (2, 1), Settings(orientation=orientation))
    if per_chunk:
        hex_map = HexMap(
            shapes.rectangle(6, 4, orientation), Settings(orientation=orientation, wrap_columns=6)
        )
    cells, random = hex_map.cells(), np.random.default_rng(3)
    scribble(hex_map, cells, random)
    hex_map.palette = hex_map.palette.edited("Sand", name='Dunes "é" \\ 木')
    hex_map.add_layer(Layer("gold & gems", "integer"))
    hex_map.set((0, 0), **{"gold & gems": 5})
    add_entity(hex_map, "spawn", (1, 1))
    if per_chunk:
        build_folder(hex_map, tmp_path / "world", preset=preset)
        data = tmp_path / "world" / "manifest.json"
    else:
        write_data(hex_map, data := tmp_path / "world.data.json", BuildOptions(preset=preset), [])
    space = PRESETS[preset].engine
    tops = np.column_stack([hex_map.layout.to_world(cells), top_heights(hex_map, cells)])
    laps = random.integers(-2, 3, (len(cells), 1)) * hex_map.layout.to_world(hex_map.layout.period)
    near = tops + np.pad(laps, ((0, 0), (0, 1))) + random.uniform(-0.6, 0.6, tops.shape)
    asked = space.points([*near, (0, 99, 0)])

    compiled = tmp_path / "cell.exe"
    sources = (ROOT / "examples" / "csharp").glob("*.cs")
    subprocess.run([program("mcs"), f"-out:{compiled}", *sources], check=True)
    command = [program("mono"), compiled, data, *map(str, asked.ravel().tolist())]
    count, *lines, outside = subprocess.check_output(command, encoding="utf-8-sig").splitlines()

    assert (count, outside) == (f"{len(cells)} cells, 1 entities", "off the map")
    found, terrains, places = zip(*(line.split("\t") for line in lines), strict=True)
    assert list(found) == [f"{q} {r}" for q, r in cells]
    ids = hex_map.get(cells, "terrain").tolist()
    assert list(terrains) == [hex_map.palette.find(number).name for number in ids]
    assert np.allclose(np.loadtxt(places), space.points(tops), atol=1e-4)


def test_the_gdscript_parses_and_passes_the_linter(missing):
    if subprocess.run([sys.executable, "-c", "import gdtoolkit"], capture_output=True).returncode:
        missing("gdtoolkit is not installed")
    script = ROOT / "examples" / "godot" / "hex_map_data.gd"
    report = subprocess.check_output([sys.executable, "-m", "gdtoolkit.linter", script], text=True)
    assert "no problems found" in report
