"""A scene that lasts for one build, inside the artist's file, and leaves no trace there."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any

import bpy

from ..model.errors import HexTerrainError

# Every kind of data-block that a build may make, or that Blender makes on its behalf.
_KINDS = (
    *("scenes", "objects", "meshes", "materials", "node_groups"),
    *("images", "worlds", "lights", "cameras"),
)


class Stage:
    """Use it in a ``with`` block: every data-block made inside is removed at the end."""

    def __enter__(self) -> "Stage":
        self._displaced: list[tuple[bpy.types.ID, str]] = []
        self._existing = {block.session_uid for block in _blocks()}
        self.scene: bpy.types.Scene = self.new(bpy.data.scenes, "Hex Map")
        return self

    def __exit__(self, *_: object) -> None:
        bpy.data.batch_remove([b for b in _blocks() if b.session_uid not in self._existing])
        for block, name in reversed(self._displaced):
            block.name = name

    def new(self, collection: Any, name: str, *arguments: Any) -> Any:
        """A new data-block with exactly this name. One that has it lends it for the build."""
        block = collection.new(name, *arguments)
        if block.name != name and (holder := collection.get((name, None))):
            self._displaced.append((holder, name))
            holder.name = f"~{holder.session_uid}"
            block.name = name
        return block

    @contextmanager
    def in_front(self) -> Iterator[None]:
        """Make the stage the current scene, which is the one that exporters read."""
        manager = bpy.context.window_manager
        window = bpy.context.window or manager.windows[0]
        with ExitStack() as restore:
            # Changing scene also resets the view layer, and turns camera views into free ones.
            for space in viewports():
                restore.callback(
                    setattr, space.region_3d, "view_perspective", space.region_3d.view_perspective
                )
                restore.callback(setattr, space, "camera", space.camera)
            restore.callback(setattr, window, "view_layer", window.view_layer)
            restore.callback(setattr, window, "scene", window.scene)
            window.scene = self.scene
            with bpy.context.temp_override(window=window):
                yield


def viewports() -> list[Any]:
    areas = [area for screen in bpy.data.screens for area in screen.areas]
    return [space for area in areas for space in area.spaces if space.type == "VIEW_3D"]


def require_addon(module: str, label: str) -> None:
    if module not in bpy.context.preferences.addons:
        raise HexTerrainError(f"turn on Blender's {label} add-on in Preferences > Add-ons")


def run_quietly(operator: Callable[..., Any], **properties: Any) -> None:
    """Run one of Blender's operators, without the log that it prints to standard output."""
    sys.stdout.flush()
    console = os.dup(1)
    try:
        with open(os.devnull, "wb") as sink, redirect_stdout(io.StringIO()):  # noqa: PTH123
            os.dup2(sink.fileno(), 1)
            operator(**properties)
    except RuntimeError as error:
        cause = [line for line in str(error).splitlines() if not line.startswith("Location:")]
        raise HexTerrainError(f"Blender could not finish the build: {cause[-1]}") from error
    finally:
        os.dup2(console, 1)
        os.close(console)


def _blocks() -> list[bpy.types.ID]:
    return [block for kind in _KINDS for block in getattr(bpy.data, kind)]
