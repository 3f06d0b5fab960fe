import pytest

from hex_terrain_addon.editing.entities.queries import entity_cells
from hex_terrain_addon.scene.live import create_map
from hex_terrain_addon.viewport.selection import selected
from tests.editing.test_moving import level
from tests.scene.inspection import assert_shows


def test_the_selection_follows_a_move_and_goes_back_with_its_undo(bpy):
    live, ops = create_map(bpy.context, level()), bpy.ops.hex_terrain
    ops.select_cells(path="-3,0", radius=1)
    before, cells = live.read(), selected(live)
    bpy.ops.ed.undo_push()
    ops.move_cells(by=(3, 0))
    bpy.ops.ed.undo_push()
    assert live.read().get((0, 0), "elevation") == 4
    assert entity_cells(live.read()).tolist() == [[1, 0], [0, 5]]
    assert sorted(selected(live).tolist()) == sorted((cells + (3, 0)).tolist())  # noqa: RUF005
    assert_shows(live)
    bpy.ops.ed.undo()
    assert live.read() == before
    assert selected(live) is cells


def test_cut_stamp_mask_and_delete(bpy):
    live, ops = create_map(bpy.context, level()), bpy.ops.hex_terrain
    for operator in ops.move_cells, ops.cut_cells, ops.delete_cells:
        with pytest.raises(RuntimeError, match="no cells are selected"):
            operator()
    ops.select_cells(path="-3,0", radius=1)
    ops.cut_cells()
    assert len(live.read().entities) == 1
    ops.stamp(cell=(2, 0))
    assert entity_cells(live.read()).tolist() == [[3, 0], [0, 5]]
    ops.select_cells(path="3,0")
    before = live.read()
    ops.brush(cell=(2, 0), radius=3, only_selected=True)
    assert live.read().changes_since(before).cells.tolist() == [[3, 0]]
    ops.delete_cells()
    assert (len(live.read()), len(live.read().entities)) == (len(before) - 1, 1)
