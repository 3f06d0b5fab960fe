import numpy as np
import pytest
from hypothesis import given, settings

from hex_terrain_addon import HexTerrainError, Layer, Settings, WorldSettings, hexes, shapes
from hex_terrain_addon.gameplay.graph import CellGraph
from hex_terrain_addon.generate.settings import PRESETS
from hex_terrain_addon.generate.world import generate, regenerate
from hex_terrain_addon.model.cells.landforms import DUNES, HILLS, MESA, MOUNTAIN
from hex_terrain_addon.model.drainage import river_flows
from hex_terrain_addon.model.styles import styled
from hex_terrain_addon.model.surroundings import Surroundings
from tests.generate.soundness import assert_sound, land_share
from tests.generate.test_world import any_world
from tests.strategies import maps

CELLS = shapes.rectangle(48, 36)
LANDSCAPE = styled(Settings(), "landscape")
each_kind = pytest.mark.parametrize("river_kind", ["cells", "edges"])


def landscape(**values):
    return generate(CELLS, WorldSettings(**values), LANDSCAPE)


def assert_edge_rivers_reach_water(hex_map):
    """Every edge runs as the generator meant, into another edge or into a lake or the sea."""
    cells = hex_map.cells()
    along = river_flows(hex_map, cells).along
    assert (hexes.pack_directions(along > 0) == hex_map.get(cells, "edge_river")).all()
    index, sides = np.nonzero(along > 0)
    turn = (sides + 1) % 6
    ahead = cells[index] + hexes.DIRECTIONS[turn]
    runs_on = along[index, turn] > 0
    runs_on |= river_flows(hex_map, ahead).along[np.arange(len(ahead)), sides - 1] > 0
    assert (runs_on | Surroundings.of(hex_map, ahead).submerged[:, 6]).all()


@each_kind
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_gives_a_sound_and_mostly_gentle_landscape(preset, river_kind):
    hex_map = landscape(preset=preset, seed=len(preset), river_kind=river_kind)
    assert_sound(hex_map)
    assert_edge_rivers_reach_water(hex_map)
    assert abs(land_share(hex_map) - WorldSettings(preset=preset).land) <= 3
    around = Surroundings.of(hex_map, CELLS)
    assert (around.rivers.any(), around.edge_rivers.any()) == (
        river_kind == "cells",
        river_kind == "edges",
    )
    assert around.cliffs[around.dry_edges].mean() < 0.06
    assert hex_map.get(CELLS, "fine_height").any()


def test_mountains_form_narrow_ranges_with_foothills_and_springs():
    hex_map = landscape()
    around, graph = Surroundings.of(hex_map, hex_map.cells()), CellGraph(CELLS)
    is_peak = around.landforms == MOUNTAIN
    peaks, beside = is_peak[:, 6], is_peak[:, :6].any(axis=1)
    assert 0.04 < peaks.sum() / (~around.submerged[:, 6]).sum() < 0.15
    assert np.bincount(graph.regions(is_peak[:, :6] & peaks[:, None])).max() >= 15
    deep = is_peak.all(axis=1)
    assert not (deep & deep[graph.neighbours].all(axis=1)).any()
    assert (around.landforms[beside & ~peaks, 6] == HILLS).mean() > 0.5
    springs = around.outflows.any(axis=1) & ~around.inflows.any(axis=1)
    assert beside[springs].mean() >= 0.5


def test_a_desert_has_dunes_and_a_few_mesas():
    hex_map = landscape(moisture=0.05, temperature=0.8)
    counts = np.bincount(hex_map.get(CELLS, "landform"))
    assert counts[DUNES] > 50 and 0 < counts[MESA] < 25
    dunes = CELLS[hex_map.get(CELLS, "landform") == DUNES]
    names = {hex_map.palette.find(int(t)).name for t in hex_map.get(dunes, "terrain")}
    assert names <= {"Desert", "Sand"}


@each_kind
def test_a_landscape_wraps(river_kind):
    world = WorldSettings(preset="highlands", river_kind=river_kind)
    hex_map = generate(CELLS, world, LANDSCAPE.replace(wrap_columns=48))
    assert_sound(hex_map)
    assert_edge_rivers_reach_water(hex_map)


@settings(max_examples=15)
@given(any_world, maps(every_layer=False, side=20))
def test_any_settings_on_any_outline_give_a_sound_landscape(world, outline):
    assert_sound(generate(outline.cells(), world, styled(outline.settings, "landscape")))


def test_one_stage_adds_landforms_to_an_old_map_and_closes_no_road_or_river():
    old = generate(CELLS, WorldSettings())
    assert not old.uses("landform") and regenerate(old, WorldSettings()).layers == old.layers
    new = regenerate(old, WorldSettings(), "landforms")
    assert new.changes_since(old).layers == {"landform", "fine_height"}
    peaks = CELLS[new.get(CELLS, "landform") == MOUNTAIN]
    assert len(peaks) > 30 and new.get(peaks, "elevation").min() >= 9
    assert not any(column.any() for column in new.read(peaks, ["river", "road"]).values())


def test_edge_rivers_outside_a_selection_are_kept():
    old = landscape(river_kind="edges")
    chosen = CELLS[:, 1] < 18
    new = regenerate(old, WorldSettings(seed=3, river_kind="edges"), "rivers", CELLS[chosen])
    before, after = (Surroundings.of(m, CELLS).edge_rivers for m in (old, new))
    assert (before == after)[~chosen].all() and (before != after).any()


def test_an_own_layer_named_landform_is_never_written():
    hex_map = generate(shapes.hexagon(6), WorldSettings())
    hex_map.add_layer(Layer("landform", "integer"))
    with pytest.raises(HexTerrainError, match="rename it"):
        regenerate(hex_map, WorldSettings(), "landforms")


def test_some_coasts_have_cliffs_and_most_do_not():
    around = Surroundings.of(landscape(preset="archipelago"), CELLS)
    coast = around.submerged[:, :6] & ~around.submerged[:, 6:]
    assert 0.03 < around.cliffs[coast].mean() < 0.4
