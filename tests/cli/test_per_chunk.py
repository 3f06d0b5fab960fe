from pathlib import Path

from tests.export.chunked.folders import contents_of, names_listed

_WARNS = "--lods 7"  # more levels than so small a chunk can halve


def test_strict_builds_a_folder_in_place_and_takes_back_one_that_warns(command, bpy):
    command("new -o map.json --size 4x2")
    line, folder = "build map.json -o world.glb --per-chunk --chunk-size 2 --strict", Path("world")
    status, _, said = command(f"{line} {_WARNS}")
    assert status == 1 and "nothing was written" in said and not folder.exists()

    assert command(line) == (0, "", "world: 2 chunks written, 0 unchanged\n")
    assert "0 chunks written, 2 unchanged" in command(line)[2]
    before = contents_of(folder)
    assert set(before) == names_listed(folder)
    status, _, said = command(f"{line} {_WARNS}")
    assert status == 1 and "warning: level of detail" in said and contents_of(folder) == before
