import pytest

from hex_terrain_addon.cli.main import main
from hex_terrain_addon.model.errors import HexTerrainError
from hex_terrain_addon.package import FOLDER
from hex_terrain_addon.runtime import installing
from hex_terrain_addon.runtime.installing import KITS, install

OURS = '"res://addons/hex_terrain/plugin.cfg"'


@pytest.mark.parametrize("kit", KITS)
def test_a_kit_comes_whole_and_under_the_mit_licence(tmp_path, kit):
    assert main(["runtime", kit, "-o", str(tmp_path / "new" / "game")]) == 0
    folder, source = tmp_path / "new" / "game" / KITS[kit].subfolder, FOLDER / "runtime" / kit
    for path in source.rglob("*.*"):
        assert (folder / path.relative_to(source)).read_bytes() == path.read_bytes()
    assert next(folder.glob("LICENSE*")).read_text().startswith("MIT License")


def test_an_update_replaces_only_what_the_user_left_alone(tmp_path, monkeypatch, capfd):
    names = ("plain", "edited", "crlf", "gone", "gone_but_edited")
    monkeypatch.setattr(installing, "_files_of", lambda _: dict.fromkeys(names, b"old\n"))
    install("csharp", tmp_path)
    for name, content in {
        "edited": b"mine",
        "gone_but_edited": b"mine",
        "crlf": b"old\r\n",
    }.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "taken").write_bytes(b"mine")
    newer = dict.fromkeys([*names[:3], "taken"], b"new\n")
    monkeypatch.setattr(installing, "_files_of", lambda _: newer)
    for _ in range(2):
        assert main(["runtime", "csharp", "-o", str(tmp_path)]) == 0
        assert "changed: edited, gone_but_edited, taken;" in capfd.readouterr().err
        assert {path.name: path.read_bytes() for path in tmp_path.glob("[!.]*")} == {
            **dict.fromkeys(["plain", "crlf"], b"new\n"),
            **dict.fromkeys(["edited", "gone_but_edited", "taken"], b"mine"),
        }


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('name="é"\n', f'name="é"\n\n[editor_plugins]\n\nenabled=PackedStringArray({OURS})\n'),
        (
            '[editor_plugins]\n\nenabled=PackedStringArray("res://a (1).cfg")\n',
            f'[editor_plugins]\n\nenabled=PackedStringArray("res://a (1).cfg", {OURS})\n',
        ),
        (
            "[editor_plugins]\nenabled=PackedStringArray()\n",
            f"[editor_plugins]\nenabled=PackedStringArray({OURS})\n",
        ),
        (
            "[editor_plugins]\n[other]\nenabled=PackedStringArray()\n",
            f"[editor_plugins]\n\nenabled=PackedStringArray({OURS})\n"
            "[other]\nenabled=PackedStringArray()\n",
        ),
    ],
)
def test_the_plugin_is_enabled_once_and_the_project_is_kept(tmp_path, before, after, newline):
    project = tmp_path / "project.godot"
    project.write_bytes(before.replace("\n", newline).encode())
    for _ in range(2):
        install("godot", tmp_path)
        assert project.read_bytes() == after.replace("\n", newline).encode()


@pytest.mark.parametrize(
    ("kit", "name", "content", "cause"),
    [
        ("web", "package.json", "{}", "another npm package"),
        ("godot", "project.godot", "; a comment\nconfig_version=4\n", "Godot 3"),
        ("godot", "addons", "a file", "cannot write"),
    ],
)
def test_an_unfit_folder_is_refused_and_left_as_it_was(tmp_path, kit, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(HexTerrainError, match=cause):
        install(kit, tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: content}


def test_the_button_installs_a_kit(bpy, tmp_path):
    assert bpy.ops.hex_terrain.install_runtime(kit="GODOT", directory=str(tmp_path)) == {"FINISHED"}
    assert OURS in (tmp_path / "project.godot").read_text()


@pytest.mark.parametrize("name", ["cells", "water"])
def test_both_engines_shade_from_the_same_text(name):
    shared = (FOLDER / f"runtime/godot/shaders/{name}.gdshaderinc").read_text()
    assert shared in (FOLDER / "runtime/web/shader.js").read_text()
