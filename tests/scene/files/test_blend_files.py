"""Maps in saved files: reopened, appended, linked and read from outside."""

import pytest

import hex_terrain_addon
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.scene.files.blend_files import read_maps
from hex_terrain_addon.scene.files.recovery import deleted_maps
from hex_terrain_addon.scene.live import active_map, maps_in
from tests.scene.inspection import (
    add_map,
    assert_holds,
    assert_shows,
    chunks,
    data_blocks,
    edit,
    hilly_map,
    reopen,
    save,
)


@pytest.fixture
def library(bpy, live, tmp_path):
    """A file with a map in the collection Level. The open file is then empty."""
    collection = bpy.data.collections.new("Level")
    bpy.context.scene.collection.children.link(collection)
    for member in (live.root, *live.root.children):
        collection.objects.link(member)
    save(tmp_path / "library.blend")
    bpy.ops.wm.read_homefile(use_empty=True)
    return tmp_path / "library.blend"


def test_a_reopened_file_has_its_cells_settings_and_active_terrain(bpy, live, tmp_path):
    live.root.hex_terrain.cell_size = 2.5
    live.active_terrain = "Snow"
    expected = edit(live, [(0, 0), (-70, 70)], elevation=-3, water=1, color="#102030")
    reopen(tmp_path / "map.blend")
    assert not live.exists
    assert_holds(active_map(bpy.context), expected)
    assert active_map(bpy.context).active_terrain.name == "Snow"


def test_a_file_saved_in_the_middle_of_a_draft_opens_as_it_was_stored(bpy, live, tmp_path):
    unfinished = live.read()
    unfinished.add([(0, 0), (30, 0)], elevation=9)
    live.begin().show(unfinished)
    reopen(tmp_path / "map.blend")
    assert_holds(active_map(bpy.context), hilly_map())


def test_without_the_add_on_a_file_shows_its_terrain_and_keeps_its_cells(bpy, library):
    hex_terrain_addon.unregister()
    bpy.ops.wm.open_mainfile(filepath=str(library))
    assert_shows(active_map(bpy.context), hilly_map())
    bpy.data.objects["Hex Map"].name = "Renamed"
    bpy.data.orphans_purge(do_recursive=True)
    reopen(library)
    hex_terrain_addon.register()
    assert read_maps(library) == {"Renamed": hilly_map()}
    live = active_map(bpy.context)
    assert_holds(live, edit(live, elevation=4))


@pytest.mark.parametrize(("kind", "name"), [("Collection", "Level"), ("Object", "Hex Map")])
def test_an_appended_map_is_edited_apart_from_one_of_the_same_name(bpy, library, kind, name):
    own = add_map(radius=1)
    bpy.ops.wm.append(directory=f"{library}/{kind}/", filename=name)
    bpy.context.view_layer.objects.active = bpy.data.objects["Hex Map.001"]
    appended = active_map(bpy.context)
    assert appended.read() == hilly_map()
    assert appended.lacks_chunks == (kind == "Object")
    assert_holds(appended, edit(appended, elevation=4))
    assert_holds(own, hilly_map(1))


def test_an_appended_map_that_was_never_edited_survives_its_root(bpy, library):
    bpy.ops.wm.append(directory=f"{library}/Object/", filename="Hex Map")
    bpy.data.objects.remove(bpy.data.objects["Hex Map"])
    reopen(library.with_name("other.blend"))
    bpy.ops.hex_terrain.recover_map()
    assert_holds(active_map(bpy.context), hilly_map())


def test_a_linked_map_is_read_only_until_it_is_made_local(bpy, library):
    bpy.ops.wm.link(
        directory=f"{library}/Collection/", filename="Level", instance_collections=False
    )
    reopen(library.with_name("other.blend"))
    live, before = active_map(bpy.context), data_blocks()
    assert_holds(live, hilly_map())
    with pytest.raises(HexTerrainError, match="linked from another file"):
        edit(live, elevation=4)
    assert data_blocks() == before
    bpy.ops.object.make_local(type="ALL")
    live = active_map(bpy.context)
    assert_holds(live, edit(live, elevation=4))


def test_a_local_root_with_linked_cells_gets_its_own(bpy, library):
    with bpy.data.libraries.load(str(library), link=True) as (_, wanted):
        wanted.objects = ["Hex Map"]
    bpy.context.scene.collection.objects.link(wanted.objects[0].copy())
    expected = edit(active_map(bpy.context), elevation=4)
    reopen(library.with_name("other.blend"))
    assert_holds(active_map(bpy.context), expected)


def test_a_newer_format_is_refused_and_left_untouched(bpy, live, tmp_path):
    live.store.index["hex_terrain_version"] = 99
    stored = live.store.index["header"], live.store.revision
    with collecting() as notices:
        reopen(tmp_path / "newer.blend")
    assert "newer Hex Terrain" in notices[0].message
    live, before = active_map(bpy.context), data_blocks()
    live.root.hex_terrain.cell_size = 3
    for attempt in (live.rebuild, live.begin, lambda: live.write(hilly_map(1))):
        with pytest.raises(HexTerrainError, match="newer Hex Terrain"):
            attempt()
    with pytest.raises(HexTerrainError, match="newer Hex Terrain"):
        read_maps(tmp_path / "newer.blend")
    assert (live.store.index["header"], live.store.revision) == stored
    assert data_blocks() == before
    assert_shows(live, hilly_map())


def test_a_deleted_page_costs_only_its_own_cells(bpy, live, tmp_path):
    bpy.data.texts.remove(live.store.index["pages"]["0,0"])
    with collecting() as notices:
        reopen(tmp_path / "map.blend")
    assert "lacks some cells" in notices[0].message
    live = active_map(bpy.context)
    assert len(live.read()) == len(hilly_map()) - 10
    assert_holds(live, edit(live, elevation=2))


def test_reading_a_file_leaves_the_open_one_alone(bpy, live, tmp_path):
    add_map("Small", radius=1)
    bpy.data.objects.remove(add_map("Deleted").root)
    save(tmp_path / "maps.blend")
    expected, before = edit(live, elevation=9), data_blocks()
    assert read_maps(tmp_path / "maps.blend") == {"Hex Map": hilly_map(), "Small": hilly_map(1)}
    assert data_blocks() == before and not bpy.data.libraries
    assert_holds(live, expected)
    assert len(chunks(live)) == 4


def test_a_missing_or_broken_file_is_refused(bpy, library):
    with pytest.raises(HexTerrainError, match="no such file"):
        read_maps(library.with_name("none.blend"))
    for content in (b"text", library.read_bytes()[:2000]):
        library.write_bytes(content)
        with pytest.raises(HexTerrainError, match=r"not a \.blend"):
            read_maps(library)


def test_purging_a_map_spares_another_that_was_appended_from_the_same_one(bpy, library):
    for _ in range(2):
        bpy.ops.wm.append(directory=f"{library}/Object/", filename="Hex Map")
    bpy.data.batch_remove(list(bpy.data.objects))
    bpy.ops.hex_terrain.purge_map(map=deleted_maps()[0].id)
    assert len(deleted_maps()) == 1


def test_a_map_that_is_appended_again_and_saved_keeps_the_stock_look(bpy, library):
    add_map(radius=1)
    for _ in range(2):
        bpy.ops.wm.append(directory=f"{library}/Collection/", filename="Level")
    reopen(library.with_name("other.blend"))
    assert {live.read().look for live in maps_in(bpy.context.scene)} == {hilly_map().look}
