import hashlib
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hex_terrain_addon.gameplay.graph import CellGraph
from hex_terrain_addon.gameplay.routes import connected_regions
from hex_terrain_addon.generate.settings import PRESETS
from hex_terrain_addon.generate.world import WorldSettings, generate
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.surroundings import Surroundings
from tests.generate.soundness import assert_sound, land_share
from tests.strategies import allowed, maps

SEEDS = int(os.environ.get("HEX_TERRAIN_WORLD_SEEDS", "4"))
CELLS = shapes.rectangle(48, 36)
OUTLINES = [
    (CELLS, "pointy"),
    (shapes.hexagon(18), "flat"),
    (shapes.rectangle(80, 60, "flat"), "flat"),
    (shapes.grow(shapes.hexagon(20), 600), "pointy"),
]
LAYERS = ("elevation", "terrain", "water", "river", "road", "wall", "plants", "farms", "buildings")
# A change that moves these gives every seed another world.
DIGESTS = {
    "island": "1ab4bbb32ac8f5bc",
    "continents": "abd73188e5d11df3",
    "archipelago": "ac68c5223a79d51d",
    "highlands": "77f44090bc792f07",
    "plains": "9dd634711f361aa0",
}

# Realms, players and symmetry refuse most outlines, and have tests of their own.
any_world = st.builds(
    WorldSettings,
    **{n: allowed(s) for n, s in WorldSettings.specs().items() if s.group != "strategy"},
)


def island(**values):
    return generate(CELLS, WorldSettings(**values))


def layer(hex_map, name):
    return hex_map.get(hex_map.cells(), name)


def count(hex_map, *terrains):
    return sum(len(hex_map.cells_with(name)) for name in terrains)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_seed_gives_a_sound_world_with_rivers_and_the_land_asked_for(preset):
    for seed in range(SEEDS):
        cells, orientation = OUTLINES[seed % len(OUTLINES)]
        world = WorldSettings(preset=preset, seed=seed)
        hex_map = generate(cells, world, Settings(orientation=orientation))
        assert_sound(hex_map)
        assert abs(land_share(hex_map) - world.land) <= 3
        assert layer(hex_map, "river").any()


@given(any_world, maps(every_layer=False, side=24))
def test_any_settings_on_any_outline_give_a_sound_world(world, outline):
    hex_map = generate(outline.cells(), world, outline.settings)
    assert_sound(hex_map)
    assert len(hex_map) == len(outline)
    assert abs(land_share(hex_map) - world.land) <= max(3, 100 / len(hex_map))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_seed_gives_the_same_world_everywhere(preset):
    digest = hashlib.sha256()
    for cells, orientation in OUTLINES[1:3]:
        world = WorldSettings(preset=preset, seed=7)
        hex_map = generate(cells, world, Settings(orientation=orientation))
        for name in LAYERS:
            digest.update(layer(hex_map, name).astype("<i4").tobytes())
    assert digest.hexdigest()[:16] == DIGESTS[preset]


@pytest.mark.parametrize(("side", "land"), [(7, 90), (8, 100), (30, 100), (30, 0)])
def test_lakes_do_not_upset_the_land_share_of_small_or_extreme_worlds(side, land):
    hex_map = generate(shapes.rectangle(side, side), WorldSettings(land=land))
    assert abs(land_share(hex_map) - land) <= 50 / side**2


def test_a_preset_fills_in_only_the_settings_that_are_not_given():
    world = WorldSettings(preset="plains", land=60)
    assert (world.land, world.mountains) == (60, PRESETS["plains"].defaults["mountains"])
    assert WorldSettings.from_dict({"preset": "plains", "land": 60}) == world
    assert world.replace(seed=2).land == 60


@pytest.mark.parametrize(
    ("values", "cause"),
    [({"preset": "moon"}, "one of island"), ({"land": 101}, "0 to 100"), ({"sed": 1}, "'sed'")],
)
def test_bad_settings_are_refused_with_the_cause(values, cause):
    with pytest.raises(HexTerrainError, match=cause):
        WorldSettings(**values)


def test_sea_level_moves_the_whole_world_up():
    low, high = island(sea_level=0), island(sea_level=5)
    assert (layer(high, "elevation") == layer(low, "elevation") + 5).all()
    assert (layer(high, "terrain") == layer(low, "terrain")).all()


def test_mountains_raise_the_land_and_erosion_wears_it_down():
    flat, worn, fresh = island(mountains=0), island(erosion=1), island(erosion=0)
    assert layer(flat, "elevation").max() + 4 < layer(fresh, "elevation").max()
    worn_bulk, fresh_bulk = ((layer(m, "elevation") - 3).clip(0).sum() for m in (worn, fresh))
    assert worn_bulk < 0.9 * fresh_bulk


def test_climate_chooses_biomes_and_forests():
    dry, wet = island(moisture=0.1, temperature=0.9), island(moisture=0.9, temperature=0.9)
    assert count(dry, "Desert") > 300 > 10 * count(wet, "Desert")
    assert count(wet, "Jungle") > 300 > 10 * count(dry, "Jungle")
    assert layer(wet, "plants").sum() > 10 * layer(dry, "plants").sum()


def test_the_north_is_colder():
    hex_map = island(preset="plains", latitude=1, moisture=0.8)
    assert hex_map.cells_with("Tundra")[:, 1].max() < hex_map.cells_with("Jungle")[:, 1].min()


@pytest.mark.parametrize(("preset", "fewest", "most"), [("island", 1, 1), ("archipelago", 8, 30)])
def test_presets_differ_in_their_large_landmasses(preset, fewest, most):
    graph = CellGraph(shapes.rectangle(80, 60))
    hex_map = generate(graph.cells, WorldSettings(preset=preset))
    sizes = np.bincount(graph.regions(Surroundings.of(hex_map, graph.cells).dry_edges))
    assert fewest <= (sizes > sizes.max() / 8).sum() <= most


def test_rivers_join_and_run_into_and_out_of_lakes():
    hex_map = generate(shapes.rectangle(80, 60), WorldSettings())
    around = Surroundings.of(hex_map, hex_map.cells())
    lake = around.submerged[:, 6] & (around.levels[:, 6] > WorldSettings().sea_level)
    assert (around.inflows.sum(axis=1)[~around.submerged[:, 6]] > 1).any()
    assert around.inflows[lake].any()
    assert around.outflows[lake].any()


def test_towns_are_walled_farmed_and_linked_by_roads():
    hex_map, graph = island(), CellGraph(CELLS)
    around = Surroundings.of(hex_map, graph.cells)
    walled, centres = layer(hex_map, "wall"), layer(hex_map, "buildings") == 100
    towns = graph.regions(walled[:, None] & walled[graph.neighbours])
    assert len(set(towns[walled])) == centres.sum() == 3
    assert len(set(graph.regions(around.roads)[centres])) == 1
    assert around.gates.any()
    assert layer(hex_map, "farms").any()
    assert not layer(hex_map, "plants")[walled].any()


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("preset", "towns"), [("archipelago", 6), ("highlands", 6), ("island", 1)])
def test_every_town_can_be_walked_out_of(preset, towns, seed):
    hex_map = island(preset=preset, towns=towns, seed=seed)
    regions, cells = connected_regions(hex_map), hex_map.cells()
    centres = cells[hex_map.get(cells, "buildings") == 100]
    outside = cells[~hex_map.get(cells, "wall")]
    assert len(centres)
    assert set(regions.label_of(centres)) <= set(regions.label_of(outside)) - {-1}


def test_towns_and_rivers_are_optional():
    hex_map = island(towns=0, rivers=0)
    for name in ("wall", "road", "farms", "buildings", "river"):
        assert not layer(hex_map, name).any()


def test_it_says_when_the_towns_do_not_fit():
    with collecting() as notices:
        island(towns=200)
    assert "of 200 towns" in notices[0].message
