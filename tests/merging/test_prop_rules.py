from hex_terrain_addon import HexMap, shapes
from hex_terrain_addon.merging.three_way import merge_maps
from hex_terrain_addon.model.props.rules import PropRule


def test_each_sides_new_terrain_keeps_its_own_props():
    base = HexMap(shapes.hexagon(1))
    sides = {"Moor": base.copy(), "Orchard": base.copy()}
    for name, side in sides.items():
        side.palette = side.palette.added(name, "#808080")
        side.props = (PropRule("plants", name, terrain=side.palette.find(name).id),)
    result = merge_maps(base, *sides.values())
    merged = result.hex_map
    found = {merged.palette.find(rule.terrain).name: rule.collection for rule in merged.props}
    assert found == {"Moor": "Moor", "Orchard": "Orchard"} and not result.conflicts


def test_rules_that_nobody_changed_keep_their_order():
    base = HexMap(shapes.hexagon(1))
    base.props = (PropRule("plants", count=2), PropRule("farms", count=3))
    theirs = base.copy()
    theirs.set((0, 0), elevation=2)
    assert merge_maps(base, base.copy(), theirs).hex_map == theirs
