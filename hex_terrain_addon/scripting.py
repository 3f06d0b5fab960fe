"""The calls of the scripting API that need Blender. They load it only when they run."""

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from .files import FilePath
from .model.errors import HexTerrainError
from .model.hexmap import HexMap

if TYPE_CHECKING:
    import bpy

    from .scene.live import LiveMap


def build(
    hex_map: HexMap, path: FilePath, assets: FilePath | None = None, **options: Any
) -> dict[str, Any] | None:
    """Write a map's geometry or picture. The options are the flags of ``hex-terrain build``.

    Of one file for an engine, it returns what ``--json`` prints.
    """
    from .export.build import build as build_file
    from .export.options import BuildOptions

    with _supplied_from(assets, hex_map):
        report = build_file(hex_map, path, BuildOptions.from_dict(options))
    return report.to_plain() if report else None


def _supplied_from(assets: FilePath | None, hex_map: HexMap) -> AbstractContextManager:
    if assets is None:  # so that a flat map is drawn with no Blender
        return nullcontext()
    from .scene.files.assets import supplied_from

    return supplied_from(assets, hex_map)


def add_to_scene(hex_map: HexMap, name: str = "Hex Map") -> "bpy.types.Object":
    """Put a map in the current scene as the active map, and return its root object."""
    import bpy

    from .scene.live import create_map
    from .scene.undo_steps import note_unpushed_edit

    note_unpushed_edit()
    return create_map(bpy.context, hex_map, name).root


def read_from_scene(root: "bpy.types.Object | None" = None) -> HexMap:
    """A copy of the map of a root object, or of the active map."""
    return _live_map(root).read()


def write_to_scene(hex_map: HexMap, root: "bpy.types.Object | None" = None) -> None:
    """Make a root object, or the active map, hold and show ``hex_map``."""
    from .scene.undo_steps import note_unpushed_edit

    note_unpushed_edit()
    _live_map(root).write(hex_map)


def _live_map(root: "bpy.types.Object | None") -> "LiveMap":
    import bpy

    from .scene.live import LiveMap, active_map

    if root is not None and not isinstance(root, bpy.types.Object):
        raise HexTerrainError(
            f'root must be an object, as bpy.data.objects["Hex Map"] is: {root!r}'
        )
    live = active_map(bpy.context) if root is None else LiveMap(root)
    if live is None:
        raise HexTerrainError("there is no hex map in the scene")
    if root and not live.exists:
        raise HexTerrainError(f"{root.name} is not the root of a hex map")
    return live
