"""Copies a kit into a game's folder, and never over a file that the user has changed."""

import hashlib
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from ..formats.messages import counted
from ..formats.writing.atomic import replacing, writing
from ..model.errors import HexTerrainError
from ..model.notices import inform, warn

_HERE = Path(__file__).parent
RECORD = ".hex-terrain-kit.json"  # a hash of each file, as it was installed
_PLUGIN = '"res://addons/hex_terrain/plugin.cfg"'
_NEW_PROJECT = "config_version=5\n"


@dataclass(frozen=True)
class RuntimeKit:
    label: str
    description: str
    subfolder: str = ""


KITS = {
    "godot": RuntimeKit("Godot", "A plug-in, enabled in the chosen project", "addons/hex_terrain"),
    "web": RuntimeKit("three.js", "An npm package, which the chosen folder becomes"),
    "csharp": RuntimeKit("C#", "Cells, picking and searches, for Unity or any other engine"),
}


def install(kit: str, folder: str | os.PathLike[str]) -> None:
    """Install or update one of ``KITS``. For Godot, ``folder`` is the project."""
    target, files = Path(folder, KITS[kit].subfolder), _files_of(kit)
    with writing(target):
        recorded = _read_record(target)
        changed = [
            name
            for name in sorted({*files, *recorded})
            if _hash_on_disk(target / name)
            not in (None, recorded.get(name), _hash(files.get(name)))
        ]
        if "package.json" in changed and not recorded:
            raise HexTerrainError(f"{target} is another npm package; name a new folder for the kit")
        project = _project_with_plugin(Path(folder, "project.godot")) if kit == "godot" else {}
        # A changed file keeps its old hash, so that it is updated once the change is taken back.
        record = {name: recorded[name] for name in changed if name in recorded}
        for name in files.keys() - changed:
            _write(target / name, files[name])
            record[name] = _hash(files[name])
        for name in recorded.keys() - files.keys() - set(changed):
            (target / name).unlink(missing_ok=True)
        _write(target / RECORD, (json.dumps(record, indent=1, sort_keys=True) + "\n").encode())
    for path, content in project.items():
        _write(path, content)
    inform(f"installed the {KITS[kit].label} kit in {target}")
    if changed:
        warn(
            f"kept {counted(len(changed), 'file')} that you have changed: {', '.join(changed)}; "
            "delete one and install again to get the kit's own"
        )


def _files_of(kit: str) -> dict[str, bytes]:
    paths = (path for path in (_HERE / kit).rglob("*") if path.is_file())
    files = {path.relative_to(_HERE / kit).as_posix(): path.read_bytes() for path in paths}
    return files | {"LICENSE" if kit == "web" else "LICENSE.txt": (_HERE / "LICENSE").read_bytes()}


def _read_record(target: Path) -> dict[str, str]:
    """Without one, every file that differs from the kit's counts as the user's."""
    try:
        record = dict(json.loads((target / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
    inside = target.resolve()
    return {n: h for n, h in record.items() if inside in (target / str(n)).resolve().parents}


def _hash(content: bytes | None) -> str:
    """Git changes the ends of lines on Windows, which is no change of the user's."""
    return "" if content is None else hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _hash_on_disk(path: Path) -> str | None:
    return _hash(path.read_bytes()) if path.exists() else None


def _write(path: Path, content: bytes) -> None:
    if _hash_on_disk(path) != _hash(content):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(content)


def _project_with_plugin(path: Path) -> dict[Path, bytes]:
    """project.godot with the plug-in enabled and all else as it was, unless it is so already."""
    text = path.read_bytes().decode("utf-8", "surrogateescape") if path.exists() else _NEW_PROJECT
    if re.search(r"^\W*config_version\s*=\s*[0-4]\b", text, re.MULTILINE):
        raise HexTerrainError(
            f"{path} is a project of Godot 3; the plug-in needs Godot 4.5 or later"
        )
    newline = "\r\n" if "\r\n" in text else "\n"
    heading = r"^\[editor_plugins\][^\r\n]*"
    if not re.search(heading, text, re.MULTILINE):
        text += f"{newline}[editor_plugins]{newline}"
    listing = (
        heading + r"(?:(?!^\[).)*?^enabled\s*=\s*PackedStringArray\(((?:\"[^\"]*\"|[^\")])*)\)"
    )
    if found := re.search(listing, text, re.MULTILINE | re.DOTALL):
        if _PLUGIN in found[1]:
            return {}
        separator = ", " if found[1].strip() else ""
        text = text[: found.end(1)] + separator + _PLUGIN + text[found.end(1) :]
    else:
        line = f"{newline}{newline}enabled=PackedStringArray({_PLUGIN})"
        text = re.sub(heading, lambda own: own[0] + line, text, count=1, flags=re.MULTILINE)
    return {path: text.encode("utf-8", "surrogateescape")}
