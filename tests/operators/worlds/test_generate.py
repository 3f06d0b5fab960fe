import pytest

from hex_terrain_addon.generate.world import WorldSettings, generate, sea_level_of
from hex_terrain_addon.model.grid import hexes, shapes
from hex_terrain_addon.model.settings import Settings


def active(bpy):
    from hex_terrain_addon.scene.live import active_map

    return active_map(bpy.context)


def test_with_no_arguments_it_adds_the_default_island(bpy):
    assert bpy.ops.hex_terrain.generate() == {"FINISHED"}
    assert active(bpy).read() == generate(shapes.hexagon(18), WorldSettings())
    assert active(bpy).root.children


def test_a_preset_gives_the_settings_that_are_not_passed(bpy):
    bpy.ops.hex_terrain.generate(preset="PLAINS", land=50, width=16, height=12, orientation="FLAT")
    world, settings = WorldSettings(preset="plains", land=50), Settings(orientation="flat")
    assert active(bpy).read() == generate(shapes.rectangle(16, 12, "flat"), world, settings)


def test_redoing_with_another_preset_keeps_only_what_the_artist_changed(bpy):
    # A redo passes every property, as the first run left it.
    shown = {"land": 88, "mountains": 0.0, "erosion": 0.9, "moisture": 0.4, "towns": 5}
    bpy.ops.hex_terrain.generate(radius=9, preset="HIGHLANDS", last_preset="plains", **shown)
    world = WorldSettings(preset="highlands", erosion=0.9)
    assert active(bpy).read() == generate(shapes.hexagon(9), world)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"radius": -1}, "0 or more"), ({"width": 4001, "height": 4000}, "limit")],
)
def test_a_bad_size_is_refused_and_adds_nothing(bpy, arguments, cause):
    with pytest.raises(RuntimeError, match=cause):
        bpy.ops.hex_terrain.generate(**arguments)
    assert not bpy.data.objects


def test_regenerating_keeps_the_relief_and_the_sea_and_can_be_undone(bpy):
    bpy.ops.hex_terrain.generate(radius=10, sea_level=7)
    before = active(bpy).read()
    bpy.ops.ed.undo_push()
    bpy.ops.hex_terrain.regenerate(seed=4, moisture=0.9)
    bpy.ops.ed.undo_push()
    after = active(bpy).read()
    assert after.changes_since(before).layers == {"terrain", "plants", "river"}
    assert sea_level_of(after) == 7
    bpy.ops.ed.undo()
    assert active(bpy).read() == before


def test_regenerating_stays_inside_the_selection_if_there_is_one(bpy):
    from hex_terrain_addon.viewport import selection

    bpy.ops.hex_terrain.generate(radius=10)
    before = active(bpy).read()
    with pytest.raises(RuntimeError, match="no cells are selected"):
        bpy.ops.hex_terrain.regenerate(only_selected=True)
    selection.select(active(bpy), hexes.within((0, 0), 4))
    bpy.ops.hex_terrain.regenerate(stages={"BIOMES"}, temperature=0)
    assert hexes.distance(active(bpy).read().changes_since(before).cells, (0, 0)).max() == 4


def test_a_world_is_made_in_the_chosen_style(bpy):
    bpy.ops.hex_terrain.generate(radius=9, style="LANDSCAPE", river_kind="EDGES")
    hex_map = active(bpy).read()
    assert hex_map.settings.is_landscape and hex_map.uses("landform") and hex_map.uses("edge_river")
