import json
from hashlib import sha256

import numpy as np
import pytest

import hex_terrain_addon as ht
from hex_terrain_addon import HexTerrainError, WorldSettings, hexes
from hex_terrain_addon.editing.brush.own_layers import remove_choice
from hex_terrain_addon.generate.endless import endless_map, freeze, glance
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.cells.landforms import MOUNTAIN
from hex_terrain_addon.model.cells.pages import PRESENT, cells_of_page
from hex_terrain_addon.model.endless import patch
from hex_terrain_addon.model.endless.recipe import Recipe
from hex_terrain_addon.model.endless.world import generated_page, patch_layers
from hex_terrain_addon.model.limits import MAX_COORDINATE
from hex_terrain_addon.model.styles import styled
from hex_terrain_addon.model.surroundings import Surroundings
from tests.meshing.sheet import Welded, assert_one_sheet, corners_of

FAR = (500_000, -700_000)
WET = WorldSettings(preset="highlands", rivers=1, towns=20)
LANDSCAPE = styled(ht.Settings(), "landscape")
MEADOW = WorldSettings(preset="plains", land=100, rivers=0, towns=0)


def edited():
    hex_map = endless_map(WET)
    hex_map.add_layer(ht.Layer("fence", "boolean", on="edges"))
    ht.apply_brush(hex_map, (64, 10), mode="raise", radius=2)
    ht.apply_brush(hex_map, FAR, mode="erase", radius=1)
    hex_map.set(hexes.within((20, 20), 9), water=None, river=None, plants=0, terrain="Grass")
    hex_map.set_edges((0, 5), 3, fence=True)
    ht.add_entity(hex_map, "obstacle", (64, 10))
    ht.add_entity(hex_map, "obstacle", (-900, 0))
    return hex_map


@pytest.mark.parametrize(
    ("recipe", "expected"),
    [
        (Recipe(seed=1), "92ff4ccef9ee6bfb"),
        (
            Recipe(seed=2, land=88, breadth=44, mountains=0.75, rivers=1, towns=20),
            "7a29b8a5cf6a42a9",
        ),
        (
            Recipe(seed=3, land=30, breadth=15, temperature=0.9, moisture=0.2, wind="north"),
            "0e9cf2c89325a4d0",
        ),
    ],
)
def test_generator_version_1_never_changes(recipe, expected):
    """Saved worlds hold only a recipe. If this fails, add a version; never change the hash."""
    digest = sha256()
    for key in (0, 0), (-1, -1), (3, -2), (-40, 77), (15_000, -15_000), (15_625, 0):
        for name, column in sorted(generated_page(recipe, key).items()):
            digest.update(name.encode() + column.astype("<i4").tobytes())
    assert digest.hexdigest()[:16] == expected


def test_generator_version_2_never_changes():
    digests = []
    for recipe in (
        Recipe(generator=2, seed=1, landforms=True, moisture=0.2),
        Recipe(generator=2, seed=2, land=88, landforms=True, river_kind="edges"),
    ):
        digest = sha256()
        for key in (0, 0), (-1, -1), (15_000, -15_000):
            for name, column in sorted(generated_page(recipe, key).items()):
                digest.update(name.encode() + column.astype("<f4").tobytes())
        digests.append(digest.hexdigest()[:16])
    assert digests == ["048f351fc40893cb", "423fb08f3515b806"]


def test_an_endless_landscape_has_landforms_that_can_be_erased_and_saved(tmp_path):
    hex_map = endless_map(WET.replace(river_kind="edges"), LANDSCAPE)
    cells = hexes.within((0, 0), 40)
    around = Surroundings.of(hex_map, cells)
    assert around.edge_rivers.any() and np.array_equal(around.edge_rivers, around.drawn_edge_rivers)
    peaks = cells[around.landforms[:, 6] == MOUNTAIN]
    assert len(peaks) > 50 and not hex_map.get(peaks, "road").any()
    hex_map.set(peaks[0], landform=None, fine_height=None)
    for name in "world.json", "world.pb":
        ht.save(hex_map, tmp_path / name)
        assert ht.load(tmp_path / name) == hex_map
    assert freeze(hex_map, cells).get(peaks[:2], "landform").tolist() == [0, MOUNTAIN]
    assert endless_map(WET).endless.generator == 1


def test_the_order_of_visits_does_not_matter():
    cells = np.concatenate([hexes.within(at, 5) for at in ((0, 0), (300, 64), FAR)])
    generated_page.cache_clear()
    first = endless_map(WET).read(cells, ["elevation", "terrain", "river", "plants"])
    generated_page.cache_clear()
    for part in np.array_split(np.arange(len(cells)), 9)[::-1]:
        for name, values in endless_map(WET).read(cells[part], first).items():
            assert np.array_equal(values, first[name][part])


@pytest.mark.parametrize("corner", [(-32, -32), (17, 45), (-107, 90), (500_021, -699_987)])
@pytest.mark.parametrize("settings", [None, LANDSCAPE], ids=["stepped", "landscape"])
def test_a_page_cut_anywhere_else_holds_the_same_cells(corner, settings):
    hex_map = endless_map(WET.replace(river_kind="edges" if settings else "cells"), settings)
    cells = patch.cells_round((0, 0)) + corner
    inner = np.stack([patch.without_margin(axis) for axis in cells.T], axis=-1)
    for name, values in patch_layers(hex_map.endless, cells).items():
        assert np.array_equal(patch.without_margin(values), hex_map.get(inner, name)), name


@pytest.mark.parametrize("preset", ["highlands", "archipelago"])
def test_rivers_and_roads_are_built_and_no_water_hangs(preset):
    hex_map, cells = endless_map(WET.replace(preset=preset)), hexes.within((0, 0), 60)
    around = Surroundings.of(hex_map, cells)
    wet, flows = around.submerged[:, 6], around.outflows.any(axis=1)
    assert flows.any() and np.array_equal(around.outflows, around.drawn_outflows)
    assert np.array_equal(around.roads, around.drawn_roads)
    assert (flows | wet)[around.inflows.any(axis=1)].all(), "a river ends on dry land"
    assert not (around.levels[:, :6] < around.levels[:, 6:])[wet].any()


def test_a_glance_shows_edits_and_nearly_the_ground_without_making_pages():
    hex_map, cells = edited(), hexes.within((1000, 0), 30)
    assert not glance(hex_map, FAR)[PRESENT]
    made = generated_page.cache_info().misses
    rough = glance(hex_map, cells)["elevation"]
    assert generated_page.cache_info().misses == made
    assert (rough == hex_map.get(cells, "elevation")).mean() > 0.6


def test_only_edited_pages_are_stored():
    hex_map = endless_map()
    hex_map.get(hexes.within(FAR, 40), "elevation")
    assert not hex_map.pages
    ht.apply_brush(hex_map, (64, 10), mode="raise", radius=1)
    assert set(hex_map.pages) == {(0, 0), (1, 0)}
    ht.apply_brush(hex_map, (64, 10), mode="lower", radius=1)
    assert not hex_map.pages


@pytest.mark.parametrize("name", ["world.json", "world.pb"])
def test_edits_and_erasures_survive_a_file(tmp_path, name):
    hex_map = edited()
    hex_map.remove(cells_of_page((9, 9), np.ones(4096, bool)))
    ht.save(hex_map, tmp_path / name)
    generated_page.cache_clear()
    again = ht.load(tmp_path / name)
    assert again == hex_map and again.pages.keys() == hex_map.pages.keys()
    assert again.contains([FAR, (600, 600), (700, 700)]).tolist() == [False, False, True]
    assert again.get((64, 10), "elevation") == endless_map(WET).get((64, 10), "elevation") + 1


def test_a_world_of_a_later_generator_is_refused(tmp_path):
    ht.save(endless_map(), path := tmp_path / "world.json")
    document = json.loads(path.read_text())
    document["endless"] |= {"generator": 99, "volcanoes": 1}
    path.write_text(json.dumps(document))
    with pytest.raises(HexTerrainError, match=r"generator version 99.*update"):
        ht.load(path)


def test_a_frozen_region_equals_its_source():
    source = edited()
    cells = hexes.unique(np.concatenate([hexes.within((40, 10), 42), hexes.within(FAR, 3)]))
    frozen = freeze(source, cells)
    kept = cells[source.contains(cells)]
    assert not frozen.is_endless and np.array_equal(frozen.cells(), kept)
    for name in source.layers:
        assert np.array_equal(frozen.get(kept, name), source.get(kept, name))
    assert np.array_equal(ht.top_heights(frozen, kept), ht.top_heights(source, kept))
    assert list(frozen.entities) == [source.entities[0]]


@pytest.mark.parametrize(("orientation", "sign"), [("pointy", 1), ("flat", -1)])
def test_the_ground_has_no_cracks_at_the_limit(orientation, sign):
    source = endless_map(WET, ht.Settings(orientation=orientation, chunk_size=5))
    frozen = freeze(source, hexes.within(np.full(2, sign * (MAX_COORDINATE - 6)), 6))
    assert_one_sheet(frozen)
    chunks = {key: mesh_chunk(Window(source, key)) for key in chunks_of(frozen)}
    welded = Welded.of(corners_of(chunks, "ground"))
    edges = (len(welded.edges) + len(welded.open_edges())) // 2
    assert len(welded.points) - edges + len(welded.triangles) == 1


def test_there_is_nothing_to_edit_beyond_the_limit():
    hex_map, beyond = endless_map(), (MAX_COORDINATE + 1, 0)
    assert hex_map.contains([(MAX_COORDINATE, 0), beyond]).tolist() == [True, False]
    for edit in (
        lambda: ht.apply_brush(hex_map, beyond),
        lambda: ht.apply_brush(hex_map, (MAX_COORDINATE, 0), mode="add", radius=1),
        lambda: hex_map.add(beyond),
        lambda: freeze(hex_map, beyond),
    ):
        with pytest.raises(HexTerrainError, match="beyond the limit of 1,000,000"):
            edit()
    assert not hex_map.pages


@pytest.mark.parametrize(
    "work",
    [
        len,
        ht.HexMap.wrap,
        ht.connected_regions,
        lambda hex_map: ht.set_sea_level(hex_map, 5),
        lambda hex_map: ht.resize(hex_map, left=1),
        lambda hex_map: ht.regenerate_world(hex_map, WorldSettings()),
        lambda hex_map: ht.find_path(hex_map, (0, 0), (1000, 0)),
        lambda hex_map: ht.line_of_sight(hex_map, (0, 0), FAR),
        lambda hex_map: ht.movement_range(hex_map, (0, 0), 1e9),
    ],
)
def test_work_that_would_never_end_is_refused(work):
    with pytest.raises(HexTerrainError, match="endless map"):
        work(endless_map(MEADOW))


def test_a_fill_works_only_where_it_is_enclosed():
    hex_map = endless_map(WorldSettings(land=0))
    with pytest.raises(HexTerrainError, match="more than 200 steps"):
        ht.apply_brush(hex_map, (0, 0), mode="paint", terrain="Snow", shape="fill")
    hex_map.set(hexes.ring((0, 0), 3), terrain="Stone")
    change = ht.apply_brush(hex_map, (0, 0), mode="paint", terrain="Snow", shape="fill")
    assert len(change.cells) == 19


def test_a_path_is_found_on_unedited_ground_and_none_into_or_out_of_a_pen():
    hex_map, pen = endless_map(MEADOW), (-70, 3)
    assert len(ht.find_path(hex_map, (0, 0), pen).cells) > 70
    hex_map.set(hexes.ring(pen, 2), walkable=False)
    assert ht.find_path(hex_map, pen, (0, 0)) is None
    assert ht.find_path(hex_map, (0, 0), pen) is None


def test_the_check_finds_a_generated_river_that_an_edit_on_the_next_page_dams():
    hex_map = endless_map(WET)
    assert ht.check(hex_map) == []
    border = np.stack([np.full(256, 63), np.arange(-128, 128)], axis=-1)
    spring = border[hex_map.get(border, "river") == 1][0]
    hex_map.set(spring + hexes.DIRECTIONS[0], elevation=90)
    assert [(f.code, f.cell) for f in ht.check(hex_map)] == [("river-uphill", tuple(spring))]


def test_symmetry_choices_and_terrains_need_no_list_of_cells():
    hex_map = endless_map(MEADOW)
    hex_map.add_layer(ht.Layer("side", "choice").with_choices("Red"))
    change = ht.apply_brush(hex_map, (5, 0), mode="layer", layer="side", mirror_x=True)
    assert change.cells.tolist() == [[-5, 0], [5, 0]]
    remove_choice(hex_map, "side", "Red")
    assert not hex_map.pages

    hex_map.set((0, 0), elevation=50)
    grass, cells = hex_map.palette.find("Grass").id, hexes.within((0, 0), 20)
    hex_map.replace_terrain("Grass", "Mud")
    hex_map.palette = hex_map.palette.without(grass)
    assert grass not in hex_map.get(cells, "terrain")
    assert hex_map.edited_cells().tolist() == [[0, 0]]
