"""Has Blender's FBX exporter write the same bytes for the same scene.

It has no option for that. It writes the time, the paths of the open file and of images, and ids
from Python's hash of text, which differs in each process. So those few functions are replaced.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from importlib import import_module
from typing import Any
from unittest.mock import patch
from zlib import crc32

_TIME = datetime(2000, 1, 1)


@contextmanager
def repeatable_bytes() -> Iterator[None]:
    writer: Any = import_module("io_scene_fbx.export_fbx_bin")
    tools: Any = import_module("io_scene_fbx.fbx_utils")
    write_header, paths_of, id_for = (
        writer.fbx_header_elements,
        writer._gen_vid_path,
        tools._key_to_uuid,
    )

    def write_plain_header(root: Any, scene_data: Any) -> None:
        write_header(root, scene_data, _TIME)
        _drop_native_file(root)

    def names_of(image: Any, scene_data: Any) -> tuple[str, str]:
        name = paths_of(image, scene_data)[1]
        return name, name

    def steady_id(taken: Any, key: Any) -> Any:
        return id_for(taken, crc32(str(key).encode()) + 1)

    with (
        patch.multiple(writer, fbx_header_elements=write_plain_header, _gen_vid_path=names_of),
        patch.multiple(tools, _key_to_uuid=steady_id, _keys_to_uuids={}, _uuids_to_keys={}),
    ):
        yield


def _drop_native_file(element: Any) -> None:
    element.elems[:] = [
        child
        for child in element.elems
        if not (child.props and child.props[0].endswith(b"|ApplicationNativeFile"))
    ]
    for child in element.elems:
        _drop_native_file(child)
