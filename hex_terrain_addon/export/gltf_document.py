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
    """A file with one buffer, as Blender's exporter writes it."""

    def __init__(self, path: Path) -> None:
        self._path, content = path, memoryview(path.read_bytes())
        if path.suffix == ".glb":
            start = _HEADER.size + _CHUNK.size
            end = start + _CHUNK.unpack_from(content, _HEADER.size)[0]
            self.json: dict[str, Any] = json.loads(bytes(content[start:end]))
            self._buffer = [content[end + _CHUNK.size :]]
        else:
            self.json = json.loads(bytes(content))
            self._buffer = [memoryview(self._buffer_path.read_bytes())]
        self._length = len(self._buffer[0])
        self._append(bytes(-self._length % 4))

    def add_vectors(self, vectors: ArrayLike) -> int:
        """Store (N, width) numbers, and return the index of their accessor."""
        values = np.asarray(vectors, "<f4")
        views, accessors = self.json["bufferViews"], self.json["accessors"]
        count, width = values.shape
        accessor = {"bufferView": len(views), "componentType": _FLOAT, "count": count}
        accessors.append(accessor | {"type": f"VEC{width}"})
        views.append({"buffer": 0, "byteLength": values.nbytes, "byteOffset": self._length})
        self._append(values.tobytes())
        return len(accessors) - 1

    def save(self) -> None:
        self.json["buffers"][0]["byteLength"] = self._length
        if self._path.suffix != ".glb":
            self._path.write_bytes(json.dumps(self.json, indent="\t").encode() + b"\n")
            with self._buffer_path.open("wb") as file:
                file.writelines(self._buffer)
            return
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        size = _HEADER.size + 2 * _CHUNK.size + len(text) + self._length
        with self._path.open("wb") as file:
            file.writelines([_HEADER.pack(b"glTF", 2, size), _CHUNK.pack(len(text), b"JSON"), text])
            file.writelines([_CHUNK.pack(self._length, b"BIN\0"), *self._buffer])

    @property
    def _buffer_path(self) -> Path:
        return self._path.with_name(unquote(self.json["buffers"][0]["uri"]))

    def _append(self, content: bytes) -> None:
        self._buffer.append(memoryview(content))
        self._length += len(content)
