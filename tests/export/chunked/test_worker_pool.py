import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from hex_terrain_addon import files
from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.export.chunked.worker_pool import spread
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.notices import showing_progress
from hex_terrain_addon.model.props.rules import PropRule
from hex_terrain_addon.model.settings import Settings
from tests.export.chunked.folders import (
    build_folder,
    contents_of,
    manifest_of,
    names_listed,
    times_of,
)
from tests.export.gltf_files import ROOT, Gltf


@pytest.mark.slow
def test_any_jobs_write_the_same_bytes_from_the_artists_own_assets(bpy, hills, tmp_path):
    from hex_terrain_addon.scene.chunks.part_materials import material_for

    bpy.ops.mesh.primitive_cone_add(vertices=5)
    bpy.data.collections.new("Spires").objects.link(bpy.context.object)
    material_for("ground").name = "Turf"
    hills.props = (PropRule("plants", "Spires"), PropRule("farms", "Lost"))
    hills.set(hills.cells(), plants=60)
    add_entity(hills, "door", (0, 0), name="Gate", rotation=(0, 0, 30))
    options = {"preset": "web", "collider": True, "navmesh": True, "props": "merged"}
    steps, objects, threads = [], set(bpy.data.objects), threading.active_count()

    alone = build_folder(hills, tmp_path / "one", **options)
    with showing_progress(lambda *step: steps.append(step)):
        shared = build_folder(hills, tmp_path / "two", jobs=2, **options)
    assert contents_of(tmp_path / "one") == contents_of(tmp_path / "two")
    chunks = manifest_of(tmp_path / "two")["chunks"]
    materials = Gltf(tmp_path / "two" / chunks[-1]["file"]).json["materials"]
    assert len(chunks) >= 8 and any("Turf" in material["name"] for material in materials)
    assert not any("extras" in material for material in materials)
    assert shared[:-1] == alone[:-1] and "'Lost' is not in this file" in shared[0].message
    assert [done for label, done, _ in steps if label == "Building"] == [*range(len(chunks) + 1)]
    assert (set(bpy.data.objects), threading.active_count()) == (objects, threads)


def test_workers_that_stop_make_one_message_with_the_cause(tmp_path):
    command = [sys.executable, "-c", "import sys; sys.exit('no licence')"]
    with pytest.raises(HexTerrainError, match=r"stopped: no licence \(status 1\)$"):
        list(spread(command, 2, tmp_path, {}, [1, 2, 3]))


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
def test_a_killed_build_leaves_the_last_usable_ends_its_workers_and_is_resumed(bpy, tmp_path):
    hex_map, folder = HexMap(shapes.rectangle(16, 16), Settings(chunk_size=4)), tmp_path / "world"
    build_folder(hex_map, folder)
    previous = contents_of(folder)
    hex_map.set(hex_map.cells(), terrain="Sand")
    files.save(hex_map, tmp_path / "map.json")
    command = [sys.executable, "-m", "hex_terrain_addon", "build", tmp_path / "map.json"]
    command += ["-o", tmp_path / "world.glb", "--per-chunk", "--jobs", "2"]

    def finished():
        return {path.name for path in folder.glob("chunk*.glb")} - previous.keys()

    def is_running(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
        except OSError:
            return False

    with subprocess.Popen(command, cwd=ROOT, env=os.environ | {"TMPDIR": str(tmp_path)}) as process:
        try:
            wait_for(finished)
            workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        finally:
            process.kill()
    assert len(workers) == 2
    wait_for(lambda: not any(map(is_running, workers)))
    assert previous.items() <= contents_of(folder).items()

    kept = {name: times_of(folder)[name] for name in finished()}
    build_folder(hex_map, folder)
    assert kept.items() <= times_of(folder).items()
    assert set(contents_of(folder)) == names_listed(folder)
