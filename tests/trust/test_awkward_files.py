"""However a map came into a file, and wherever it hides, each operator works or says why not."""

import random

import pytest

import hex_terrain_addon as hex_terrain
from hex_terrain_addon.scene.live import LiveMap, active_map
from tests.scene.inspection import add_map, chunks, reopen, save, select_only
from tests.walk import calls, furnishing
from tests.walk.meshes import assert_nothing_is_stale

pytestmark = pytest.mark.mishaps
FOLDER = "мои карты & 地図 #1 {x} 100%"


@pytest.fixture(autouse=True)
def no_traceback(capfd):
    yield
    printed = "".join(capfd.readouterr())
    assert "Traceback" not in printed, printed


@pytest.fixture
def folder(tmp_path):
    (tmp_path / FOLDER).mkdir()
    return tmp_path / FOLDER


@pytest.fixture(params=["OFF", "ON"], ids=["whole", "streamed"])
def level(bpy, request):
    """A map with an entity, in the collection Level."""
    bpy.context.scene.collection.children.link(bpy.data.collections.new("Level"))
    bpy.context.view_layer.active_layer_collection = layer_of(bpy)
    live = add_map(radius=2)
    bpy.ops.hex_terrain.add_entity(type="door", cell=(1, 0))
    live.root.hex_terrain_streaming.rule = "GRID_3"
    live.root.hex_terrain_streaming.mode = request.param
    return live


def layer_of(bpy):
    return bpy.context.view_layer.layer_collection.children["Level"]


def try_every_operator(bpy, live, folder, prepare=lambda: None):
    """The names of those that did their work."""
    chance, done, scene = random.Random(0), set(), bpy.context.scene
    given = {
        "brush": {"cell": (3, 0), "mode": "ADD", "radius": 1},
        "rebuild": {},
        "export_map": {"filepath": str(folder / "map.json")},
        "export_scene": {"filepath": str(folder / "map.glb")},
        "import_map": {"filepath": str(folder / "map.json")},
        "freeze": {"width": 2, "height": 2},
    }
    given |= {name: calls.arguments(name, chance, folder) for name in calls.operators()}
    given["add_entity"] = {"type": "door", "position": (0, 0, 0)}  # its cell may be deleted

    def call(name, /, **arguments):
        operator = getattr(bpy.ops.hex_terrain, name)
        try:
            if operator.poll() and operator(**arguments) == {"FINISHED"}:
                done.add(name)
        except RuntimeError as error:
            assert "Traceback" not in str(error), error

    if not scene.library:
        furnishing.furnish(folder)
    for name, arguments in given.items():
        prepare()
        assert active_map(bpy.context) == live, name
        furnishing.prepare(name, live, folder, call)
        call(name, **arguments)
        if bpy.context.scene != scene:
            bpy.context.window.scene = scene
        if (added := active_map(bpy.context)) != live:
            store = added.store
            bpy.data.batch_remove([added.root, *added.root.children])
            store.remove()
    assert done >= {"export_map", "export_scene", "check_map", "copy_cells"}
    return done


@pytest.mark.parametrize("how", ["collection", "override", "scene"])
def test_a_linked_map_can_be_exported_and_never_changes(bpy, level, folder, how):
    expected = level.read()
    save(folder / "library.blend")
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(folder / "library.blend"), link=True) as (found, wanted):
        wanted.collections, wanted.scenes = ["Level"], found.scenes * (how == "scene")
    if how == "scene":
        bpy.context.window.scene = wanted.scenes[0]
    elif how == "override":
        wanted.collections[0].override_hierarchy_create(bpy.context.scene, bpy.context.view_layer)
    else:
        bpy.context.scene.collection.children.link(wanted.collections[0])
    live = active_map(bpy.context)
    assert "brush" not in try_every_operator(bpy, live, folder)
    with pytest.raises(RuntimeError, match="linked from another file"):
        bpy.ops.hex_terrain.brush(cell=(0, 0))
    assert live.read() == hex_terrain.load(folder / "map.json") == expected
    reopen(folder / "level.blend")
    assert active_map(bpy.context).read() == expected


def test_a_linked_map_whose_file_is_gone_returns_with_it(bpy, level, folder):
    expected, library = level.read(), folder / "library.blend"
    save(library)
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.wm.link(
        directory=f"{library}/Collection/", filename="Level", instance_collections=False
    )
    save(folder / "level.blend")
    library.rename(folder / "away")
    bpy.ops.wm.revert_mainfile()
    assert active_map(bpy.context) is None
    save(folder / "level.blend")
    (folder / "away").rename(library)
    bpy.ops.wm.revert_mainfile()
    assert active_map(bpy.context).read() == expected


@pytest.mark.parametrize("how", ["exclude", "hide_viewport", "disabled", "edit mode", "two scenes"])
def test_a_map_that_is_out_of_reach_is_edited_and_catches_up(bpy, level, folder, how):
    def prepare():
        if how == "edit mode" and bpy.context.mode == "OBJECT":
            select_only(next(iter(chunks(level).values())))
            bpy.ops.object.mode_set(mode="EDIT")

    if how == "disabled":
        layer_of(bpy).collection.hide_viewport = layer_of(bpy).collection.hide_select = True
    elif how == "two scenes":
        bpy.ops.scene.new(type="LINK_COPY")
    elif how != "edit mode":
        setattr(layer_of(bpy), how, True)
    assert try_every_operator(bpy, level, folder, prepare) >= {"brush", "stroke", "add_entity"}
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    level.write(expected := level.read())
    assert not level.lacks_chunks
    assert_nothing_is_stale(level)
    name = level.root.name
    reopen(folder / "level.blend")
    assert LiveMap(bpy.data.objects[name]).read() == expected


@pytest.mark.parametrize("suffix", [".glb", ".gltf", ".fbx", ".blend", ".png"])
def test_any_path_can_be_built_to(bpy, folder, suffix):
    add_map(radius=1)
    save(folder / "уровень 1.blend")
    name = f"岛 é #{{1}} 5%{suffix}"
    bpy.ops.hex_terrain.export_scene(filepath=f"//{name}", width=16, samples=1)
    beside = {name.replace(".gltf", ".bin")}
    assert {path.name for path in folder.iterdir()} == {name, "уровень 1.blend"} | beside
