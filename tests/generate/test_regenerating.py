import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hex_terrain_addon.gameplay.checks import check
from hex_terrain_addon.generate.world import (
    STAGES,
    WorldSettings,
    generate,
    regenerate,
    sea_level_of,
)
from hex_terrain_addon.model.cells.palette import Palette, Terrain
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import collecting
from tests.generate.soundness import assert_sound
from tests.strategies import maps, seeds

ISLAND = generate(shapes.hexagon(16), WorldSettings())
OVER_A_RELIEF = ("water", "rivers", "biomes", "forests")


def ridge(**details):
    """A north-south range on a low plain, with sea to the west and the east."""
    hex_map = HexMap(shapes.rectangle(41, 30), **details)
    off_crest = np.abs(hex_map.layout.to_offset(hex_map.cells())[:, 0] - 20)
    hex_map.set(
        hex_map.cells(), elevation=np.where(off_crest > 17, 2, np.maximum(15 - 4 * off_crest, 4))
    )
    return hex_map


@pytest.mark.parametrize(
    ("stage", "layers"),
    [
        ("relief", {"elevation"}),
        ("rivers", {"river"}),
        ("biomes", {"terrain"}),
        ("forests", {"plants"}),
        ("towns", {"wall", "road", "farms", "buildings", "plants"}),
    ],
)
def test_a_stage_changes_only_its_own_layers(stage, layers):
    assert regenerate(ISLAND, WorldSettings(seed=5), [stage]).changes_since(ISLAND).layers == layers


def test_a_sculpted_relief_is_kept_and_given_rivers():
    before = ridge()
    after = regenerate(before, WorldSettings(), OVER_A_RELIEF)
    assert after.changes_since(before).layers == {"water", "river", "terrain", "plants"}
    assert before == ridge()
    assert_sound(after)


def test_a_hollow_fills_to_its_rim():
    hex_map = ridge()
    hex_map.set(hexes.within((3, 14), 3), elevation=7)
    hex_map.set(hexes.within((3, 14), 1), elevation=5)
    assert regenerate(hex_map, WorldSettings(), ["water"]).get((3, 14), "water") == 7


@pytest.mark.parametrize(("wind", "windward"), [("west", -1), ("east", 1)])
def test_land_behind_a_range_lies_in_its_rain_shadow(wind, windward):
    hex_map = regenerate(ridge(), WorldSettings(wind=wind), OVER_A_RELIEF)
    side = windward * (hex_map.layout.to_offset(hex_map.cells())[:, 0] - 20)
    plants = hex_map.get(hex_map.cells(), "plants")
    assert plants[(side > 2) & (side < 8)].mean() > 5 * plants[(side < -2) & (side > -8)].mean()


@given(seeds, st.sampled_from(hexes.within((0, 0), 12).tolist()), st.integers(0, 9))
def test_a_selection_is_made_anew_and_fits_the_rest(seed, centre, radius):
    chosen = hexes.within(centre, radius)
    after = regenerate(ISLAND, WorldSettings(seed=seed), cells=chosen)
    assert (hexes.distance(after.changes_since(ISLAND).cells, centre) <= radius).all()
    assert_sound(after)


@settings(max_examples=10)
@given(seeds)
def test_new_rivers_leave_roads_standing(seed):
    assert check(regenerate(ISLAND, WorldSettings(seed=seed, rivers=1), ["rivers"])) == []


@given(maps(side=14, with_optional=True), st.sets(st.sampled_from(list(STAGES))), st.integers(1, 3))
def test_any_map_keeps_its_other_cells_and_its_painted_colors(hex_map, stages, stride):
    chosen = hex_map.cells()[::stride]
    change = regenerate(hex_map, WorldSettings(), stages, chosen).changes_since(hex_map)
    assert np.isin(hexes.sort_keys(change.cells), hexes.sort_keys(chosen)).all()
    assert "color" not in change.layers


def test_an_artists_palette_is_matched_by_name_then_color_and_only_added_to():
    own = (
        Terrain(9, "Meadow", "#80b050"),
        Terrain(4, "SAND", "#ff00ff"),
        Terrain(2, "Lava", "#ff3000"),
    )
    with collecting() as notices:
        after = regenerate(ridge(palette=Palette(own)), WorldSettings(), OVER_A_RELIEF)
    assert after.palette.terrains[:3] == own
    assert len(after.cells_with("Meadow")) and len(after.cells_with("SAND"))
    assert not len(after.cells_with("Lava"))
    assert "Grass" not in after.palette
    assert all(len(after.cells_with(terrain.id)) for terrain in after.palette.terrains[3:])
    assert any("Stone" in notice.message for notice in notices)


def test_it_warns_when_rivers_have_no_water_to_reach():
    with collecting() as notices:
        regenerate(HexMap(shapes.hexagon(6)), WorldSettings(), ["rivers"])
    assert "no sea or lake" in notices[0].message


def test_a_map_keeps_its_own_sea_level_unless_all_its_water_is_made_anew():
    world = WorldSettings(sea_level=40)
    assert regenerate(ISLAND, world, ["biomes", "forests"]) == ISLAND
    assert sea_level_of(regenerate(ISLAND, world, ["water"], hexes.within((0, 0), 9))) == 3
    assert sea_level_of(regenerate(ISLAND, world, ["water"])) == 40


def test_an_unknown_stage_is_refused():
    with pytest.raises(HexTerrainError, match="no stage 'river'"):
        regenerate(ISLAND, WorldSettings(), ["river"])
