import shutil

import pytest

from hex_terrain_addon import files
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.scene.files.master_copy import State, link_of, state_of
from hex_terrain_addon.scene.live import LiveMap, active_map, maps_in
from tests.scene.inspection import assert_holds, edit, hilly_map, reopen, save


@pytest.fixture
def master(bpy, live, tmp_path):
    """The JSON file that the map is linked to, beside its saved .blend."""
    (tmp_path / "game").mkdir()
    save(tmp_path / "game" / "level.blend")
    bpy.ops.hex_terrain.link_master(filepath="//level.json")
    return tmp_path / "game" / "level.json"


def change_on_disk(master):
    theirs = files.load(master)
    theirs.add([(1, 0), (9, 9)], elevation=11)
    theirs.settings = theirs.settings.replace(step=0.5)
    files.save(theirs, master)
    return theirs


def test_linking_writes_a_new_file_and_saving_keeps_it_up_to_date(bpy, live, master):
    assert files.load(master) == hilly_map() and state_of(live) is State.SAME
    expected = edit(live, elevation=5)
    assert state_of(live) is State.EDITED
    reopen(bpy.data.filepath)
    assert files.load(master) == expected and state_of(active_map(bpy.context)) is State.SAME


def test_reload_updates_the_map_in_place(bpy, live, master):
    live.root.location.x = 5
    theirs = change_on_disk(master)
    assert state_of(live) is state_of(live, quickly=True) is State.FILE_CHANGED
    bpy.ops.hex_terrain.reload_master()
    assert_holds(live, theirs)
    assert live.root.location.x == 5 and state_of(live) is State.SAME


def test_changes_on_both_sides_are_merged_and_written_at_the_next_save(bpy, live, master):
    edit(live, (0, 1), plants=40)
    save(bpy.data.filepath)
    edit(live, (0, 1), plants=60)
    expected = change_on_disk(master)
    expected.set((0, 1), plants=60)
    reopen(bpy.data.filepath)
    live = active_map(bpy.context)
    assert state_of(live) is State.BOTH_CHANGED
    bpy.ops.hex_terrain.merge_master()
    assert_holds(live, expected)
    save(bpy.data.filepath)
    assert files.load(master) == expected and state_of(live) is State.SAME


def test_a_file_that_never_agreed_with_the_map_is_not_merged(bpy, live, master):
    change_on_disk(master)
    bpy.ops.hex_terrain.link_master(filepath="//level.json")
    with pytest.raises(RuntimeError, match="in common"):
        bpy.ops.hex_terrain.merge_master()


def test_a_file_changed_on_disk_is_overwritten_only_when_asked(bpy, live, master):
    ours, theirs = edit(live, elevation=5), change_on_disk(master)
    with collecting() as notices:
        reopen(bpy.data.filepath)
    assert "was not written" in notices[0].message and "changed on disk" in notices[1].message
    with pytest.raises(RuntimeError, match="changed on disk"):
        bpy.ops.hex_terrain.write_master()
    assert files.load(master) == theirs
    bpy.ops.hex_terrain.write_master(overwrite=True)
    assert files.load(master) == ours


@pytest.mark.parametrize("file_changed", [False, True])
def test_reload_loses_edits_only_when_asked(bpy, live, master, file_changed):
    ours = edit(live, elevation=5)
    theirs = change_on_disk(master) if file_changed else hilly_map()
    with pytest.raises(RuntimeError, match="has edits"):
        bpy.ops.hex_terrain.reload_master()
    assert_holds(live, ours)
    bpy.ops.hex_terrain.reload_master(discard_edits=True)
    assert_holds(live, theirs)


def test_linking_to_a_file_that_differs_changes_neither(bpy, live, tmp_path):
    files.save(hilly_map(1), tmp_path / "theirs.json")
    bpy.ops.hex_terrain.link_master(filepath=str(tmp_path / "theirs.json"))
    save(tmp_path / "level.blend")
    assert state_of(live) is State.BOTH_CHANGED and link_of(live).path == "//theirs.json"
    assert files.load(tmp_path / "theirs.json") == hilly_map(1) and live.read() == hilly_map()


def test_a_broken_or_missing_file_costs_the_map_nothing(bpy, live, master):
    ours = edit(live, elevation=5)
    master.write_text("<<<<<<< HEAD\n")
    with pytest.raises(RuntimeError, match=r"level\.json"):
        bpy.ops.hex_terrain.reload_master(discard_edits=True)
    master.unlink()
    with collecting() as notices:
        save(bpy.data.filepath)
    assert "is missing" in notices[0].message and not master.exists()
    bpy.ops.hex_terrain.write_master()
    assert files.load(master) == ours == live.read()


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("//a.json", "save the .blend first"),
        ("{}/a.csv", "must be a .json"),
        ("{}/no/a.json", "no folder"),
    ],
)
def test_a_link_that_cannot_work_is_refused(bpy, live, tmp_path, path, cause):
    with pytest.raises(RuntimeError, match=cause):
        bpy.ops.hex_terrain.link_master(filepath=path.format(tmp_path))
    assert link_of(live) is None


def test_new_line_endings_are_no_change(live, master):
    master.write_bytes(master.read_bytes().replace(b"\n", b"\r\n"))
    assert state_of(live) is State.SAME


def test_a_copied_project_writes_its_own_file(bpy, master, tmp_path):
    save(bpy.data.filepath)
    shutil.copytree(master.parent, tmp_path / "clone")
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "clone" / "level.blend"))
    expected = edit(active_map(bpy.context), elevation=5)
    save(bpy.data.filepath)
    assert files.load(tmp_path / "clone" / "level.json") == expected
    assert files.load(master) == hilly_map()


@pytest.mark.parametrize("copy", [False, True])
def test_saving_to_another_folder_keeps_the_link_on_its_file(bpy, live, master, tmp_path, copy):
    save(tmp_path / "moved.blend", copy=copy)
    assert link_of(live).path == ("//level.json" if copy else "//game/level.json")
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "moved.blend"))
    assert link_of(active_map(bpy.context)).file == master


def test_undo_past_a_save_is_not_taken_for_a_change_on_disk(bpy, live, master, tmp_path):
    bpy.ops.ed.undo_push()
    edit(live, elevation=5)
    bpy.ops.ed.undo_push()
    save(tmp_path / "moved.blend")
    bpy.ops.ed.undo()
    assert state_of(live) is State.EDITED
    save(bpy.data.filepath)
    assert files.load(master) == hilly_map()


def test_undo_past_a_reload_does_not_let_a_save_overwrite_the_file(bpy, live, master):
    edit(live, elevation=5)
    save(bpy.data.filepath)
    bpy.ops.ed.undo_push()
    change_on_disk(master)
    bpy.ops.hex_terrain.reload_master()
    newest = edit(live, elevation=6)
    bpy.ops.ed.undo_push()
    save(bpy.data.filepath)
    bpy.ops.ed.undo()
    edit(live, elevation=7)
    save(bpy.data.filepath)
    assert files.load(master) == newest


@pytest.mark.parametrize("reopened", [False, True])
def test_a_duplicate_does_not_inherit_the_link(bpy, live, master, reopened):
    bpy.ops.object.duplicate()
    bpy.context.object.name = "A copy, first in the file"
    if reopened:
        reopen(bpy.data.filepath)
    twin = active_map(bpy.context)
    assert link_of(twin) is None
    edit(twin, elevation=5)
    save(bpy.data.filepath)
    assert link_of(twin) is None and files.load(master) == hilly_map()
    bpy.context.view_layer.objects.active = bpy.data.objects["Hex Map"]
    assert link_of(active_map(bpy.context)).file == master


def test_a_duplicate_does_not_inherit_the_link_when_its_original_goes(bpy, live, master):
    bpy.ops.object.duplicate()
    bpy.data.objects.remove(live.root)
    edit(active_map(bpy.context), elevation=5)
    reopen(bpy.data.filepath)
    assert files.load(master) == hilly_map() and link_of(active_map(bpy.context)) is None


def test_a_recovered_map_keeps_its_link(bpy, live, master):
    bpy.data.objects.remove(live.root)
    bpy.ops.hex_terrain.recover_map()
    assert link_of(active_map(bpy.context)).file == master


def test_an_unlinked_map_is_no_longer_written(bpy, live, master):
    bpy.ops.hex_terrain.unlink_master()
    edit(live, elevation=5)
    save(bpy.data.filepath)
    assert files.load(master) == hilly_map()


@pytest.mark.parametrize("edited", ["Renamed", "Hex Map"])
def test_the_original_keeps_its_link_whoever_takes_its_name(bpy, live, master, edited):
    bpy.ops.object.duplicate()
    twin = active_map(bpy.context)
    live.root.name, twin.root.name = "Renamed", "Hex Map"
    edit(LiveMap(bpy.data.objects[edited]), elevation=5)
    expected = live.read()
    reopen(bpy.data.filepath)
    assert files.load(master) == expected
    assert link_of(LiveMap(bpy.data.objects["Renamed"])).file == master
    assert link_of(LiveMap(bpy.data.objects["Hex Map"])) is None


def test_of_two_duplicates_neither_inherits_the_link(bpy, live, master):
    bpy.ops.object.duplicate()
    bpy.ops.object.duplicate()
    bpy.data.objects.remove(live.root)
    reopen(bpy.data.filepath)
    assert [link_of(twin) for twin in maps_in(bpy.context.scene)] == [None, None]


@pytest.mark.parametrize("how", ["append", "link and make local"])
def test_a_map_taken_from_another_file_leaves_its_master_alone(bpy, master, how):
    save(source := bpy.data.filepath)
    bpy.ops.wm.read_homefile(use_empty=True)
    take = bpy.ops.wm.append if how == "append" else bpy.ops.wm.link
    take(directory=f"{source}/Object/", filename="Hex Map")
    bpy.ops.object.make_local(type="ALL")
    for elevation in (5, 6):
        edit(active_map(bpy.context), elevation=elevation)
        reopen(master.with_name("experiment.blend"))
    assert files.load(master) == hilly_map() and link_of(active_map(bpy.context)) is None


@pytest.mark.parametrize("edited_cell", [None, (0, 0), (-1, -1)])
def test_a_map_that_lost_a_page_is_not_written_and_reload_mends_it(bpy, live, master, edited_cell):
    bpy.data.texts.remove(live.store.index["pages"]["0,0"])
    reopen(bpy.data.filepath)
    if edited_cell:
        edit(active_map(bpy.context), edited_cell, elevation=5)
    reopen(bpy.data.filepath)
    live = active_map(bpy.context)
    assert state_of(live) is State.CELLS_LOST
    with pytest.raises(RuntimeError, match="has lost"):
        bpy.ops.hex_terrain.write_master()
    assert files.load(master) == hilly_map()
    bpy.ops.hex_terrain.reload_master(discard_edits=bool(edited_cell))
    assert state_of(live) is State.SAME and live.store.read_uncached() == hilly_map()


def test_a_page_deleted_since_the_file_was_opened_returns_at_the_next_edit(bpy, live, master):
    bpy.data.texts.remove(live.store.index["pages"]["0,0"])
    expected = edit(live, (-1, -1), elevation=5)
    reopen(bpy.data.filepath)
    assert files.load(master) == expected == active_map(bpy.context).read()


def test_a_failed_save_or_a_copy_writes_no_master(bpy, live, master, tmp_path):
    expected = edit(live, elevation=5)
    with pytest.raises(RuntimeError):
        save(tmp_path / "no folder" / "level.blend")
    save(tmp_path / "copy.blend", copy=True)
    assert files.load(master) == hilly_map() and state_of(live) is State.EDITED
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "copy.blend"))
    with pytest.raises(RuntimeError, match="has edits"):
        bpy.ops.hex_terrain.reload_master()
    assert active_map(bpy.context).read() == expected


def test_a_file_changed_after_a_save_is_reloaded_without_a_question(bpy, live, master):
    edit(live, elevation=5)
    save(bpy.data.filepath)
    change_on_disk(master)
    bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath)
    assert state_of(active_map(bpy.context)) is State.FILE_CHANGED
