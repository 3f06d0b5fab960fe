"""A written .glb or .gltf, opened to be added to."""

import json
import shutil
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import ArrayLike

from ..contents.json_rows import text_of

_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")
_FLOAT = 5126
_BLOCK = 1 << 18  # bytes


class GltfDocument:
    """A file with at most one buffer, as Blender's exporter writes it."""

    def __init__(self, path: Path) -> None:
        self._path, self._added = path, bytearray()  # to follow the buffer
        with path.open("rb") as file:
            length = -1
            if path.suffix == ".glb":
                file.seek(_HEADER.size)
                length = _CHUNK.unpack(file.read(_CHUNK.size))[0]
            self.json: dict[str, Any] = json.loads(file.read(length))
            self._binary_start = file.tell() + _CHUNK.size

    def add_vectors(self, vectors: ArrayLike) -> int:
        """Put (N, width) numbers in the buffer, and return the index of their accessor."""
        values = np.asarray(vectors, "<f4")
        views, accessors = self.json["bufferViews"], self.json["accessors"]
        (buffer,) = self.json["buffers"]
        accessor = {"bufferView": len(views), "componentType": _FLOAT, "count": len(values)}
        accessors.append(accessor | {"type": f"VEC{values.shape[1]}"})
        # The exporter ends its buffer on a multiple of four, as floats need.
        views.append({"buffer": 0, "byteLength": values.nbytes, "byteOffset": buffer["byteLength"]})
        buffer["byteLength"] += values.nbytes
        self._added += values.tobytes()
        return len(accessors) - 1

    def save(self) -> None:
        if self._path.suffix == ".glb":
            self._save_binary()
            return
        indented = json.dumps(json.loads(text_of(self.json)), indent="\t")
        self._path.write_bytes(indented.encode() + b"\n")
        if self._added:
            with self._path.with_name(unquote(self.json["buffers"][0]["uri"])).open("ab") as file:
                file.write(self._added)

    def _save_binary(self) -> None:
        """The buffer goes from file to file, as it can be gigabytes long."""
        text = text_of(self.json).encode()
        text += b" " * (-len(text) % 4)
        opening = _CHUNK.pack(len(text), b"JSON") + text
        old = self._path.replace(self._path.with_suffix(".old"))
        if length := max(old.stat().st_size - self._binary_start, 0) + len(self._added):
            opening += _CHUNK.pack(length, b"BIN\0")
        with old.open("rb") as source, self._path.open("wb") as file:
            file.write(_HEADER.pack(b"glTF", 2, _HEADER.size + len(opening) + length) + opening)
            source.seek(self._binary_start)
            shutil.copyfileobj(source, file, _BLOCK)
            file.write(self._added)
        old.unlink()
