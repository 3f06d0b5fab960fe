"""For edits from outside an operator, where nothing else would push an undo step."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

_KINDS = ("objects", "meshes", "texts", "materials", "collections", "node_groups")


@contextmanager
def pushing_undo(message: str) -> Iterator[None]:
    """Push a step if the block made or freed data-blocks. Without one, a later undo can crash."""
    before = _data_blocks()
    yield
    push: Any = bpy.ops.ed.undo_push
    if _data_blocks() != before and push.poll():
        push(message=message)


def _data_blocks() -> set[int]:
    return {block.session_uid for kind in _KINDS for block in getattr(bpy.data, kind)}
