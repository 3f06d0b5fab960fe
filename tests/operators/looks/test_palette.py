import pytest

from hex_terrain_addon.generate.endless import endless_map
from hex_terrain_addon.model.notices import collecting
from tests.scene.inspection import add_map, assert_holds, assert_shows, hilly_map, shown
from tests.scene.streaming.test_streaming import SETTINGS, go, streamed


@pytest.fixture
def live(bpy):
    return add_map()


def names(live):
    return [row.name for row in live.root.hex_terrain.terrains]


def test_renaming_reordering_and_adding_repaint_nothing(bpy, live):
    live.root.hex_terrain.active_terrain_index = 1
    live.root.hex_terrain.terrains[1].name = " Beach "
    bpy.ops.hex_terrain.move_terrain(direction="UP")
    assert bpy.ops.hex_terrain.move_terrain(direction="UP") == {"CANCELLED"}
    assert live.active_terrain.name == "Beach" and live.root.hex_terrain.active_terrain_index == 0
    bpy.ops.hex_terrain.add_terrain()
    bpy.ops.hex_terrain.add_terrain()
    assert names(live)[:2] == ["Beach", "Grass"] and names(live)[-2:] == ["Terrain", "Terrain 2"]
    assert live.active_terrain.name == "Terrain 2"
    assert not live.read().changes_since(hilly_map())
    assert_shows(live, hilly_map())


def test_moving_the_first_terrain_keeps_it_active(bpy, live):
    bpy.ops.hex_terrain.move_terrain(direction="DOWN")
    assert live.active_terrain.name == names(live)[1] == "Grass"


def test_a_swatch_recolours_its_cells(live):
    live.root.hex_terrain.terrains[1].color = (1, 0, 0)
    expected = hilly_map()
    expected.palette = expected.palette.edited("Sand", color="#ff0000")
    assert_holds(live, expected)


@pytest.mark.parametrize("name", ["grass", ""])
def test_a_taken_or_empty_name_is_refused(live, name):
    with collecting() as notices:
        live.root.hex_terrain.terrains[1].name = name
    assert len(notices) == 1 and live.read() == hilly_map()


def test_a_terrain_in_use_is_removed_only_with_a_replacement(bpy, live):
    live.active_terrain = "Sand"
    with pytest.raises(RuntimeError, match="cells are Sand"):
        bpy.ops.hex_terrain.remove_terrain()
    assert live.read() == hilly_map()
    bpy.ops.hex_terrain.remove_terrain(replacement="Snow")
    assert "Sand" not in names(live)
    assert (live.read().cells_with("Snow") == hilly_map().cells_with("Sand")).all()
    assert_shows(live)


def test_an_unused_terrain_is_removed_without_asking_but_never_the_last(bpy):
    bpy.ops.hex_terrain.new_map(radius=1)
    settings = bpy.context.object.hex_terrain
    settings.active_terrain_index = 5
    for _ in range(5):
        bpy.ops.hex_terrain.remove_terrain()
    assert [row.name for row in settings.terrains] == ["Grass"]
    with pytest.raises(RuntimeError, match="at least one"):
        bpy.ops.hex_terrain.remove_terrain()


@pytest.mark.slow
def test_an_endless_world_grows_the_replacement_of_a_removed_terrain(bpy):
    live = streamed(bpy, endless_map(settings=SETTINGS), overview=False)
    was = live.read().palette.find(live.read().get((0, 0), "terrain").item())
    live.active_terrain = was.name
    bpy.ops.hex_terrain.remove_terrain(replacement="Snow")
    go(bpy, 0.5, 0.5)
    assert live.read().get((0, 0), "terrain") == live.read().palette.find("Snow").id
    assert (0, 0) in shown(live)
