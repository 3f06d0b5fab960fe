"""Writes the files that are made from others: the compiled .proto and the JSON Schema."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from .environment import ROOT
from .schema import json_schema

FORMATS = ROOT / "hex_terrain_addon" / "formats"
_BYTES_A_LINE = 40


def compiled_proto() -> bytes:
    """hex_map.proto as protoc compiles it: a FileDescriptorProto."""
    from google.protobuf.descriptor_pb2 import FileDescriptorSet

    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "descriptors")
        protoc = [sys.executable, "-m", "grpc_tools.protoc", f"--descriptor_set_out={output}"]
        subprocess.run([*protoc, "-I.", "hex_map.proto"], cwd=FORMATS, check=True)
        return FileDescriptorSet.FromString(output.read_bytes()).file[0].SerializeToString()


def descriptor_module() -> str:
    # protoc's own Python module refuses any runtime older than that protoc, and Blender's
    # extensions share one runtime. The descriptor that such a module wraps loads in them all.
    data = compiled_proto()
    lines = (data[start : start + _BYTES_A_LINE] for start in range(0, len(data), _BYTES_A_LINE))
    return (
        '"""hex_map.proto, compiled by protoc. Do not edit: run ``python -m tools.generated``."""\n'
        "\n# ruff: noqa: E501\n# fmt: off\nDESCRIPTOR = (\n"
        + "".join(f"    {line!r}\n" for line in lines)
        + ")\n"
    )


def schema_text() -> str:
    return json.dumps(json_schema(), indent=2) + "\n"


if __name__ == "__main__":
    (FORMATS / "protobuf/descriptor.py").write_text(descriptor_module(), newline="")
    (FORMATS / "hex_map.schema.json").write_text(schema_text(), newline="")
