"""Whether a file is being opened, when ``bpy.context`` points into the one that was freed.

Blender calls every property's getter at that time, to compare library overrides.
"""

from typing import Any

from bpy.app.handlers import persistent

from ..session import Slot, keep

_is_loading = keep(Slot(False))


def is_loading() -> bool:
    return _is_loading.value


@persistent
def _before(*_: Any) -> None:
    _is_loading.value = True


@persistent
def _after(*_: Any) -> None:
    _is_loading.value = False


handlers = {"load_pre": _before, "load_post": _after, "load_post_fail": _after}
