"""A map that comes from another .blend keeps its own cells and its own assets."""

import pytest

import hex_terrain_addon as ht
from hex_terrain_addon.editing.entities.catalog_edits import put_row
from hex_terrain_addon.model.entities.catalog import Row
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.model.props.rules import PropRule
from hex_terrain_addon.scene.files.assets import assets_of
from hex_terrain_addon.scene.live import LiveMap, active_map, create_map
from tests.scene.inspection import assert_holds, edit, hilly_map, reopen, save, select_only


def open_file(bpy, path):
    with collecting() as notices:
        bpy.ops.wm.open_mainfile(filepath=str(path))
    return active_map(bpy.context), " ".join(notice.message for notice in notices)


@pytest.fixture
def source(bpy, live, tmp_path):
    """A file with a map. The open file is then empty."""
    save(tmp_path / "source.blend")
    bpy.ops.wm.read_homefile(use_empty=True)
    return tmp_path / "source.blend"


def make_local(bpy, source, choice, with_chunks=False):
    with bpy.data.libraries.load(str(source), link=True) as (found, linked):
        linked.objects = found.objects if with_chunks else ["Hex Map"]
    for item in linked.objects:
        bpy.context.scene.collection.objects.link(item)
    select_only(*linked.objects)
    bpy.ops.object.make_local(type=choice)
    return active_map(bpy.context)


@pytest.mark.parametrize(
    ("choice", "with_chunks", "is_edited"),
    [
        ("SELECT_OBJECT", True, False),
        ("SELECT_OBJECT", False, False),
        ("SELECT_OBDATA", True, True),
        ("SELECT_OBDATA_MATERIAL", False, True),
    ],
)
def test_a_map_made_local_needs_its_source_no_more(bpy, source, choice, with_chunks, is_edited):
    live = make_local(bpy, source, choice, with_chunks)
    expected = edit(live, (1, 1), elevation=9) if is_edited else hilly_map()
    save(mine := source.with_name("mine.blend"))
    source.unlink()
    live, _ = open_file(bpy, mine)
    assert live.read() == expected == ht.load(mine)
    if with_chunks or is_edited:
        assert_holds(live, expected)


@pytest.mark.parametrize("is_reopened", [False, True])
def test_stock_materials_that_are_made_local_do_not_pass_for_the_artists(bpy, source, is_reopened):
    create_map(bpy.context, hilly_map(), "Host")
    live = make_local(bpy, source, "ALL", with_chunks=True)
    if is_reopened:
        save(mine := source.with_name("mine.blend"))
        live, _ = open_file(bpy, mine)
    assert live.root.name == "Hex Map" and live.read() == hilly_map()
    slot = live.root.children[0].material_slots[0]
    slot.material = slot.material.copy()
    assert live.read().look.ground == slot.material.name


@pytest.fixture
def half_local(bpy, source):
    """A file as version 1 left it: the edited page is its own, and the others are the source's."""
    live = make_local(bpy, source, "SELECT_OBJECT")
    linked = dict(live.store.index["pages"].items())
    ids = live.store.index["page_ids"].to_dict()
    expected = edit(live, (1, 1), elevation=9)
    for name in linked.keys() - {"0,0"}:
        live.store.index["pages"][name], live.store.index["page_ids"][name] = (
            linked[name],
            ids[name],
        )
    ht.unregister()
    save(mine := source.with_name("mine.blend"))
    ht.register()
    return mine, expected


def test_a_half_local_map_is_mended_on_opening(bpy, source, half_local):
    mine, expected = half_local
    assert open_file(bpy, mine)[1] == ""
    assert not active_map(bpy.context).store.has_linked_cells
    bpy.ops.ed.undo_push()
    bpy.ops.hex_terrain.brush(cell=(-1, -1))
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    save(mine)
    source.unlink()
    assert_holds(open_file(bpy, mine)[0], expected)


def test_a_half_local_map_says_that_its_source_has_changed(bpy, source, half_local):
    edit(open_file(bpy, source)[0], (-1, -1), elevation=5)
    save(source)
    assert "have changed there" in open_file(bpy, half_local[0])[1]


def test_with_its_source_gone_it_keeps_its_edits_and_waits_for_the_rest(bpy, source, half_local):
    mine, expected = half_local
    moved = source.rename(source.with_name("moved.blend"))
    live, said = open_file(bpy, mine)
    assert "source.blend back" in said
    assert live.read().get((1, 1), "elevation") == 9
    edit(live, (1, 0), elevation=8)
    save(mine)
    moved.rename(source)
    expected.set((1, 0), elevation=8)
    assert_holds(open_file(bpy, mine)[0], expected)


def add_level(bpy, owner):
    """A map in the collection Level, with one asset of each kind. Each is marked with `owner`."""
    level, props = bpy.data.collections.new("Level"), bpy.data.collections.new("Trees")
    bpy.context.scene.collection.children.link(level)
    layers = bpy.context.view_layer.layer_collection.children
    bpy.context.view_layer.active_layer_collection = layers["Level"]
    orc, holder, tree = (bpy.data.objects.new(n, bpy.data.meshes.new(n)) for n in "OHT")
    props.objects.link(tree)
    level.objects.link(holder)
    image, material = bpy.data.images.new("grass.png", 2, 2), bpy.data.materials.new("Lava")
    for block in (orc, holder, props, image, material):
        block["owner"] = owner
    hex_map = hilly_map()
    hex_map.set((0, 0), plants=100)
    hex_map.props = (PropRule(layer="plants", collection="Trees"),)
    hex_map.palette = hex_map.palette.edited(0, texture="grass.png")
    hex_map.look = hex_map.look.replace(water="Lava", modifiers="H")
    put_row(hex_map, "monster", None, Row(1, model="O"))
    ht.add_entity(hex_map, "monster", cell=(0, 0), table_id=1)
    return create_map(bpy.context, hex_map)


def owners(bpy, name):
    live = LiveMap(bpy.data.objects[name])
    edit(live, elevation=6)
    return [block["owner"] for block in assets_of(live.read()) if "owner" in block]


@pytest.mark.parametrize("then", ["nothing", "undo", "reopen", "host's was renamed"])
def test_an_appended_map_and_its_host_each_keep_their_assets(bpy, tmp_path, then):
    add_level(bpy, "guest")
    save(tmp_path / "guest.blend")
    bpy.ops.wm.read_homefile(use_empty=True)
    add_level(bpy, "host")
    if then == "host's was renamed":
        bpy.data.images["grass.png"].name = bpy.data.objects["O"].name = "Renamed"
    bpy.ops.ed.undo_push()
    for _ in range(2):
        bpy.ops.wm.append(directory=f"{tmp_path}/guest.blend/Collection/", filename="Level")
    if then == "undo":
        bpy.ops.ed.undo_push()
        bpy.ops.ed.undo()
        bpy.ops.ed.redo()
    elif then == "reopen":
        reopen(tmp_path / "host.blend")
    assert owners(bpy, "Hex Map.001") == owners(bpy, "Hex Map.002") == ["guest"] * 5
    assert owners(bpy, "Hex Map") == ["host"] * 5


def test_a_root_that_is_appended_without_its_assets_says_whose_it_takes(bpy, tmp_path):
    add_level(bpy, "guest")
    save(tmp_path / "guest.blend")
    bpy.ops.wm.read_homefile(use_empty=True)
    add_level(bpy, "host")
    bpy.context.view_layer.update()
    with collecting() as notices:
        bpy.ops.wm.append(directory=f"{tmp_path}/guest.blend/Object/", filename="Hex Map")
    assert any("without its own 'grass.png'" in notice.message for notice in notices)


def test_a_map_made_local_keeps_its_own_assets(bpy, tmp_path):
    add_level(bpy, "guest").root.name = "Guest"
    save(source := tmp_path / "source.blend")
    bpy.ops.wm.read_homefile(use_empty=True)
    add_level(bpy, "host").root.name = "Host"
    bpy.ops.wm.link(directory=f"{source}/Collection/", filename="Level", instance_collections=False)
    bpy.ops.object.make_local(type="ALL")
    assert owners(bpy, "Guest") == ["guest"] * 5
    assert owners(bpy, "Host") == ["host"] * 5


def test_undo_goes_back_and_forth_over_the_save_that_finished_a_make_local(bpy, source):
    make_local(bpy, source, "SELECT_OBJECT", with_chunks=True)
    bpy.ops.ed.undo_push()
    save(source.with_name("mine.blend"))
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    for _ in range(2):
        bpy.data.objects["Hex Map"].location.x += 1
        bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert_holds(LiveMap(bpy.data.objects["Hex Map"]), hilly_map())
