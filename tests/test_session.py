"""State that outlives a call must be known to the session, which drops it at the right time."""

import ast
import gc
import weakref

import pytest

import hex_terrain_addon
from hex_terrain_addon.package import FOLDER
from hex_terrain_addon.session import Event, Slot, keep, reset

# What holds nothing of a map or a file, and why it must not be cleared.
EXEMPT = {
    "session.py: _kept": "the session itself",
    "model/notices.py: _collectors": "a stack that each block pops",
    "model/notices.py: _progress_listeners": "likewise",
    "formats/writing/sources.py: _sources": "likewise",
    "editing/picking.py: _known_extremes": "each entry dies with its array",
    "meshing/stepped/dab_caches.py: _caches": "a list of caches that are each kept",
    "registration.py: _registered": "how to unregister",
    "operators/command.py: _handles": "likewise",
    "viewport/previews.py: _collections": "likewise",
    "viewport/previews.py: _tool_icons": "likewise",
    "viewport/previews.py: _drawn_from": "says what those pictures show, and goes with them",
    "viewport/toolbox/choices.py: _offered": "Blender points into these strings",
}
CONTAINERS = {"dict", "list", "set", "defaultdict", "OrderedDict", "deque", "Counter", "Slot"}


def unkept_state(source):
    """The names that are assigned through `global`, or start as an empty container or a Slot."""
    tree = ast.parse(source)
    names = [n for node in ast.walk(tree) if isinstance(node, ast.Global) for n in node.names]
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            name = ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
            value = ast.unparse(node.value)
            if value in ("{}", "[]") or (value.split("(")[0] in CONTAINERS and not name.isupper()):
                names.append(name)
    return names


def test_all_module_level_state_is_kept_by_the_session():
    found = {
        f"{source.relative_to(FOLDER).as_posix()}: {name}"
        for source in FOLDER.rglob("*.py")
        for name in unkept_state(source.read_text(encoding="utf-8"))
    }
    assert found - EXEMPT.keys() == set(), "wrap each in session.keep"


@pytest.mark.parametrize(
    "source", ["_c: dict = {}", "_c = []", "_c = set()", "_c = Slot(0)", "def f():\n global _c"]
)
def test_a_forgotten_cache_is_found(source):
    assert unkept_state(source) == ["_c"]


def test_state_is_cleared_at_its_events_and_rechecked_at_the_others(bpy):
    rechecks = []
    slot = keep(Slot("empty"), Event.LOAD, lambda: rechecks.append(slot.value))
    slot.value = "full"
    reset(Event.UNDO)
    bpy.ops.wm.read_homefile(use_empty=True)
    assert (rechecks, slot.value) == (["full"], "empty")


def test_nothing_of_a_map_outlives_its_file(bpy):
    ops = bpy.ops.hex_terrain
    ops.new_map(radius=3)
    ops.add_entity(type="spawn", cell=(0, 0))
    ops.brush(cell=(0, 0))
    ops.brush(cell=(0, 0), mode="PAINT", terrain="Snow")
    ops.check_map()
    column = weakref.ref(hex_terrain_addon.read_from_scene().pages[0, 0]["elevation"])
    assert column() is not None
    bpy.ops.wm.read_homefile(use_empty=True)
    gc.collect()
    assert column() is None
