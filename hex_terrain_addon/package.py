"""Where the add-on is installed, under what name, and in which version."""

import tomllib
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
# ``hex_terrain_addon`` under pip, and ``bl_ext.<repository>.<id>`` as an extension.
PACKAGE = __name__.rpartition(".")[0]


def addon_version() -> str:
    return tomllib.loads((FOLDER / "blender_manifest.toml").read_text(encoding="utf-8"))["version"]
