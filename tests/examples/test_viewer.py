import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from docs.pictures.tile_kit import in_tiles
from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.export.presets import PRESETS
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surface import cell_shapes, top_heights
from tests.export.chunked.folders import build_folder, manifest_of
from tests.export.engines.three_js import VIEWER, browser_plan

pytestmark = pytest.mark.examples

MARKUP = "<b>Inn</b> & co"


def visit(folder, points, program):
    node, browser = program("node"), browser_plan()
    serve = [node, VIEWER / "serve.js", folder, "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            plan = {
                "url": server.stdout.readline().strip(),
                **browser,
                "points": points,
                "screenshot": str(folder.with_suffix(".png")),
            }
            drive = [node, Path(__file__).with_name("drive_viewer.cjs")]
            return plan | json.loads(
                subprocess.check_output(drive, input=json.dumps(plan).encode())
            )
        finally:
            server.kill()


def test_the_viewer_shows_the_map_streams_it_and_tells_the_clicked_cell(bpy, tmp_path, program):
    hex_map = HexMap(shapes.rectangle(24, 10) - (4, 2), Settings(chunk_size=6))
    cells = np.array([(-4, 4), (15, 0), (5, 3), (8, 5)])
    hex_map.set(shapes.hexagon(1) + cells[0], color="#e02020")
    hex_map.set(shapes.hexagon(1) + cells[1], color="#2020e0", elevation=3)
    hex_map.set(cells[2], terrain="Sand", elevation=1)
    hex_map.set((1, 0), plants=100)
    add_entity(hex_map, "landmark", cells[3], name=MARKUP)
    build_folder(hex_map, tmp_path / "world", preset="web", collider=True, navmesh=True, lods=1)
    middles = hex_map.layout.to_world(cells) + cell_shapes.shapes(hex_map.settings, cells).centres
    tops = np.column_stack([middles + (0.5, 0), top_heights(hex_map, cells)])  # noqa: RUF005

    seen = visit(tmp_path / "world", PRESETS["web"].engine.points(tops).tolist(), program)
    assert not seen["errors"]
    assert [panel[0] for panel in seen["panels"]] == [f"Cell {q}, {r}" for q, r in cells]
    assert seen["panels"][2][1:5] == ["elevation", "1", "terrain", "Sand"]
    assert MARKUP in seen["panels"][3]

    picture = Image.open(seen["screenshot"]).convert("RGB")
    red, blue = (picture.getpixel(tuple(map(int, pixel))) for pixel in seen["pixels"][:2])
    assert np.allclose([red, blue], [(224, 32, 32), (32, 32, 224)], atol=30)
    assert seen["pixels"][0][0] < picture.width / 2 < seen["pixels"][1][0]

    chunks = manifest_of(tmp_path / "world")["chunks"]
    assert len(seen["first"]) == len(chunks) > 2 * len(seen["near"]) and [-1, 0] in seen["near"]
    assert all(url.startswith(seen["url"]) for url in seen["requests"])
    kinds = [Path(url).suffix for url in seen["requests"] if "/chunk_" in url]
    assert kinds == [".glb"] * len(chunks) + [".json"] * len(chunks)


def test_the_viewer_shows_a_tile_kit_whose_chunks_have_no_meshes(bpy, tmp_path, program):
    hex_map = HexMap(shapes.rectangle(24, 10) - (4, 2), Settings(chunk_size=6))
    hex_map.set(shapes.hexagon(1) + np.array((-4, 4)), terrain="Sand")
    hex_map = in_tiles(hex_map)
    build_folder(hex_map, tmp_path / "world", preset="web")
    chunks = manifest_of(tmp_path / "world")["chunks"]
    assert not any(chunk["file"] for chunk in chunks)
    west = min(chunk["bounds"]["min"][0] for chunk in chunks)
    assert west == pytest.approx(hex_map.layout.to_world(hex_map.cells())[:, 0].min() - 3**0.5 / 2)

    for path in (tmp_path / "world" / chunk["data"] for chunk in chunks):
        data = json.loads(path.read_text())
        for placement in data["placements"]:
            placement["scale"][0] *= -1 if placement["cell"] == [-3, 4] else 1  # a mirrored tile
        path.write_text(json.dumps(data))
    points = [[x + 0.3, 0, -y] for x, y in hex_map.layout.to_world([(-4, 4), (-3, 4)]).tolist()]
    seen = visit(tmp_path / "world", points, program)
    assert not seen["errors"]
    assert [panel[0] for panel in seen["panels"]] == ["Cell -4, 4", "Cell -3, 4"]
    picture = Image.open(seen["screenshot"]).convert("RGB")
    colors = [picture.getpixel(tuple(map(int, pixel))) for pixel in seen["pixels"]]
    assert np.allclose(colors, (227, 207, 148), atol=30)
