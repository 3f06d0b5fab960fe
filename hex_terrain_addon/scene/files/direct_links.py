"""Keeps undo from losing the cells and meshes that a map made local still has in its source file.

Saving marks linked data that nothing uses as indirect, and undo steps leave such data out. An undo
can put it in use again and leave that mark, which only a new assignment clears.
"""

from typing import Any

import bpy

from ..chunks.objects import is_chunk
from ..storage.stored_map import INDEX, Store


def renew_direct_links() -> None:
    """Call it after an undo. Every pointer keeps its value, so a handler may."""
    if not bpy.data.libraries:
        return
    objects: Any = bpy.data.objects
    for item in (item for item in objects if not item.library):
        if is_chunk(item) and _is_indirect(item.data):
            item.data = item.data
        elif (store := Store.of(item)) and _is_indirect(store.index):
            del item[INDEX]
            item[INDEX] = store.index
    for store in Store.all_local():
        pages = store.index.get("pages", {})
        for name in [name for name, text in pages.items() if _is_indirect(text)]:
            text = pages[name]
            del pages[name]
            pages[name] = text


def _is_indirect(block: Any) -> bool:
    return bool(block and block.is_library_indirect)
