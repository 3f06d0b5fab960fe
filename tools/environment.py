"""The virtual environment that tasks run in: made on first use, and kept up to date."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON_OF_BLENDER = {"4.5": "3.11", "5.2": "3.13", "4.2": "3.11"}  # by preference
# Other programs' readers, which the tests try exports on.
NODE_PACKAGES = {
    "gltf-validator": "2.0.0-dev.3.10",
    "protobufjs": "8.8.1",
    "three": "0.188.0",
    "three-pathfinding": "1.3.0",
}
# What bpy links against on Linux, by Debian's names.
LIBRARIES = (
    *("libx11-6", "libxext6", "libxfixes3", "libxi6", "libxrender1", "libxxf86vm1"),
    *("libxkbcommon0", "libxt6", "libsm6", "libgl1", "libgomp1"),
)


class SetupError(Exception):
    """The machine lacks something, and the message says how to get it."""


class NoPythonError(SetupError):
    pass


class Environment:
    root = ROOT

    def __init__(self, blender: str | None) -> None:
        self.is_extra = bool(blender)
        self._blenders = [blender] if blender else list(PYTHON_OF_BLENDER)
        self._folder = ROOT / (f".venv-{blender}" if blender else ".venv")
        self._programs = self._folder / ("Scripts" if os.name == "nt" else "bin")

    def run(self, program: str, *arguments: str) -> None:
        print("+", program, *arguments, file=sys.stderr, flush=True)
        subprocess.run([str(self._programs / program), *arguments], cwd=ROOT, check=True)

    def install(self, *extras: str) -> None:
        """Install the project in place, with bpy and these extras, unless that is done."""
        project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
        wanted = {f"{project} {extra}" for extra in ("", *extras)}
        record = self._folder / "installed.txt"
        done = set(record.read_text().splitlines()) if record.exists() else set()
        python = str(self._programs / "python")
        if not _succeeds(python, "-m", "pip", "--version"):
            self._create()
        elif wanted <= done:
            return
        blender = self._blender_for(python)
        if not blender:
            raise SetupError(f"There is no bpy for the Python in {self._folder}. Delete it.")
        package = f".[{','.join(extras)}]" if extras else "."
        pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        self.run("python", *pip, "--editable", package, f"bpy=={blender}.*")
        if not _succeeds(python, "-c", "import bpy"):
            _apt_install("bpy does not load. On Linux it needs some system libraries", *LIBRARIES)
            self.run("python", "-c", "import bpy")
        record.write_text("\n".join(line for line in wanted | done if line.startswith(project)))

    def install_node_packages(self) -> None:
        if all((ROOT / "node_modules" / name).is_dir() for name in NODE_PACKAGES):
            return
        npm = shutil.which("npm")
        flags = ("--no-save", "--no-package-lock", "--no-audit", "--no-fund", "--prefix", str(ROOT))
        # All at once, since npm removes what it was not asked for.
        packages = [f"{name}@{version}" for name, version in NODE_PACKAGES.items()]
        if not npm or not _succeeds(npm, "install", *flags, *packages):
            names = ", ".join(NODE_PACKAGES)
            print(f"npm could not install {names}; their tests cannot run.", file=sys.stderr)

    def _create(self) -> None:
        versions = list(dict.fromkeys(PYTHON_OF_BLENDER[blender] for blender in self._blenders))
        for python in _pythons(versions):
            if self._blender_for(*python):
                if not _succeeds(*python, "-c", "import ensurepip"):
                    _apt_install("This Python cannot make environments", "python3-venv")
                subprocess.run([*python, "-m", "venv", "--clear", str(self._folder)], check=True)
                return
        raise NoPythonError(
            f"Blender's bpy module needs Python {' or '.join(versions)}, and none was found. "
            f"Install it from python.org or with `uv python install {versions[0]}`, and try again."
        )

    def _blender_for(self, *python: str) -> str | None:
        for blender in self._blenders:
            check = f"import sys; assert sys.version.startswith('{PYTHON_OF_BLENDER[blender]}.')"
            if _succeeds(*python, "-c", check):
                return blender
        return None


def _pythons(versions: list[str]) -> Iterator[list[str]]:
    """Commands that may start one of these Pythons: those at hand, then one from conda-forge."""
    home = Path.home()
    pyenv = Path(os.environ.get("PYENV_ROOT", home / ".pyenv"))
    for version in versions:
        yield [f"python{version}"]
        yield ["py", f"-{version}"]
        installed = [
            *pyenv.glob(f"versions/{version}.*/bin/python"),
            *home.glob(f".local/share/uv/python/cpython-{version}.*/bin/python"),
        ]
        yield from ([str(python)] for python in installed)
    yield [sys.executable]
    prefix = ROOT / f".venv-python-{versions[0]}"
    create = ("create", "--yes", "--prefix", str(prefix), "--channel", "conda-forge")
    if prefix.is_dir() or _succeeds("micromamba", *create, f"python={versions[0]}"):
        yield [str(prefix / ("python" if os.name == "nt" else "bin/python"))]


def _apt_install(problem: str, *packages: str) -> None:
    """Install Debian packages as root, as in a container. Anyone else is told what to run."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        raise SetupError(f"{problem}. On Debian or Ubuntu: sudo apt install {' '.join(packages)}")
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]
    subprocess.run(install, check=True, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})


def _succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False
