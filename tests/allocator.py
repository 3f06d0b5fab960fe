"""The memory allocator for processes that undo at random: see Undo in docs/limits.md."""

import os
from ctypes.util import find_library


def like_the_blender_program():
    """An environment with jemalloc, where that is installed. The bpy module comes without it."""
    found = find_library("jemalloc")
    return {**os.environ, "LD_PRELOAD": found} if found else None
