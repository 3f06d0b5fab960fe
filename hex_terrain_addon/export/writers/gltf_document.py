"""A written .glb or .gltf, opened to be added to."""

import json
import shutil
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..contents.json_rows import text_of

_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")
VERTICES, INDICES = 34962, 34963  # what a buffer view is for
_COMPONENT_TYPES = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
_BLOCK = 1 << 18  # bytes


def accessor_of(values: NDArray, has_bounds: bool = False) -> dict[str, Any]:
    """Describes (N,) or (N, width) values, but not where they are."""
    accessor = {
        "componentType": _COMPONENT_TYPES[values.dtype.str[1:]],
        "count": len(values),
        "type": f"VEC{values.shape[1]}" if values.ndim > 1 else "SCALAR",
    }
    if values.ndim > 1 and values.dtype.kind != "f":
        accessor["normalized"] = True
    if has_bounds:
        accessor |= {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
    return accessor


class GltfDocument:
    """A file with at most one buffer, as Blender's exporter writes it."""

    def __init__(self, path: Path) -> None:
        self._path, self._added = path, bytearray()  # to follow the buffer
        self._keeps_buffer = True
        with path.open("rb") as file:
            length = -1
            if path.suffix == ".glb":
                file.seek(_HEADER.size)
                length = _CHUNK.unpack(file.read(_CHUNK.size))[0]
            self.json: dict[str, Any] = json.loads(file.read(length))
            self._binary_start = file.tell() + _CHUNK.size

    def add_vectors(self, vectors: ArrayLike) -> int:
        """Put (N, width) numbers in the buffer as floats, and return their accessor's index."""
        return self.add_accessor(np.asarray(vectors, "<f4"))

    def add_accessor(self, values: NDArray, target: int = 0, has_bounds: bool = False) -> int:
        """The same for any type. Rows of whole numbers stand for fractions of their range."""
        accessor, width = accessor_of(values, has_bounds), values[0].nbytes
        details = {"target": target} if target else {}
        if target == VERTICES and width % 4:  # each must begin at a multiple of four bytes
            values = np.pad(values, ((0, 0), (0, -width % 4 // values.itemsize)))
            details["byteStride"] = values[0].nbytes
        view = self.add_view(values.tobytes(), **details)
        self.json["accessors"].append({"bufferView": view} | accessor)
        return len(self.json["accessors"]) - 1

    def add_view(self, content: bytes, **details: int) -> int:
        views, (buffer,) = self.json["bufferViews"], self.json["buffers"]
        # The exporter ends its buffer on a multiple of four, as floats need.
        place = {"buffer": 0, "byteLength": len(content), "byteOffset": buffer["byteLength"]}
        views.append(place | details)
        self._added += content + bytes(-len(content) % 4)
        buffer["byteLength"] += len(content) + -len(content) % 4
        return len(views) - 1

    def drop_geometry(self) -> None:
        """Empty the buffer of all but images. Every primitive then needs new accessors."""
        if "buffers" not in self.json:
            return
        old, views = self._path.read_bytes()[self._binary_start :], self.json["bufferViews"]
        self.json |= {"accessors": [], "bufferViews": []}
        self.json["buffers"][0]["byteLength"], self._keeps_buffer = 0, False
        for image in self.json.get("images", ()):
            if "bufferView" in image:  # only in a .glb
                view = views[image["bufferView"]]
                start = view.get("byteOffset", 0)
                image["bufferView"] = self.add_view(old[start : start + view["byteLength"]])

    def use_extension(self, name: str, is_required: bool = False) -> None:
        for key in ("extensionsUsed", "extensionsRequired")[: 1 + is_required]:
            if name not in self.json.setdefault(key, []):
                self.json[key].append(name)

    def save(self) -> None:
        if self._path.suffix == ".glb":
            self._save_binary()
            return
        indented = json.dumps(json.loads(text_of(self.json)), indent="\t")
        self._path.write_bytes(indented.encode() + b"\n")
        if self._added:
            buffer = self._path.with_name(unquote(self.json["buffers"][0]["uri"]))
            with buffer.open("ab" if self._keeps_buffer else "wb") as file:
                file.write(self._added)

    def _save_binary(self) -> None:
        """The buffer goes from file to file, as it can be gigabytes long."""
        text = text_of(self.json).encode()
        text += b" " * (-len(text) % 4)
        opening = _CHUNK.pack(len(text), b"JSON") + text
        old = self._path.replace(self._path.with_suffix(".old"))
        start = self._binary_start if self._keeps_buffer else old.stat().st_size
        if length := max(old.stat().st_size - start, 0) + len(self._added):
            opening += _CHUNK.pack(length, b"BIN\0")
        with old.open("rb") as source, self._path.open("wb") as file:
            file.write(_HEADER.pack(b"glTF", 2, _HEADER.size + len(opening) + length) + opening)
            source.seek(start)
            shutil.copyfileobj(source, file, _BLOCK)
            file.write(self._added)
        old.unlink()
