"""The stage: a temporary scene that a build works in, and that is removed without a trace."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from io import StringIO
from typing import Any

import bpy

from ..model.errors import HexTerrainError

# Every kind of data-block that a build may make, or that Blender makes on its behalf.
_KINDS = (
    *("scenes", "objects", "meshes", "materials", "node_groups"),
    *("images", "worlds", "lights", "cameras", "collections"),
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
        """A new data-block with exactly this name, never ``Name.001``."""
        return self.named(collection.new(name, *arguments), collection, name)

    def named(self, block: Any, collection: Any, name: str) -> Any:
        """Name a data-block. The artist's own of that name is renamed until the build ends."""
        holder = block.name != name and collection.get((name, None))
        if holder and holder.session_uid in self._existing:
            self._displaced.append((holder, name))
            holder.name = f"~{holder.session_uid}"
            block.name = name
        return block

    def select(self, item: Any) -> None:
        """Make an object the one that operators work on."""
        view_layer = self.scene.view_layers[0]
        view_layer.objects.active = item
        item.select_set(True, view_layer=view_layer)

    @contextmanager
    def as_current_scene(self) -> Iterator[None]:
        """Make the stage the current scene, which is the one that exporters read."""
        manager: Any = bpy.context.window_manager
        window = bpy.context.window or manager.windows[0]
        with ExitStack() as restore:
            # Changing scene also resets the view layer, and turns camera views into free ones.
            for space in viewports():
                restore.callback(
                    setattr, space.region_3d, "view_perspective", space.region_3d.view_perspective
                )
                if space.use_local_camera:  # otherwise this would set the scene's camera
                    restore.callback(setattr, space, "camera", space.camera)
            restore.callback(setattr, window, "view_layer", window.view_layer)
            restore.callback(setattr, window, "scene", window.scene)
            window.scene = self.scene
            with bpy.context.temp_override(window=window):
                yield


def scene_unit_scale() -> float:
    """Metres in one unit of the current scene."""
    scene: Any = bpy.context.scene
    return 1.0 if scene.unit_settings.system == "NONE" else scene.unit_settings.scale_length


def viewports() -> list[Any]:
    areas = [area for screen in bpy.data.screens for area in screen.areas]
    return [space for area in areas for space in area.spaces if space.type == "VIEW_3D"]


@contextmanager
def without_addon_properties() -> Iterator[None]:
    """Hide the add-on's custom properties on materials, which exporters would write out."""
    materials: Any = bpy.data.materials
    with ExitStack() as restore:
        for material in materials:
            for name in [name for name in material.keys() if name.startswith("hex_terrain")]:  # noqa: SIM118
                restore.callback(material.__setitem__, name, material.pop(name))
        yield


def require_addon(module: str, label: str) -> None:
    preferences: Any = bpy.context.preferences
    if module not in preferences.addons:
        raise HexTerrainError(f"turn on Blender's {label} add-on in Preferences > Add-ons")


def run_operator(operator: Callable[..., Any], **properties: Any) -> None:
    """Run one of Blender's operators. If it fails, as on a full disk, only the cause is told."""
    try:
        # Blender would put the traceback on standard error.
        with redirect_stderr(StringIO()) as printed, _older_objects_frozen():
            operator(**properties)
    except RuntimeError as error:
        raise build_failure(str(error)) from error
    print(printed.getvalue(), end="", file=sys.stderr)


def build_failure(log: str) -> HexTerrainError:
    lines = [line for line in log.splitlines() if line and not line.startswith("Location:")]
    return HexTerrainError(f"Blender could not finish the build: {lines[-1]}")


def _blocks() -> list[bpy.types.ID]:
    return [block for kind in _KINDS for block in getattr(bpy.data, kind)]


@contextmanager
def _older_objects_frozen() -> Iterator[None]:
    """An exporter sets off the garbage collector often, which then need not go through those."""
    was_frozen = gc.get_freeze_count() > 0  # by the script that builds, whose choice it stays
    if not was_frozen:
        gc.freeze()
    try:
        yield
    finally:
        if not was_frozen:
            gc.unfreeze()
