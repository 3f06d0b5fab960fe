"""Builds folders and reads them back as a game would."""

import json

from hex_terrain_addon.export.build import build
from hex_terrain_addon.export.options import BuildOptions
from hex_terrain_addon.model.notices import collecting


def build_folder(hex_map, folder, suffix=".glb", **options):
    """Returns the notices."""
    with collecting() as notices:
        build(hex_map, folder.with_suffix(suffix), BuildOptions(per_chunk=True, **options))
    return notices


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def hashes_of(folder):
    return {tuple(chunk["chunk"]): chunk["hash"] for chunk in manifest_of(folder)["chunks"]}


def contents_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def times_of(folder):
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.iterdir()}


def names_listed(folder):
    manifest = manifest_of(folder)
    pieces = filter(None, [manifest["models"], *manifest["chunks"]])
    return {"manifest.json", *(n for p in pieces for n in (p["file"], p["data"], *p["companions"]))}
