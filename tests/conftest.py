import atexit
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

GROUPS = {"slow", "mishaps", "packaging", "engines", "examples", "window", "windows"}
# Folders of tests whose code cannot import bpy, as import-linter holds.
_PURE = ("model", "editing", "gameplay", "generate", "meshing", "merging")
_PURE += ("formats/csv", "formats/document", "formats/json", "formats/protobuf", "formats/writing")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    pure = tuple(f"tests/{folder}/" for folder in _PURE)
    for item in items:
        if GROUPS.isdisjoint(marker.name for marker in item.iter_markers()):
            item.add_marker("quick")
        if item.nodeid.startswith(pure) and "bpy" not in item.fixturenames:
            item.add_marker("pure")


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish(session):
    # bpy can crash or hang as Python shuts down, as 4.2 does after any glTF export.
    if "bpy" in sys.modules:
        atexit.register(_exit_at_once, session)


def _exit_at_once(session):
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(session.exitstatus)


def give_up(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def missing():
    """Call it with what is missing: the test skips, or fails under CI=true."""
    return give_up


@pytest.fixture(scope="session")
def corpus(missing):
    """The folder of public sample files."""
    folder = os.environ.get("HEX_TERRAIN_CORPUS")
    if not folder or not Path(folder).is_dir():
        missing("HEX_TERRAIN_CORPUS does not name the folder of sample files")
    return Path(folder)


@pytest.fixture
def bpy():
    """The real bpy, with an empty scene and the add-on registered."""
    import bpy

    import hex_terrain_addon

    hex_terrain_addon.register()
    bpy.ops.wm.read_homefile(use_empty=True)
    return bpy
