"""``python -m tests.windows.builds FOLDER``: the builds that must be the same on every system."""

import sys

from hex_terrain_addon.cli.main import leave, main
from hex_terrain_addon.model.styles import STYLES

WORLD = ["--size", "16x14", "--seed", "112"]  # has rivers, roads, towns, walls and a sea
ALL_PARTS = ["--lods", "3", "--preset", "godot", "--colors", "texture"]


def build_all(folder):
    for style in STYLES:
        source = f"{folder}/{style}.json"
        assert not main(["generate", "-o", source, *WORLD, "--style", style])
        assert not main(["build", source, "-o", f"{folder}/{style}.glb", *ALL_PARTS])
    # More than 2**16 cells, so that a product of two cells' numbers needs more than 32 bits.
    assert not main(["generate", "-o", f"{folder}/large.json", "--size", "400x300", "--seed", "3"])


if __name__ == "__main__":
    build_all(sys.argv[1])
    leave(0)
