"""Reads and validates written glTF files, without Blender."""

import io
import json
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
_TYPES = {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
_VALIDATE = """
const fs = require("fs"), path = require("path"), file = process.argv[1];
const read = async (uri) => fs.readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)));
require("gltf-validator")
  .validateBytes(fs.readFileSync(file), { externalResourceFunction: read, maxIssues: 0 })
  .then((report) => console.log(JSON.stringify(report.issues.messages)));
"""


def validator_errors(path, missing):
    """What Khronos's validator calls an error."""
    if not shutil.which("node") or not (ROOT / "node_modules/gltf-validator").is_dir():
        missing("gltf-validator is not installed; it needs Node.js, then `make setup`")
    report = subprocess.check_output(["node", "-e", _VALIDATE, path], cwd=ROOT)
    return [message for message in json.loads(report) if message["severity"] == 0]


class Gltf:
    def __init__(self, path):
        content = path.read_bytes()
        if content.startswith(b"glTF"):
            end = 20 + int.from_bytes(content[12:16], "little")
            self.json, self._buffer = json.loads(content[20:end]), content[end + 8 :]
        else:
            self.json = json.loads(content)
            self._buffer = path.with_name(unquote(self.json["buffers"][0]["uri"])).read_bytes()
        self.nodes = {node["name"]: node for node in self.json["nodes"]}

    def corners(self, name, attribute):
        """(T, 3, width): a node's values at each corner of each triangle."""
        return np.vstack(
            [
                self._array(each["attributes"][attribute])[
                    self._array(each["indices"]).reshape(-1, 3)
                ]
                for each in self.primitives(name)
            ]
        )

    def triangles(self, name):
        """(T, 3, 3): a node's triangles in map space, added up in float32 as an engine does."""
        assert not {"rotation", "scale", "matrix", "children"} & self.nodes[name].keys()
        moved = self.corners(name, "POSITION") + np.float32(self.nodes[name].get("translation", 0))
        return moved[..., [0, 2, 1]] * np.float32([1, -1, 1])

    def primitives(self, name):
        return self.json["meshes"][self.nodes[name]["mesh"]]["primitives"]

    def instances(self, name, attribute):
        attributes = self.nodes[name]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]
        return self._array(attributes[attribute])

    def image(self, name, use="baseColorTexture"):
        """(H, W, 4) bytes: an image, within a .glb, of a node's material."""
        material = self.json["materials"][self.primitives(name)[0]["material"]]
        texture = self.json["textures"][
            {**material, **material["pbrMetallicRoughness"]}[use]["index"]
        ]
        view = self.json["bufferViews"][self.json["images"][texture["source"]]["bufferView"]]
        content = self._buffer[view["byteOffset"] :][: view["byteLength"]]
        return np.array(Image.open(io.BytesIO(content)).convert("RGBA"))

    def _array(self, index):
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        width, kind = _WIDTHS[accessor["type"]], _TYPES[accessor["componentType"]]
        values = np.frombuffer(self._buffer, kind, accessor["count"] * width, start)
        scale = np.iinfo(kind).max if accessor.get("normalized") else None
        return (values / scale if scale else values).reshape(-1, width)
