"""Exporting the active map's geometry, or a picture of it."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.props import BoolProperty, EnumProperty, StringProperty

from ...export.build import TARGETS, build, target_of
from ...export.options import BuildOptions
from ...export.presets import PRESETS
from ...export.report import BuildReport
from ...formats.messages import located
from ...model.errors import HexTerrainError
from ...model.last_build import LastBuild
from ...model.notices import inform
from ...properties.from_specs import properties_of, read_properties, to_blender
from ...scene.alerts import alerting
from ...scene.handlers.without_meshes import PROPERTY as SAVING
from ...scene.live import LiveMap, active_map, local_maps
from ...scene.storage.stored_map import Store
from ...session import keep
from ..maps import MapOperator, required_map
from ..reporting import reports_errors

_RELATIVE: Any = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()
_SUFFIXES = {suffix[1:].upper(): suffix for suffix in TARGETS}

last_reports: dict[int, BuildReport] = keep({})  # by the session_uid of a map's root


class HEX_TERRAIN_OT_export_scene(MapOperator):
    """Export the map as meshes for a game engine, as a .blend of its own, or as a picture"""

    bl_idname = "hex_terrain.export_scene"
    bl_label = "Export Terrain"
    bl_options = {"PRESET"}  # no undo step: only the map's note of its last export changes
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
    _shown_suffix = _shown_preset = ""

    def invoke(self: Any, context: Any, event: bpy.types.Event) -> set[Any]:
        self._recall(required_map(context).read_terrain().build)
        if not self.filepath:
            name = bpy.path.clean_name(required_map(context).root.name)
            self.filepath = (
                str(Path(bpy.data.filepath).with_name(name)) if bpy.data.filepath else name
            )
        self._shown_suffix = Path(self.filepath).suffix.lower()
        self.check(context)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def _recall(self: Any, last: LastBuild) -> None:
        """Start from the map's last export, for all that the caller left open."""
        given = partial(self.properties.is_property_set, ghost=False)
        options = BuildOptions(lean=True)
        with suppress(HexTerrainError):  # they are about to be chosen afresh
            options = _saved_options(last) if last.path else options
        if given("preset") and self.preset.lower() != options.preset:
            self.file_type = PRESETS[self.preset.lower()].suffix[1:].upper()
        elif not given("file_type") and Path(last.path).suffix.lower() in TARGETS:
            self.file_type = Path(last.path).suffix[1:].upper()
        for name, spec in BuildOptions.specs().items():
            if spec.group != "camera" and not given(name):
                setattr(self, name, to_blender(spec, getattr(options, name)))
        if last.path and not given("filepath"):
            self.filepath = os.path.normpath(bpy.path.abspath(last.path))
        self._shown_preset = self.preset

    def check(self: Any, context: bpy.types.Context) -> bool:
        """Keep the name's suffix and the format in step, whichever of the two was changed."""
        if self._shown_preset not in ("", self.preset) and self.preset != "NONE":
            self.file_type = PRESETS[self.preset.lower()].suffix[1:].upper()
        self._shown_preset = self.preset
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
        idle = set() if self.per_chunk else {"jobs", "file_names"}
        for name, spec in BuildOptions.specs().items():
            if spec.group in TARGETS[_SUFFIXES[self.file_type]].option_groups:
                row = layout.row()
                row.active = name not in idle
                row.prop(self, name)

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        options = read_properties(BuildOptions, self)
        if self.options.is_invoke:  # what the file browser did not show does not count
            shown = target_of(self.filepath).option_groups
            hidden = {n: s.default for n, s in options.specs().items() if s.group not in shown}
            options = options.replace(**hidden)
        _export(required_map(context), self.filepath, options)
        return {"FINISHED"}


class HEX_TERRAIN_OT_export_again(MapOperator):
    """Export the map to the same file, and in the same way, as the last time"""

    bl_idname = "hex_terrain.export_again"
    bl_label = "Export Again"
    bl_options = {"REGISTER", "UNDO", "INTERNAL"}

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        live = active_map(context)
        return f"Export the map as before, to {live.read_terrain().build.path}" if live else ""

    @reports_errors
    def execute(self, context: bpy.types.Context) -> set[Any]:
        _export_again(required_map(context))
        return {"FINISHED"}


def _export_again(live: LiveMap) -> None:
    last = live.read_terrain().build
    if not last.path:
        raise HexTerrainError("this map has not been exported yet")
    if last.path.startswith("//") and not bpy.data.filepath:
        raise HexTerrainError(f"{last.path} is beside a .blend, so save this one first")
    _build(live, last.path, _saved_options(last))


@persistent
def _export_on_save(filepath: str = "", *_: Any) -> None:
    """Not for a copy of the file. The .blend is safe by now, whatever becomes of the export."""
    if not filepath or Path(filepath).absolute() != Path(bpy.data.filepath).absolute():
        return
    for live in local_maps():
        if getattr(live.root, SAVING).export and live.is_readable:
            with alerting(), located(f"the file is saved, but {live.root.name} is not exported"):
                _export_again(live)


def _saved_options(last: LastBuild) -> BuildOptions:
    with located("the export settings saved with the map"):
        return BuildOptions.from_saved(last.options)


def _export(live: LiveMap, filepath: str, options: BuildOptions) -> None:
    path = _build(live, filepath, options)
    if target_of(path).is_for_engines:
        _remember(live, LastBuild(_portable(path), options.to_saved()))


def _build(live: LiveMap, filepath: str, options: BuildOptions) -> Path:
    path = Path(bpy.path.abspath(filepath)).absolute()
    with suppress(OSError):  # one of the two does not exist
        if bpy.data.filepath and path.samefile(bpy.data.filepath):
            raise HexTerrainError(f"{path} is the open file; export to another name")
    if target_of(path).is_for_engines:
        last_reports.pop(live.root.session_uid, None)
    if report := build(live.read(), path, options):
        last_reports[live.root.session_uid] = report
    inform(f"Exported {path.stem if options.per_chunk else path.name}")
    return path


def _portable(path: Path) -> str:
    with suppress(ValueError):  # on another drive
        if bpy.data.filepath:
            return bpy.path.relpath(str(path)).replace(os.sep, "/")
    return str(path)


def _remember(live: LiveMap, last: LastBuild) -> None:
    """Note the export on the map. A duplicate is skipped: its own store needs an undo step."""
    hex_map, store = live.read(), Store.of(live.root)
    if hex_map.build != last and store and not store.is_shared:
        hex_map.build = last
        with suppress(HexTerrainError):  # a linked map can be exported, but not changed
            live.write(hex_map, ride=False)


def _menu_entry(menu: Any, context: bpy.types.Context) -> None:
    menu.layout.operator("hex_terrain.export_scene", text="Hex Terrain (.glb, .fbx, .png)")


def register() -> None:
    bpy.types.TOPBAR_MT_file_export.append(_menu_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_menu_entry)


handlers = {"save_post": _export_on_save}
classes = (HEX_TERRAIN_OT_export_scene, HEX_TERRAIN_OT_export_again)
