"""Exporting the active map's geometry, or a picture of it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ..export.build import TARGETS, build
from ..export.options import BuildOptions
from ..model.errors import HexTerrainError
from ..model.notices import inform
from ..scene.properties import properties_of, read_properties
from .maps import MapOperator, required_map
from .reporting import reports_errors

_RELATIVE: Any = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()
_SUFFIXES = {suffix[1:].upper(): suffix for suffix in TARGETS}


class HEX_TERRAIN_OT_export_scene(MapOperator):
    """Export the map as meshes for a game engine, as a .blend of its own, or as a picture"""

    bl_idname = "hex_terrain.export_scene"
    bl_label = "Export Terrain"
    bl_options = {"PRESET"}  # no undo step: the open file does not change
    __annotations__ = {
        "filepath": StringProperty(
            name="File Path",
            description="Its suffix chooses the format",
            subtype="FILE_PATH",
            options=_RELATIVE,
        ),
        "file_type": EnumProperty(
            name="Format",
            description="The suffix that the file browser gives the file",
            items=[
                (name, f"{TARGETS[suffix].label} ({suffix})", TARGETS[suffix].description)
                for name, suffix in _SUFFIXES.items()
            ],
        ),
        "filter_glob": StringProperty(default="*" + ";*".join(TARGETS), options={"HIDDEN"}),
        "check_existing": BoolProperty(default=True, options={"HIDDEN"}),
        **properties_of(BuildOptions),
    }
    _shown_suffix = ""

    def invoke(self: Any, context: Any, event: bpy.types.Event) -> set[Any]:
        if not self.filepath:
            name = bpy.path.clean_name(required_map(context).root.name)
            self.filepath = (
                str(Path(bpy.data.filepath).with_name(name)) if bpy.data.filepath else name
            )
        self._shown_suffix = Path(self.filepath).suffix.lower()
        self.check(context)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self: Any, context: bpy.types.Context) -> bool:
        """Keep the name's suffix and the format in step, whichever of the two was changed."""
        before = self.filepath
        typed = Path(before).suffix.lower()
        stem = before[: -len(typed)] if typed in TARGETS else before
        if typed in TARGETS and typed != self._shown_suffix:
            self.file_type = typed[1:].upper()
        self._shown_suffix = _SUFFIXES[self.file_type]
        if typed != self._shown_suffix and bpy.path.basename(before):
            self.filepath = stem + self._shown_suffix
        return self.filepath != before

    def draw(self: Any, context: bpy.types.Context) -> None:
        layout = self.layout
        layout.use_property_split = True
        layout.use_property_decorate = False
        layout.prop(self, "file_type")
        for name, spec in BuildOptions.specs().items():
            if spec.group in TARGETS[_SUFFIXES[self.file_type]].option_groups:
                layout.prop(self, name)

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        path = Path(bpy.path.abspath(self.filepath))
        with suppress(OSError):  # one of the two does not exist
            if bpy.data.filepath and path.samefile(bpy.data.filepath):
                raise HexTerrainError(f"{path} is the open file; export to another name")
        build(required_map(context).read(), path, read_properties(BuildOptions, self))
        inform(f"Exported {path.name}")
        return {"FINISHED"}


def _menu_entry(menu: Any, context: bpy.types.Context) -> None:
    menu.layout.operator("hex_terrain.export_scene", text="Hex Terrain (.glb, .fbx, .png)")


def register() -> None:
    bpy.types.TOPBAR_MT_file_export.append(_menu_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_menu_entry)


classes = (HEX_TERRAIN_OT_export_scene,)
