"""Builds the extension zip with the tool that comes inside Blender's bpy module."""

import importlib.util
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from .environment import ROOT


def build_zip(folder: Path) -> None:
    """Write ``hex_terrain-<version>.zip`` into ``folder``. The tool validates the manifest."""
    bpy = importlib.util.find_spec("bpy")
    if bpy is None or bpy.origin is None:
        sys.exit("bpy is not installed here; run `python -m tools extension`")
    tool = next(Path(bpy.origin).parent.glob("*/scripts/addons_core/bl_pkg/cli/blender_ext.py"))
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / "hex_terrain_addon", source, ignore=caches)
        shutil.copy(ROOT / "LICENSE", source)
        pictures = shutil.ignore_patterns("pictures")  # they would outweigh the add-on
        shutil.copytree(ROOT / "docs", source / "manual", ignore=pictures)
        _fetch_wheels(source)
        command = [sys.executable, tool, "build", "--source-dir", source, "--output-dir", folder]
        subprocess.run(list(map(str, command)), check=True)


def _fetch_wheels(source: Path) -> None:
    """Download the pure-Python wheels that the manifest lists, which serve every platform."""
    manifest = tomllib.loads((source / "blender_manifest.toml").read_text(encoding="utf-8"))
    for wheel in (source / listed for listed in manifest["wheels"]):
        name, version, *_ = wheel.name.split("-")
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        pure = ["--no-deps", "--only-binary=:all:", "--platform=any", "--implementation=py"]
        subprocess.run([*pip, *pure, f"--dest={wheel.parent}", f"{name}=={version}"], check=True)
        if not wheel.is_file():
            sys.exit(f"pip did not fetch {wheel.name}")


if __name__ == "__main__":
    build_zip(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist")
