"""A build never replaces a file that it read, under the name of OUT or of a file beside OUT."""

import pytest

from tests.formats.images.test_headers import RAMP, png


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("strict", ["", "--strict"])
@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("level.data.json", "level.data.json -o level.glb --preset godot"),
        ("level.data.json", "isle_colors.png --onto level.data.json --layer plants -o level.glb"),
        ("isle_colors.png", "isle_colors.png --size 4x4 -o isle.gltf --colors texture"),
    ],
)
def test_a_source_named_like_a_companion_is_kept(bpy, command, tmp_path, source, line, strict):
    command("new -o level.data.json --size 4x4")
    (tmp_path / "isle_colors.png").write_bytes(png((RAMP * 255).astype("u1")))
    before = contents(tmp_path)
    status, _, messages = command(f"build {line} --preset godot {strict}")
    assert status == 1 and f"{source}: that would replace a file which is being read" in messages
    assert contents(tmp_path) == before


def test_a_map_can_still_be_converted_in_place(command):
    command("new -o level.json --size 4x4")
    assert command("convert level.json -o level.json")[0] == 0
