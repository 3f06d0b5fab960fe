"""A written .glb or .gltf, opened to be added to."""

import json
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import ArrayLike

_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")
_FLOAT = 5126


class GltfDocument:
    """A file with at most one buffer, as Blender's exporter writes it."""

    def __init__(self, path: Path) -> None:
        self._path, self._added = path, bytearray()  # to follow the buffer
        text = memoryview(path.read_bytes())
        if path.suffix == ".glb":
            start = _HEADER.size + _CHUNK.size
            end = start + _CHUNK.unpack_from(text, _HEADER.size)[0]
            text, self._binary = text[start:end], text[end + _CHUNK.size :]
        self.json: dict[str, Any] = json.loads(bytes(text))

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
        self._path.write_bytes(json.dumps(self.json, indent="\t").encode() + b"\n")
        if self._added:
            with self._path.with_name(unquote(self.json["buffers"][0]["uri"])).open("ab") as file:
                file.write(self._added)

    def _save_binary(self) -> None:
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        pieces: list[Any] = [_CHUNK.pack(len(text), b"JSON"), text]
        if length := len(self._binary) + len(self._added):
            pieces += [_CHUNK.pack(length, b"BIN\0"), self._binary, self._added]
        with self._path.open("wb") as file:
            file.write(_HEADER.pack(b"glTF", 2, _HEADER.size + sum(map(len, pieces))))
            file.writelines(pieces)
