"""Writes the artist's images beside an FBX file, which holds only their names."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...model.colors import srgb_of_linear
from ..node_names import safe_word
from ..temporary_scene import Stage
from .material_kinds import saved_image

_SUFFIXES = {b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg"}  # by how a file begins


class FbxImages:
    """Copies of materials, whose images are files beside ``path`` that begin with its stem."""

    def __init__(self, stage: Stage, path: Path) -> None:
        self._stage, self._path = stage, path
        self._copies: dict[Any, Any] = {}  # of materials and of images

    def of(self, material: Any) -> Any:
        if not self._nodes_to_change(material):
            return material
        if material not in self._copies:
            copy = self._stage.named(material.copy(), bpy.data.materials, material.name)
            for node in self._nodes_to_change(copy):
                if node.image not in self._copies:
                    self._copies[node.image] = self._written(node.image)
                node.image = self._copies[node.image]
            self._copies[material] = copy
        return self._copies[material]

    def _nodes_to_change(self, material: Any) -> list[Any]:
        nodes = material.node_tree.nodes if material and material.node_tree else ()
        shown = [node for node in nodes if node.type == "TEX_IMAGE" and node.image]
        return [
            node
            for node in shown
            if Path(node.image.filepath_raw).parent != self._path.parent
            and any(socket.is_linked for socket in node.outputs)
            and all(node.image.size)  # which it has not if its file is lost
        ]

    def _written(self, image: Any) -> Any:
        """A PNG or JPEG file is copied as it is. Any other image becomes a PNG."""
        stem = f"{self._path.stem}_image_{safe_word(Path(image.name).stem)}_{len(self._copies)}"
        content = _file_content(image)
        for opening, suffix in _SUFFIXES.items():
            if content.startswith(opening):
                path = self._path.with_name(stem + suffix)
                path.write_bytes(content)
                return bpy.data.images.load(str(path))
        width, height = image.size
        pixels = np.empty((height, width, 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
        is_color = not image.colorspace_settings.is_data
        if image.is_float and is_color:  # those are held as linear light
            pixels[..., :3] = srgb_of_linear(pixels[..., :3])
        return saved_image(self._path.with_name(f"{stem}.png"), pixels, is_color)


def _file_content(image: Any) -> bytes:
    if image.is_dirty or image.source != "FILE":
        return b""
    if image.packed_file:
        return image.packed_file.data
    path = Path(bpy.path.abspath(image.filepath, library=image.library))
    return path.read_bytes() if path.is_file() else b""
