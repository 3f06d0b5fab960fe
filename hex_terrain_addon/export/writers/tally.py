"""Counts what the nodes of a file hold and draw, for the build's report."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..meshes.submeshes import Submesh
from ..report import BuildReport

_BYTES_A_PIXEL = 4 * 4 / 3  # RGBA, and its mipmaps


class Tally:
    def __init__(self) -> None:
        self.report = BuildReport()
        self._sizes: dict[str, tuple[int, int]] = {}  # each mesh's triangles and submeshes
        self._materials: set[Any] = set()
        self._images: set[Any] = set()

    def store(self, part: str, mesh: Any, submeshes: Sequence[Submesh]) -> None:
        self._sizes[mesh.name] = sum(map(len, submeshes)), len(submeshes)
        self.report.stored_triangles[part] += self._sizes[mesh.name][0]
        for material in {submesh.material for submesh in submeshes} - {None} - self._materials:
            self._materials.add(material)
            for image in set(_images_in(material.node_tree)) - self._images:
                self._images.add(image)
                width, height = image.size
                self.report.texture_memory[part] += round(width * height * _BYTES_A_PIXEL)

    def draw(self, part: str, meshes: Sequence[Any], copies: int = 1, calls: int = 1) -> None:
        for triangles, submeshes in (self._sizes[mesh.name] for mesh in meshes):
            self.report.triangles[part] += triangles * copies
            self.report.draw_calls[part] += submeshes * calls


def _images_in(tree: Any) -> Iterator[Any]:
    for node in tree.nodes if tree else ():
        if node.type == "TEX_IMAGE" and node.image:
            yield node.image
        elif node.type == "GROUP":
            yield from _images_in(node.node_tree)
