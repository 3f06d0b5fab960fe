from pathlib import Path

import numpy as np

from hex_terrain_addon.cli.commands import build
from hex_terrain_addon.files import load
from hex_terrain_addon.model.notices import warn

from ..formats.images.test_headers import png
from ..formats.importers.tiled.maps import layer, tmx


def test_an_image_fills_a_layer_of_a_map_in_place(command, bpy):
    Path("white.png").write_bytes(png(np.full((4, 4), 255, np.uint8)))
    command("new -o map.json --radius 2")
    assert command("convert white.png --layer plants --onto map.json -o map.json --strict")[0] == 0
    hex_map = load("map.json")
    assert hex_map.get(hex_map.cells(), "plants").tolist() == [100] * 19


def test_a_tiled_map_converts_for_release(command):
    Path("a.tmx").write_text(tmx(layer([[1, 2]])))
    for output in ("a.pb", "plain.json", "release.json --release"):
        assert command(f"convert a.tmx --strict -o {output}")[0] == 0
    assert load("a.pb") == load("release.json") == load("a.tmx")
    assert Path("release.json").stat().st_size > Path("plain.json").stat().st_size
    status, _, said = command("convert a.tmx -o a.csv --release")
    assert status == 1 and ".json, .pb" in said


def test_strict_holds_back_every_file_of_a_build_that_warns(command, bpy, monkeypatch):
    command("new -o map.json --radius 1")
    assert command("build map.json -o a.gltf --strict")[0] == 0
    before = {path.name: path.read_bytes() for path in Path().iterdir()}
    assert set(before) == {"map.json", "a.gltf", "a.bin"}

    def build_and_warn(*arguments, real=build.build):
        real(*arguments)
        warn("a model is missing")

    monkeypatch.setattr(build, "build", build_and_warn)
    status, _, said = command("build map.json -o a.gltf --strict --chunk-size 1")
    assert status == 1 and "a model is missing" in said and "nothing was written" in said
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == before
