"""What a map's objects must show, whether it streams or not."""

from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.scene.chunks.objects import CHUNKS, PATCHES, POOLED
from hex_terrain_addon.scene.props.sources import PropSources
from hex_terrain_addon.scene.streaming.stream import streams
from hex_terrain_addon.scene.streaming.view import View
from tests.scene.inspection import assert_chunk_shows, assert_shows


def assert_nothing_is_stale(live):
    if live.lacks_chunks:  # the panel says so, and offers a rebuild
        return
    children, hex_map = live.root.children, PropSources(live.read_terrain()).hex_map
    if not View.of(live.root).streams(hex_map):
        assert not any(POOLED.mark in child or PATCHES.mark in child for child in children)
        return assert_shows(live, hex_map)
    assert all(POOLED.mark in child for child in children if CHUNKS.mark in child)
    filled, stream = _filled(live), streams.get(hash(live))
    keys = [tuple(chunk[CHUNKS.mark]) for chunk in filled]
    assert len(set(keys)) == len(keys) and set(keys) <= set(chunks_of(hex_map)), keys
    for key, chunk in zip(keys, filled, strict=True):
        window = Window(hex_map, key)
        if stream and stream.is_loading and key in stream.near._without_props:  # they come last
            window = window.without_props()
        assert_chunk_shows(chunk, window)


def assert_range_is_loaded(live, stream):
    hex_map, view = live.read_terrain(), View.of(live.root)
    shown, there = {tuple(chunk[CHUNKS.mark]) for chunk in _filled(live)}, {*chunks_of(hex_map)}
    rule = view.range(hex_map.settings)
    wanted = [key for key in rule.around(stream._place) if key in there]
    if view.rule == "BUDGET":
        assert shown.issuperset(wanted[:1]), (shown, wanted)
    else:
        assert set(wanted) <= shown <= set(rule.around(stream._place, 0.25)), (shown, wanted)


def _filled(live):
    return [child for child in live.root.children if POOLED.mark in child and child.data.vertices]
