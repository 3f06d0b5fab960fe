"""Swamps and frozen seas."""

import pytest

import hex_terrain_addon as ht
from hex_terrain_addon.generate.settings import WorldSettings
from hex_terrain_addon.generate.world import generate
from hex_terrain_addon.model.grid import shapes


@pytest.mark.parametrize(
    ("climate", "bed", "water"),
    [({"temperature": 0.2}, "Sea Ice", "ice"), ({"moisture": 0.9}, "Swamp", "murky")],
)
def test_a_landscape_has_beds_that_colour_some_of_its_water(climate, bed, water):
    cells, world = shapes.rectangle(36, 26, "pointy"), WorldSettings(seed=112, **climate)
    hex_map = generate(cells, world, ht.styled(ht.Settings(), "landscape"))
    is_wet = hex_map.get(cells, "water") > hex_map.get(cells, "elevation")
    is_bed = hex_map.get(cells, "terrain") == hex_map.palette.find(bed).id
    assert hex_map.palette.find(bed).water == water
    assert is_wet[is_bed].all() and 0 < is_bed.sum() < 0.8 * is_wet.sum()
    assert not generate(cells, world).palette.tinting
