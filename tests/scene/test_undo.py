import os
import subprocess
import sys
from pathlib import Path

import pytest

from hex_terrain_addon.scene.storage import stored_map
from hex_terrain_addon.session import Event, reset
from tests.allocator import like_the_blender_program
from tests.scene.inspection import assert_holds, edit, hilly_map


def test_a_handle_follows_its_map_through_undo_and_redo(bpy, live):
    bpy.ops.ed.undo_push()
    live.root.name = "Renamed"
    live.root.hex_terrain.cell_size = 2
    edited = edit(live, [(0, 0), (100, 0)], elevation=5)
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert_holds(live, hilly_map())
    assert live.root.hex_terrain.cell_size == 1
    bpy.ops.ed.redo()
    assert_holds(live, edited)


def test_an_edit_that_undo_only_half_takes_back_leaves_chunks_and_cells_agreeing(bpy, live):
    bpy.ops.ed.undo_push()
    edit(live, (-2, -1), elevation=5)
    bpy.ops.ed.undo_push()
    edit(live, (-1, 0), elevation=7)  # a script's, with no push: another page, the same chunk
    bpy.ops.ed.undo()
    assert_holds(live, live.store.read_uncached())


@pytest.mark.slow
def test_edits_drafts_undo_and_redo_mixed_at_random_match_a_plain_model():
    walks = "40" if os.environ.get("HYPOTHESIS_PROFILE") == "long" else "2"
    result = subprocess.run(
        [sys.executable, "-m", "tests.scene.undo_walk", walks, "50"],
        cwd=Path(__file__).parents[2],
        env=like_the_blender_program(),
        capture_output=True,
        text=True,
    )
    console = result.stdout[-500:] + result.stderr
    assert result.returncode == 0 and "finished" in result.stdout, console
    assert "Traceback" not in result.stderr, console


UNPUSHED = """
import os, bpy, hex_terrain_addon as hex_terrain
hex_terrain.register()
ops, ed = bpy.ops.hex_terrain, bpy.ops.ed

def by_operator():
    ops.brush(cell=(40, 70), mode="ADD", radius=2)

def by_function():
    grown = hex_terrain.read_from_scene()
    grown.add((40, 70))
    hex_terrain.write_to_scene(grown)

def by_property():
    bpy.data.objects["Hex Map"].hex_terrain.chunk_size = 2

for grow in (by_operator, by_function, by_property):
    bpy.ops.wm.read_homefile(use_empty=True)
    ops.new_map(radius=3)
    maps = []
    for _ in range(3):
        ops.brush(cell=(0, 0))
        ed.undo_push()
        maps.append(hex_terrain.read_from_scene())
    grow()
    ed.undo_push()
    ed.undo()  # one undo takes back one push
    assert hex_terrain.read_from_scene() == maps[2]
    for step, expected in ((ed.undo, maps[1]), (ed.undo, maps[0]), (ed.redo, maps[1])):
        grow()
        step()
        bpy.context.view_layer.update()
        assert hex_terrain.read_from_scene() == expected
    assert bpy.context.preferences.edit.use_global_undo
os._exit(0)
"""


def test_undo_after_a_scripts_edit_neither_crashes_nor_needs_a_second_try():
    result = subprocess.run(
        [sys.executable, "-c", UNPUSHED], cwd=Path(__file__).parents[2], capture_output=True
    )
    assert result.returncode == 0 and b"Traceback" not in result.stderr, result.stderr


def test_pointers_that_an_undo_cleared_are_mended(live):
    expected, root, index = live.read(), live.root, live.store.index
    index["pages"]["0,0"] = root[stored_map.INDEX] = None
    reset(Event.UNDO)
    stored_map.mend_all_pointers()
    assert live.store.read_uncached() == expected
