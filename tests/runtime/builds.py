"""Builds of the example level that both engines' kits are tried on, and what is true of them."""

import numpy as np

import hex_terrain_addon as ht
from examples.river_crossing import BRIDGE, FAR_BANK, START, WOODS, river_crossing
from hex_terrain_addon.export.build import build
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.model.surface import surface_of

SPACE = BuildOptions(preset="web").engine_space
LAKE, MEADOW = (-1, 7), (1, 5)
PROP_KINDS = ("nodes", "instanced", "merged", "chunks")
LAP = 8 * 3**0.5  # of the globe


def level(style="terraced"):
    hex_map = river_crossing()
    hex_map.settings = ht.styled(hex_map.settings, style).replace(chunk_size=7)
    return hex_map


def globe():
    hex_map = ht.HexMap(ht.shapes.rectangle(8, 24), ht.Settings(wrap_columns=8, chunk_size=4))
    hex_map.set((0, 1), elevation=1, plants=100)
    ht.add_entity(hex_map, "spawn", (2, 0))
    return hex_map


def write_builds(folder, preset, **landscape):
    """Returns the plan that the engines' scripts follow."""
    build(level(), folder / "level.glb", BuildOptions(preset=preset))
    build(level("landscape"), folder / "land.glb", BuildOptions(preset="mobile", **landscape))
    build(globe(), folder / "globe.glb", BuildOptions(preset=preset, per_chunk=True, lods=1))
    named = {"start": START, "bridge": BRIDGE, "far_bank": FAR_BANK, "woods": WOODS}
    named |= {"lake": LAKE, "meadow": MEADOW}
    return {
        "cells": named,
        "in_river": _in_river(),
        "points": SPACE.points(_points()).round(4).tolist(),
        "lap": LAP,
    }


def write_far_props(folder, preset):
    """A wood and a tower, marked to vanish at 20 units. Returns a build of each kind."""
    hex_map = ht.HexMap(ht.shapes.rectangle(6, 1), ht.Settings(chunk_size=4, cell_size=2))
    hex_map.set((0, 0), plants=100)
    hex_map.set((5, 0), landmark="tower")
    options = BuildOptions(preset=preset, lean=True, prop_distance=10)
    paths = []
    for kind in PROP_KINDS:
        own = options.replace(per_chunk=True) if kind == "chunks" else options.replace(props=kind)
        build(hex_map, folder / f"far_{kind}.glb", own)
        paths.append(folder / f"far_{kind}{'/manifest.json' if own.per_chunk else '.glb'}")
    return paths


def _in_river():
    """A river bends inside a cell, so this is the middle of an edge that it crosses."""
    ends = surface_of(level()).standing_places(np.array([(5, 2), (5, 3)]))
    return SPACE.points(ends.mean(axis=0)).tolist()


def _points():
    """On the Landscape's ground, away from the road and the water."""
    hex_map = level("landscape")
    cells = np.array([(5, 6), (6, 6), (2, 1), (3, 1), (2, 2), WOODS]).repeat(5, axis=0)
    flat = hex_map.layout.to_world(cells) + np.random.default_rng(0).uniform(-0.8, 0.8, (30, 2))
    return np.column_stack([flat, surface_of(hex_map).ground_heights(flat)])


def assert_played_through(seen):
    hex_map = level()
    assert seen["reach"] == ht.movement_range(hex_map, START, 3).cells.tolist()
    assert seen["arrived"] == list(FAR_BANK)
    assert seen["fog"] == [1, 0]
    bank = ht.top_heights(hex_map, START)
    assert min(seen["walked"]) > bank - 0.05 > seen["river_height"] > seen["river_bed"]
    assert seen["bridge_height"] > bank


def assert_heights_hold(seen, plan):
    assert np.allclose(seen["landscape"], [y for _, y, _ in plan["points"]], atol=0.04)
    assert np.ptp(seen["landscape"]) > 0.2
    crossing = np.round(
        seen["crossing"], 3
    ).tolist()  # from place to place, over the Landscape's bridge
    assert min(crossing) > min(crossing[0], crossing[-1]) - 0.03, crossing
    ours, by_ray = np.transpose(seen["terraces"])
    assert np.allclose(ours, by_ray, atol=1e-3) and len(np.unique(ours.round(2))) > 4
    assert np.isclose(seen["lake_height"], surface_of(level()).water_heights(LAKE), atol=1e-3)
    assert seen["dry_and_off_the_map"] == [None, None]


def assert_overlay_shows(colors):
    """Mean colours of small patches of the screen, from 0 to 255."""
    colors = {name: np.array(color[:3], float) for name, color in colors.items()}

    def change(a, b):
        return np.abs(colors[a] - colors[b]).max()

    assert colors["meadow"][1] > max(colors["meadow"][[0, 2]]) + 15
    assert colors["meadow_in_range"][2] > colors["meadow"][2] + 15
    assert colors["meadow_on_path"].min() > 200
    assert colors["meadow_owned"][0] > colors["meadow"][0] + 25
    for name in ("lake", "woods"):
        assert colors[f"{name}_in_fog"].max() < 45 < colors[name].max()
    assert change("woods", "woods_cleared") > 10 > change("woods_cleared", "meadow") / 2


def assert_only_water_moves(seen):
    """Counts of the pixels that differ between two moments."""
    assert seen["moved"]["lake"] > 20 and seen["moved"]["river"] > 3 and not seen["moved"]["meadow"]


def assert_globe_streams(seen):
    assert 0 < seen["near_chunks"] < seen["all_chunks"] == 12
    assert seen["first_loaded"] == [0, 0]
    assert seen["picked_laps_away"] == [0, 1]
    assert np.allclose(seen["heights_by_lap"], ht.top_heights(globe(), (0, 1)), atol=1e-3)
    assert seen["entities_made"] == 1 and seen["gaps_across_the_seam"] == 0
    assert "absent.data.json" in seen["missing"]
