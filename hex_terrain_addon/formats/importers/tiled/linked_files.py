"""The files that a map points to. Only tilesets, templates and images are opened, within limits."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import numpy as np
from numpy.typing import NDArray

from ....model.errors import HexTerrainError
from ...images.headers import read_image_header
from ...images.png import PNG_START, decode_png
from ...messages import located
from ...writing.sources import note_source
from .documents import parse_document
from .nodes import Node
from .tile_data import from_base64

Pixels = NDArray[np.uint8]  # (rows, columns, 4) RGBA
ImageDecoder = Callable[[Path], NDArray[np.float32]]

MAX_LINKED_BYTES = 64 * 1024**2  # of one file
MAX_IMAGE_PIXELS = 8192 * 4096
_BYTES_IN_ALL, _PIXELS_IN_ALL = 8 * MAX_LINKED_BYTES, 4 * MAX_IMAGE_PIXELS
_SUFFIXES = {
    "tileset": (".tsx", ".tsj", ".json", ".xml"),
    "template": (".tx", ".tj", ".json", ".xml"),
    "image": (".png", ".jpg", ".jpeg", ".tif", ".tiff"),
}


class LinkedFiles:
    """``decode_image`` is for images that are not PNG."""

    def __init__(self, decode_image: ImageDecoder) -> None:
        self._decode_image = decode_image
        self._documents: dict[tuple[Path, str], Node] = {}
        self._bytes_left, self._pixels_left = _BYTES_IN_ALL, _PIXELS_IN_ALL

    def document(self, folder: Path, source: str, kind: str) -> tuple[Node, Path] | None:
        """A tileset or template, and the folder that its own links start from. None if absent."""
        with located(f"{kind} {file_name(source)!r}"):
            path = _find(folder, source, kind)
            if path is None:
                return None
            if (path, kind) not in self._documents:
                root = parse_document(self._read(path))
                if root.text("type", kind) != kind:
                    raise HexTerrainError(f"it is not a Tiled {kind}")
                self._documents[path, kind] = root
            return self._documents[path, kind], path.parent

    def image(self, folder: Path, owner: Node) -> Pixels:
        """The image of a tileset or of a tile."""
        if embedded := owner.text("imagedata"):
            path, data = None, from_base64(embedded)
        elif path := _find(folder, owner.text("image"), "image"):
            data = self._read(path)
        else:
            raise HexTerrainError("there is no such file")
        header = read_image_header(data)
        if header.width * header.height > min(self._pixels_left, MAX_IMAGE_PIXELS):
            raise HexTerrainError("it takes the map's images past their limit of pixels")
        self._pixels_left -= header.width * header.height
        if data.startswith(PNG_START):
            return decode_png(data)
        if path is None:
            raise HexTerrainError("an embedded image must be a PNG")
        return np.rint(self._decode_image(path).clip(0, 1) * 255).astype(np.uint8)

    def _read(self, path: Path) -> bytes:
        note_source(path)
        try:
            size = path.stat().st_size
            if size > min(self._bytes_left, MAX_LINKED_BYTES):
                raise HexTerrainError(f"its {size:,} bytes are past the limit for linked files")
            self._bytes_left -= size
            with path.open("rb") as file:
                return file.read(size)
        except OSError as error:
            raise HexTerrainError(error.strerror or "it cannot be read") from None


def file_name(source: str) -> str:
    return PureWindowsPath(source[-250:]).name


def _find(folder: Path, source: str, kind: str) -> Path | None:
    """Where the link points or, as it may be to another computer, beside the file that has it."""
    if not source.lower().endswith(_SUFFIXES[kind]):
        raise HexTerrainError(f"its name must end in {', '.join(_SUFFIXES[kind])}")
    source = source.replace("\\", "/")
    # Merely looking at a network share would send the user's login to whoever it names.
    is_remote = source.startswith(("//", "/??/"))
    for candidate in [file_name(source)] if is_remote else [source, file_name(source)]:
        with suppress(OSError, ValueError):
            if (path := Path(os.path.normpath(folder / candidate))).is_file():
                return path
    return None
