"""Sorts a command's arguments into the sections of its ``--help``, the common ones first."""

from argparse import ArgumentParser
from collections.abc import Collection
from typing import Any

# In the order shown. Most keys are the ``group`` of some settings, which then need no sorting.
TITLES = {
    "common": "common options",
    "shape": "shape",
    "relief": "land and sea",
    "climate": "climate",
    "features": "rivers and towns",
    "strategy": "strategy games",
    "engine": "meshes for an engine (.glb .gltf .fbx)",
    "lean": "small and quick builds (.glb .gltf .fbx)",
    "materials": "materials (.glb .gltf .fbx)",
    "chunks": "big maps",
    "camera": "pictures (.png .blend)",
    "print": "flat maps (.svg .pdf)",
    "borders": "borders and labels",
    "writing": "writing a map for a game (.json .pb)",
    "reading": "reading any file",
    "heightmap": "reading a heightmap or an image",
    "raw": "reading a RAW heightmap",
    "table": "reading a table or text",
    "messages": "messages",
}


class HelpSections:
    """Takes a command's arguments, and hands each to the parser under its heading."""

    def __init__(self, parser: ArgumentParser, common: Collection[str]) -> None:
        self.set_defaults = parser.set_defaults
        self._common = common
        self._groups = {key: parser.add_argument_group(title) for key, title in TITLES.items()}

    def add(self, *flags: str, section: str = "common", **details: Any) -> None:
        """``details`` are those of ``add_argument``."""
        group = self._groups["common" if flags[-1] in self._common else section]
        group.add_argument(*flags, **details)
