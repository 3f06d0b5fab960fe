"""A rebuild of several batches, whose corners a second thread finds."""

import threading

import numpy as np
import pytest
from hypothesis import given, settings

from hex_terrain_addon.model.notices import showing_progress
from hex_terrain_addon.scene import chunk_filling
from hex_terrain_addon.scene.live import create_map
from tests import strategies
from tests.scene.inspection import add_map, assert_holds, chunks, edit, values

_ARRAYS = (
    (".corner_edge", "value", 1, np.int32),
    (".edge_verts", "value", 2, np.int32),
    ("UVMap", "vector", 2),
)


def small_batches(monkeypatch):
    monkeypatch.setattr("hex_terrain_addon.meshing.core.chunks._BATCH_CELLS", 32)


def corners(live):
    meshes = {key: chunk.data for key, chunk in chunks(live).items()}
    return {key: [values(meshes[key], *array).tolist() for array in _ARRAYS] for key in meshes}


@settings(max_examples=8)
@given(strategies.maps(side=8))
def test_batches_give_the_same_meshes_however_many_there_are(bpy, hex_map):
    live = create_map(bpy.context, hex_map)
    at_once = corners(live)
    with pytest.MonkeyPatch.context() as patch:
        small_batches(patch)
        live.rebuild()
    assert corners(live) == at_once
    assert_holds(live, hex_map)


def test_only_several_batches_start_a_thread_and_none_is_left(bpy, monkeypatch):
    def noting(parts, real=chunk_filling.corners_of):
        workers.add(threading.current_thread())
        return real(parts)

    live, workers = add_map(radius=6), set()
    monkeypatch.setattr(chunk_filling, "corners_of", noting)
    edit(live, elevation=5)
    assert not workers
    small_batches(monkeypatch)
    live.rebuild()
    assert len(workers) == 1 and not workers.pop().is_alive()


@pytest.mark.parametrize("where", ["in the thread", "between batches"])
def test_an_edit_that_stops_halfway_is_mended_by_the_next(bpy, monkeypatch, where):
    def run_out(*_):
        raise MemoryError

    def listen(label, done, total):
        if where == "between batches" and done == 3:
            run_out()

    live, threads = add_map(radius=6), threading.active_count()
    small_batches(monkeypatch)
    with monkeypatch.context() as patch, showing_progress(listen), pytest.raises(MemoryError):
        if where == "in the thread":
            patch.setattr(chunk_filling, "corners_of", run_out)
        edit(live, live.read().cells(), elevation=7)
    assert threading.active_count() == threads
    assert_holds(live, edit(live, elevation=1))
