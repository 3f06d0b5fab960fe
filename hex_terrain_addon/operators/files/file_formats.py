"""Import and export of map files: File > Import, File > Export, and drag-and-drop."""

import re
from pathlib import Path
from typing import Any

import bpy

from ... import file_types, files
from ...formats.images.distribution import can_fill
from ...formats.options import ImportOptions
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...properties.from_specs import PATH_OPTIONS, property_of, read_properties
from ...scene.live import active_map, create_map
from ...translation.messages import dialog_texts, report
from ...viewport.first_view import present
from ..maps import MapOperator, required_map
from ..reporting import reports_errors

_READABLE = files.suffixes_of(file_types.FORMATS)
_WRITABLE = files.suffixes_of(file_types.WRITABLE_FORMATS)
_FOR_NEW_MAPS = ("orientation", "size", "sea_level")


def _path_properties(suffixes: list[str]) -> dict[str, Any]:
    patterns = ";".join(f"*{suffix}" for suffix in suffixes)
    options: Any = {"HIDDEN", "SKIP_SAVE", *PATH_OPTIONS}
    return {
        "filepath": bpy.props.StringProperty(
            name="File Path", subtype="FILE_PATH", options=options
        ),
        "filter_glob": bpy.props.StringProperty(default=patterns, options={"HIDDEN"}),
    }


def _path(filepath: str) -> Path:
    if not filepath:
        raise HexTerrainError("choose a file")
    return Path(bpy.path.abspath(filepath))


def _format_shown(filepath: str) -> file_types.Format:
    """Until a file is chosen, the options are those of an image."""
    try:
        return files.reader_for(bpy.path.abspath(filepath))
    except HexTerrainError:
        return files.reader_for("a.png")


def _layer_names(operator: Any, context: Any, typed: str) -> list[str]:
    live = active_map(context) if operator.onto_active else None
    return [
        name
        for name, layer in (live.read() if live else HexMap()).layers.items()
        if can_fill(layer)
    ]


class HEX_TERRAIN_OT_import_map(bpy.types.Operator):
    """Make a hex map from a map file, a spreadsheet, an elevation model or another tool's map"""

    bl_idname = "hex_terrain.import_map"
    bl_label = "Import Hex Map"
    bl_options = {"REGISTER", "UNDO"}

    # What suited the last file would silently change the next, so nothing is remembered.
    __annotations__ = _path_properties(_READABLE) | {
        name: property_of(name, spec, options={"SKIP_SAVE"})
        for name, spec in ImportOptions.specs().items()
    }
    __annotations__["layer"] = property_of(
        "layer", ImportOptions.specs()["layer"], options={"SKIP_SAVE"}, search=_layer_names
    )
    __annotations__["onto_active"] = bpy.props.BoolProperty(
        name="Onto Active Map",
        description="Stretch the image over the active map and fill one layer; make no new map",
        options={"SKIP_SAVE"},
    )

    def invoke(self: Any, context: Any, event: Any) -> Any:
        if not self.filepath:
            context.window_manager.fileselect_add(self)
            return {"RUNNING_MODAL"}
        return context.window_manager.invoke_props_dialog(  # the file was dropped
            self, title=Path(self.filepath).name, **dialog_texts(confirm_text="Import")
        )

    def draw(self: Any, context: Any) -> None:
        self.layout.use_property_split = True
        self.layout.use_property_decorate = False
        file_format = _format_shown(self.filepath)
        if file_format.read_onto and active_map(context):
            self.layout.prop(self, "onto_active")
        unused = _FOR_NEW_MAPS if self.onto_active and file_format.read_onto else ()
        for name in filter(file_format.takes, ImportOptions.specs()):
            if name in unused:
                continue
            example = re.search(r"as in [^\s,]*[^\s,.]", ImportOptions.specs()[name].description)
            hint = example[0] if example else ""
            if name == "layer":
                hint = "terrain" if self.onto_active else "heightmap"
            self.layout.prop(self, name, placeholder=hint)

    @reports_errors
    def execute(self: Any, context: Any) -> Any:
        path, options = _path(self.filepath), read_properties(ImportOptions, self)
        options = options.replace(legend=options.legend and bpy.path.abspath(options.legend))
        if not self.onto_active:
            hex_map = files.load(path, **vars(options))
            present(self, context, create_map(context, hex_map, options.map or path.stem))
        elif live := active_map(context):
            live.write(files.load(path, onto=live.read(), **vars(options)))
        else:
            raise HexTerrainError("there is no active hex map for the image to fill")
        return {"FINISHED"}


def _suit_suffix(operator: Any, context: Any) -> None:
    """In the file browser, choosing a format renames the file."""
    browser = getattr(context.space_data, "params", None)
    if browser and browser.filename:
        browser.filename = _with_suffix(browser.filename, operator.file_format)


def _with_suffix(name: str, file_format: str) -> str:
    stem = name[: -len(Path(name).suffix)] if Path(name).suffix.lower() in _WRITABLE else name
    return f"{stem}.{file_format.lower()}"


class HEX_TERRAIN_OT_export_map(MapOperator):
    """Save the active map's cells, for version control, a spreadsheet or a game"""

    bl_idname = "hex_terrain.export_map"
    bl_label = "Export Hex Map"
    bl_options = set()

    __annotations__ = _path_properties(_WRITABLE) | {
        "check_existing": bpy.props.BoolProperty(default=True, options={"HIDDEN"}),
        "file_format": bpy.props.EnumProperty(
            name="Format",
            description="The type of a file whose name does not say",
            items=[(f.suffixes[0][1:].upper(), f.label, "") for f in file_types.WRITABLE_FORMATS],
            update=_suit_suffix,
        ),
        "release": bpy.props.BoolProperty(
            name="For Release", description=files.RELEASE_DESCRIPTION, options={"SKIP_SAVE"}
        ),
    }

    def invoke(self: Any, context: Any, event: Any) -> Any:
        if not self.filepath and (live := active_map(context)):
            self.filepath = _with_suffix(bpy.path.clean_name(live.root.name), self.file_format)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self: Any, context: Any) -> bool:
        """Complete the name while the browser is open, so that it can warn of overwriting."""
        if not bpy.path.basename(self.filepath) or Path(self.filepath).suffix.lower() in _WRITABLE:
            return False
        self.filepath = _with_suffix(self.filepath, self.file_format)
        return True

    @reports_errors
    def execute(self: Any, context: Any) -> Any:
        path, live = _path(self.filepath), required_map(context)
        if not path.suffix and not path.is_dir():
            path = Path(_with_suffix(str(path), self.file_format))
        files.save(live.read(), path, release=self.release)
        self.report({"INFO"}, report(f"Saved {path.name}"))
        return {"FINISHED"}


class HEX_TERRAIN_FH_map(bpy.types.FileHandler):
    bl_idname = "HEX_TERRAIN_FH_map"
    bl_label = "Hex Map"
    bl_import_operator = HEX_TERRAIN_OT_import_map.bl_idname
    # A dropped .blend stays Blender's to open, link or append.
    bl_file_extensions = ";".join(suffix for suffix in _READABLE if suffix != ".blend")

    @classmethod
    def poll_drop(cls, context: Any) -> bool:
        return context.area is not None and context.area.type in ("VIEW_3D", "OUTLINER")


classes = (HEX_TERRAIN_OT_import_map, HEX_TERRAIN_OT_export_map, HEX_TERRAIN_FH_map)


def _import_entry(menu: Any, context: Any) -> None:
    text = "Hex Map or Heightmap (.json, .csv, .png, .tmx, ...)"
    menu.layout.operator(HEX_TERRAIN_OT_import_map.bl_idname, text=text)


def _export_entry(menu: Any, context: Any) -> None:
    text = f"Hex Map Cells ({', '.join(_WRITABLE)})"
    menu.layout.operator(HEX_TERRAIN_OT_export_map.bl_idname, text=text)


def register() -> None:
    bpy.types.TOPBAR_MT_file_import.append(_import_entry)
    bpy.types.TOPBAR_MT_file_export.append(_export_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_export_entry)
    bpy.types.TOPBAR_MT_file_import.remove(_import_entry)
