"""Runs a command in an installed Blender, for a Python that has no ``bpy``."""

import os
import re
import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

from ..model.errors import HexTerrainError
from ..package import FOLDER
from .command import Result

# Loads this package alone: the packages beside it, numpy above all, are for another Python.
_SCRIPT = """
import bpy, contextlib, importlib.util, os, sys
entry, results, *argv = sys.argv[sys.argv.index("--") + 1:]
if bpy.app.version < (4, 2):
    os._exit(3)
sys.path.append(os.path.dirname(results))
spec = importlib.util.spec_from_file_location("hex_terrain_addon", entry)
sys.modules[spec.name] = package = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)
from hex_terrain_addon.cli.main import leave, main
with open(results, "w", encoding="utf-8") as file, contextlib.redirect_stdout(file):
    status = main(argv)
leave(10 + status)
"""
_TOO_OLD = 3
_FINISHED = 10  # added to the command's status, to tell it from one of Blender's own


def run_in_blender(argv: list[str], why_no_bpy: str, verbose: bool) -> tuple[Result, int]:
    """The command's result and exit status. Its messages go straight to standard error."""
    blender = find_blender()
    if blender is None:
        raise HexTerrainError(
            f"this needs Blender, and bpy cannot be imported ({why_no_bpy}). Install Blender 4.2 "
            "or newer and put it on PATH or in the BLENDER variable, or run 'pip install bpy' "
            "under Python 3.11 or 3.13"
        )
    entry = FOLDER / "__init__.py"
    with tempfile.TemporaryDirectory() as folder:
        script, results = Path(folder, "command.py"), Path(folder, "results.txt")
        script.write_text(_SCRIPT, encoding="utf-8")
        if (library := find_spec("tifffile")) and library.origin:  # which Blender does not have
            shutil.copytree(Path(library.origin).parent, Path(folder, "tifffile"))
        start = [blender, "--background", "--factory-startup", "--python", str(script)]
        try:
            status = subprocess.call(
                [*start, "--", str(entry), str(results), *argv],
                stdin=subprocess.DEVNULL,
                stdout=2 if verbose else subprocess.DEVNULL,
            )
        except OSError as error:
            raise HexTerrainError(f"cannot start {blender}: {error.strerror}") from None
        if status == _TOO_OLD:
            raise HexTerrainError(f"{blender} is older than 4.2; set BLENDER to a newer one")
        if status - _FINISHED not in (0, 1, 2) or not results.exists():
            raise HexTerrainError(f"{blender} stopped early (status {status}); try --verbose")
        return Result(results.read_text(encoding="utf-8").rstrip("\n")), status - _FINISHED


def find_blender() -> str | None:
    """From the BLENDER variable, or PATH, or else the newest where installers put it."""
    if named := os.environ.get("BLENDER"):
        found = shutil.which(named) or shutil.which(Path(named, "Contents/MacOS/Blender"))
        if not found:
            raise HexTerrainError(f"the BLENDER variable names {named}, which is not a program")
        return str(found)
    places = [
        (os.environ.get("PROGRAMFILES"), "Blender Foundation/Blender*/blender.exe"),
        (os.environ.get("PROGRAMFILES(X86)"), "Steam/steamapps/common/Blender/blender.exe"),
        ("/Applications", "Blender*.app/Contents/MacOS/Blender"),
        (os.environ.get("HOME"), "Applications/Blender*.app/Contents/MacOS/Blender"),
    ]
    installed = [str(p) for folder, pattern in places if folder for p in Path(folder).glob(pattern)]
    return shutil.which("blender") or max(installed, key=_version, default=None)


def _version(path: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", "".join(path.split("Blender", 1)[1:]))]
