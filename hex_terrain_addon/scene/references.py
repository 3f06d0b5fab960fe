"""Undo frees every data-block that Python holds, so what is kept is how to find it again."""

from typing import Any

import bpy


class Reference:
    """Finds a data-block through undo and renaming, for as long as its file is open."""

    def __init__(self, kind: str, block: Any) -> None:
        self._kind = kind  # a collection of bpy.data
        self.name: str = block.name
        self.session_uid: int = block.session_uid

    def find(self) -> Any:
        """The data-block, or None if it is gone."""
        blocks = getattr(bpy.data, self._kind)
        block = blocks.get(self.name)
        if block is None or block.session_uid != self.session_uid:
            block = next((b for b in blocks if b.session_uid == self.session_uid), None)
            if block is not None:
                self.name = block.name
        return block
