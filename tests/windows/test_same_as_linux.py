"""numpy 1.26's default integer has 32 bits on Windows, and its sines come from another library."""

import numpy as np
import pytest

from hex_terrain_addon import load
from hex_terrain_addon.model.styles import STYLES
from tests.export.gltf_files import Gltf
from tests.windows.builds import build_all

pytestmark = pytest.mark.windows


@pytest.fixture(scope="module")
def folders(windows, tmp_path_factory):
    here, there = tmp_path_factory.mktemp("linux"), tmp_path_factory.mktemp("windows")
    done = windows.piped("-m", "tests.windows.builds", there)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    build_all(here)
    return here, there


@pytest.mark.parametrize("name", [*STYLES, "large"])
def test_the_generator_gives_the_same_map(folders, name):
    here, there = (folder / f"{name}.json" for folder in folders)
    assert load(there) == load(here)
    assert there.read_bytes() == here.read_bytes()


@pytest.mark.parametrize("style", STYLES)
def test_every_mesh_has_the_same_triangles(folders, style):
    here, there = (Gltf(folder / f"{style}.glb") for folder in folders)
    assert there.nodes.keys() == here.nodes.keys()
    meshes = [name for name, node in here.nodes.items() if "mesh" in node]
    parts = {(extras.get("part"), extras.get("lod")) for extras in extras_of(here)}
    assert {("ground", 0), ("ground", 3), ("water", 3), ("river", 3)} <= parts
    for name in meshes:
        assert np.array_equal(there.corners(name, "POSITION"), here.corners(name, "POSITION")), name


def extras_of(model):
    return [node.get("extras", {}) for node in model.nodes.values()]
