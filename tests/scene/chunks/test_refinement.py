"""A landscape, or ground under a wide brush, is coarse during a stroke, and whole at its end."""

import pytest

from hex_terrain_addon import HexMap, Settings, shapes, styled
from hex_terrain_addon.editing.brush.stroke import apply_brush
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.model.notices import collecting
from hex_terrain_addon.scene.live import create_map
from tests.scene.inspection import assert_chunk_shows, assert_holds, chunks, edit, shown


def landscape(bpy):
    hex_map = HexMap(shapes.rectangle(12, 6), styled(Settings(chunk_size=4), "landscape"))
    return create_map(bpy.context, hex_map)


def triangles(live):
    return sum(len(child.data.polygons) for child in live.root.children if child.type == "MESH")


def stroke(live):
    draft, hex_map = live.begin(), live.read()
    for cell in ((1, 2), (2, 2)):
        hex_map.set(cell, landform="mountain", elevation=2)
        draft.show(hex_map)
    return draft, hex_map


def test_a_finished_stroke_is_refined_as_far_as_it_reaches(bpy):
    live = landscape(bpy)
    draft, hex_map = stroke(live)
    coarse = triangles(live)
    draft.commit()
    assert triangles(live) > 1.3 * coarse
    assert_holds(live, hex_map)


def test_a_cancelled_stroke_leaves_no_coarse_chunk(bpy):
    live = landscape(bpy)
    before = live.read()
    stroke(live)[0].cancel()
    assert_holds(live, before)


def test_a_stroke_that_ends_where_it_began_leaves_no_coarse_chunk(bpy):
    live = landscape(bpy)
    before = live.read()
    draft, _ = stroke(live)
    draft.show(before)
    draft.commit()
    assert_holds(live, before)


@pytest.mark.parametrize("ending", ["commit", "cancel"])
def test_a_streamed_landscape_is_refined_too(bpy, ending):
    live = landscape(bpy)
    count, whole = len(chunks(live)), triangles(live)
    live.root.hex_terrain_streaming.mode = "ON"
    draft, _ = stroke(live)
    assert live.stream
    assert triangles(live) < whole
    getattr(draft, ending)()
    assert len(shown(live)) == count


@pytest.mark.parametrize("streaming", ["OFF", "ON"])
def test_a_chunk_that_catches_up_during_a_stroke_is_refined_too(bpy, streaming):
    hex_map = HexMap(shapes.rectangle(24, 4), styled(Settings(chunk_size=4), "landscape"))
    live = create_map(bpy.context, hex_map)
    live.root.hex_terrain_streaming.mode = streaming
    far_away = chunks(live)[5, 0]
    far_away.shape_key_add()
    with collecting():
        edit(live, (21, 1), landform="hills")
    far_away.shape_key_clear()
    draft, hex_map = stroke(live)
    draft.commit()
    assert_chunk_shows(far_away, Window(hex_map, (5, 0)))


@pytest.mark.parametrize("ending", ["commit", "cancel"])
@pytest.mark.parametrize(
    ("brush", "is_coarse"),
    [({"radius": 16}, True), ({"radius": 12}, False), ({"radius": 16, "mode": "paint"}, False)],
)
def test_terraces_are_coarse_only_while_a_wide_stroke_reshapes_them(bpy, brush, is_coarse, ending):
    live = create_map(bpy.context, before := HexMap(shapes.hexagon(17)))
    whole, draft, hex_map = triangles(live), live.begin(), live.read()
    apply_brush(hex_map, (0, 0), terrain="Sand" if "mode" in brush else "", **brush)
    draft.show(hex_map)
    hex_map.set((17, 0), terrain="Snow")
    draft.show(hex_map)
    assert (triangles(live) < whole) == is_coarse
    getattr(draft, ending)()
    assert_holds(live, hex_map if ending == "commit" else before)
