"""Editing a map by hand: an ordinary copy, which is also offered for a chunk in Edit Mode."""

from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.props import BoolProperty

from ...model.notices import inform, warn
from ...scene.chunks.objects import is_chunk
from ...scene.live import LiveMap
from ...scene.roots import collection_for_roots, leave_edit_mode, select_only
from ...session import Slot, keep
from ...translation.messages import dialog_texts
from ...viewport.selection import selected
from ..maps import MapOperator, required_map
from ..reporting import reports_errors

_NOTICE = (
    "This mesh is made from the map's cells.",
    "What you change here by hand is lost when the chunk is",
    "next rebuilt, as after a stroke nearby, and is never exported.",
)
_OFFER = "Make Editable hides the map and gives you an ordinary copy."
_was_editing = keep(Slot(False))


class HEX_TERRAIN_OT_make_editable(MapOperator):
    """Copy the map, or its selected cells, into one ordinary welded mesh. The map stays as it is"""

    bl_idname = "hex_terrain.make_editable"
    bl_label = "Make Editable"
    __annotations__ = {
        "only_selected": BoolProperty(
            name="Only Selected",
            description="Take only the selected cells",
            options={"SKIP_SAVE"},
        )
    }

    @reports_errors
    def execute(self: Any, context: Any) -> set[Any]:
        copy = _make_editable(context, required_map(context), self.only_selected)
        inform(f"Made {copy.name}, in the same place as the map")
        return {"FINISHED"}


def _make_editable(context: Any, live: LiveMap, only_selected: bool) -> Any:
    """Add an ordinary mesh that looks like the map, and make it the active object."""
    from ...export.editable_mesh import editable_objects  # not while Blender starts

    hex_map, collection = live.read(), collection_for_roots(context)
    cells = selected(live) if only_selected else hex_map.cells()
    objects = editable_objects(hex_map, cells, f"{live.root.name} Mesh")
    objects[0].matrix_world = live.root.matrix_world
    for item in objects:
        collection.objects.link(item)
    leave_edit_mode(context)
    select_only(context, *objects)
    return objects[0]


def _is_editing_chunk(context: Any) -> bool:
    active = context.view_layer and context.view_layer.objects.active
    if not active or active.mode == "OBJECT":
        return False
    return any(is_chunk(item) and item.mode != "OBJECT" for item in context.view_layer.objects)


class HEX_TERRAIN_OT_edit_by_hand(MapOperator):
    """Edits to a chunk do not last. Hide the map, and go on with an ordinary copy of it"""

    bl_idname = "hex_terrain.edit_by_hand"
    bl_label = "Make Editable"
    bl_options = {"UNDO", "INTERNAL"}

    def invoke(self, context: Any, _event: Any) -> set:
        return context.window_manager.invoke_props_dialog(
            self,
            width=380,
            **dialog_texts(title="Hand Edits to a Chunk Do Not Last", confirm_text="Make Editable"),
        )

    def draw(self: Any, _context: Any) -> None:
        column = self.layout.column(align=True)
        for line in _NOTICE:
            column.label(text=line)
        column = self.layout.column(align=True)
        column.label(text=_OFFER)
        column.label(text="The copy has none of the changes that you have made here.")

    @reports_errors
    def execute(self, context: Any) -> set:
        from ...export.editable_mesh import MAX_EDITABLE_CELLS

        live, mode = required_map(context), context.object.mode if context.object else "OBJECT"
        hex_map = live.read_terrain()
        # With nothing selected, a map that is too large is refused with the advice to select.
        is_part = hex_map.is_endless or (len(hex_map) > MAX_EDITABLE_CELLS and len(selected(live)))
        copy = _make_editable(context, live, only_selected=bool(is_part))
        for chunk in filter(is_chunk, live.root.children):
            if chunk.name in context.view_layer.objects:
                chunk.hide_set(True)
        set_mode: Any = bpy.ops.object.mode_set
        set_mode(mode=mode)
        inform(f"Editing {copy.name}. Alt+H in Object Mode shows the map again")
        return {"FINISHED"}


@persistent
def _after_update(*_: Any) -> None:
    was, _was_editing.value = _was_editing.value, _is_editing_chunk(bpy.context)
    if _was_editing.value and not was:
        warn(f"{' '.join(_NOTICE)} {_OFFER}")
        if not bpy.app.background:
            bpy.app.timers.register(_offer)


def _offer() -> None:
    context: Any = bpy.context
    operators: Any = bpy.ops
    for window in context.window_manager.windows[:1]:
        with context.temp_override(window=window):
            if _is_editing_chunk(context) and operators.hex_terrain.edit_by_hand.poll():
                operators.hex_terrain.edit_by_hand("INVOKE_DEFAULT", True)  # with an undo step


def _draw_reminder(header: Any, context: Any) -> None:
    if context.mode != "OBJECT" and context.object and is_chunk(context.object):
        row = header.layout.row()
        row.alert = True
        row.operator("hex_terrain.edit_by_hand", text="Edits Here Do Not Last", icon="ERROR")


classes = (HEX_TERRAIN_OT_make_editable, HEX_TERRAIN_OT_edit_by_hand)
handlers = {"depsgraph_update_post": _after_update}


def register() -> None:
    bpy.types.VIEW3D_MT_editor_menus.append(_draw_reminder)


def unregister() -> None:
    bpy.types.VIEW3D_MT_editor_menus.remove(_draw_reminder)
    if bpy.app.timers.is_registered(_offer):
        bpy.app.timers.unregister(_offer)
