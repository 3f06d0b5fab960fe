"""Linking a map to its master copy. Whatever would lose work on either side asks first."""

from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ...properties.from_specs import PATH_OPTIONS
from ...scene.files import master_copy
from ...translation.messages import dialog_texts
from ..maps import MapOperator, required_map
from ..reporting import reports_errors


class HEX_TERRAIN_OT_link_master(MapOperator):
    """Keep this map in a JSON file too, for version control. Saving the .blend writes it"""

    bl_idname = "hex_terrain.link_master"
    bl_label = "Link Master Copy"
    bl_options = {"UNDO"}
    __annotations__ = {
        "filepath": StringProperty(
            name="File Path",
            description="A new or an existing .json map. An existing one is not overwritten",
            subtype="FILE_PATH",
            options=PATH_OPTIONS,
        ),
        "filter_glob": StringProperty(
            name="Filter", description="The files to list", default="*.json", options={"HIDDEN"}
        ),
        "relative": BoolProperty(
            name="Relative Path",
            description="Find the file from the .blend's folder, so that the two can move together",
            default=True,
        ),
    }

    @reports_errors
    def invoke(self: Any, context: Any, event: bpy.types.Event) -> set[Any]:
        self.filepath = bpy.path.clean_name(required_map(context).root.name).lower() + ".json"
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        master_copy.link(required_map(context), self.filepath, self.relative)
        return {"FINISHED"}


class HEX_TERRAIN_OT_unlink_master(MapOperator):
    """Stop writing the master copy. The map and the file both stay as they are"""

    bl_idname = "hex_terrain.unlink_master"
    bl_label = "Unlink Master Copy"
    bl_options = {"UNDO"}

    @reports_errors
    def execute(self, context: bpy.types.Context) -> set[Any]:
        master_copy.unlink(required_map(context))
        return {"FINISHED"}


class HEX_TERRAIN_OT_reload_master(MapOperator):
    """Update the map in place from its master copy"""

    bl_idname = "hex_terrain.reload_master"
    bl_label = "Reload Master Copy"
    bl_options = {"UNDO"}
    __annotations__ = {
        "discard_edits": BoolProperty(
            name="Discard Edits",
            description="Reload even if the map has edits that were never written to the file",
            options={"SKIP_SAVE"},
        )
    }

    @reports_errors
    def invoke(self: Any, context: Any, event: bpy.types.Event) -> set[Any]:
        if not master_copy.has_unwritten_edits(required_map(context)):
            return self.execute(context)
        self.discard_edits = True
        message = "The map has edits that are not in the file."
        return _confirm(self, context, event, message, "Discard Edits")

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        master_copy.reload(required_map(context), self.discard_edits)
        return {"FINISHED"}


class HEX_TERRAIN_OT_merge_master(MapOperator):
    """Bring the master copy's changes into the map, and keep the map's own edits too"""

    bl_idname = "hex_terrain.merge_master"
    bl_label = "Merge Master Copy"
    bl_options = {"UNDO"}

    @reports_errors
    def execute(self, context: bpy.types.Context) -> set[Any]:
        master_copy.merge(required_map(context))
        return {"FINISHED"}


class HEX_TERRAIN_OT_write_master(MapOperator):
    """Write the map to its master copy now"""

    bl_idname = "hex_terrain.write_master"
    bl_label = "Write Master Copy"
    bl_options = {"UNDO"}
    __annotations__ = {
        "overwrite": BoolProperty(
            name="Overwrite",
            description="Write even if the file has changed on disk",
            options={"SKIP_SAVE"},
        )
    }

    @reports_errors
    def invoke(self: Any, context: Any, event: bpy.types.Event) -> set[Any]:
        if not master_copy.state_of(required_map(context)).endangers_file:
            return self.execute(context)
        self.overwrite = True
        message = "What the file holds and the map does not will be lost."
        return _confirm(self, context, event, message, "Overwrite")

    @reports_errors
    def execute(self: Any, context: bpy.types.Context) -> set[Any]:
        master_copy.write(required_map(context), self.overwrite)
        return {"FINISHED"}


def _confirm(operator: Any, context: Any, event: Any, message: str, button: str) -> set[Any]:
    return context.window_manager.invoke_confirm(
        operator, event, icon="WARNING", **dialog_texts(message=message, confirm_text=button)
    )


classes = (
    HEX_TERRAIN_OT_link_master,
    HEX_TERRAIN_OT_unlink_master,
    HEX_TERRAIN_OT_reload_master,
    HEX_TERRAIN_OT_merge_master,
    HEX_TERRAIN_OT_write_master,
)
