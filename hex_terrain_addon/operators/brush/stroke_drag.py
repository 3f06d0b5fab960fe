"""What every drag over the map shares. It runs from the press to the release, and no longer."""

from typing import Any

import bpy

from ...editing.picking import Hit, Picker
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...scene.draft import Draft
from ...scene.live import LiveMap
from ...translation.layouts import translating
from ...viewport import pointer
from ...viewport.tool_settings import editable_map
from ..reporting import reports_errors


def over_editable_map(context: Any) -> bool:
    """Whether the pointer is in a viewport, with a map that can be edited."""
    return context.region_data is not None and editable_map(context) is not None


def pressed_map(context: Any, event: Any) -> LiveMap:
    """The map that a press is for, which becomes the active one."""
    live = pointer.map_at(context, (event.mouse_x, event.mouse_y))
    if live is None:
        raise HexTerrainError("the active map is hidden, and no other is under the pointer")
    if live != editable_map(context):
        context.view_layer.objects.active = live.root
    return live


class Drag:
    """Base of modal operators. The pointer is picked against the map as it was at the press,
    so ground that rises under it does not push it away."""

    bl_options = {"UNDO", "INTERNAL", "BLOCKING"}

    live: LiveMap
    before: HexMap
    after: HexMap  # what the map shows
    beside: float | None  # the height of the pointer off the map; None keeps it on the map
    _draft: Draft
    _picker: Picker
    _button: str

    def begin(self, context: Any) -> None:
        """Read the settings."""

    def reach(self, hit: Hit, event: Any) -> None:
        """Bring ``after`` up to date with the pointer."""

    def finish(self) -> None:
        """Do what is left at the release."""

    def take_back(self) -> None:
        """Undo what ``reach`` did outside the map."""

    @classmethod
    def poll(cls, context: Any) -> bool:
        return over_editable_map(context)

    @reports_errors
    def invoke(self, context: Any, event: Any) -> set:
        self.live = pressed_map(context, event)
        self.before, self.after = self.live.read(), self.live.read()
        self.beside = pointer.ground_level(context, self.before)
        self._picker = pointer.picker_for(self.before)
        self._button = event.type
        self._draft = self.live.begin()
        self.begin(context)
        pointer.hold.value = pointer.Hold(self.before, self.before, None)
        result = self._handle(context, event)
        context.window_manager.modal_handler_add(self)
        context.workspace.status_text_set(_draw_status)
        return result

    @reports_errors
    def modal(self, context: Any, event: Any) -> set:
        if event.type == self._button and event.value == "RELEASE":
            return self._handle(context, event)
        if event.type in ("ESC", "RIGHTMOUSE") and event.value == "PRESS":
            self.cancel(context)
            return {"CANCELLED"}
        if event.type in ("MOUSEMOVE", "INBETWEEN_MOUSEMOVE"):
            return self._handle(context, event)
        return {"RUNNING_MODAL"}

    def cancel(self, context: Any) -> None:
        self._clear_cursor(context)
        self.take_back()
        self._draft.cancel()

    def _handle(self, context: Any, event: Any) -> set:
        try:
            self._follow(context, event)
            if event.type != self._button or event.value != "RELEASE":
                return {"RUNNING_MODAL"}
            self.finish()
            self._show()
            self._clear_cursor(context)
            # Blender pushes an undo step for FINISHED alone.
            return {"FINISHED"} if self._draft.commit() else {"CANCELLED"}
        except BaseException:
            self.cancel(context)
            raise

    def _follow(self, context: Any, event: Any) -> None:
        if context.region_data is None or pointer.hold.value is None:
            raise HexTerrainError("the viewport went away in the middle of the stroke")
        xy = event.mouse_x, event.mouse_y
        hit = pointer.hit_at(context, self.live, self._picker, xy, self.beside)
        pointer.hold.value.hit = hit
        if hit is not None:
            if self.beside is not None and self.before.contains(hit.cell):
                self.beside = hit.point[2]  # so that the pointer slides off a high rim smoothly
            self.reach(hit, event)
        # Moves that queued up while meshes were built are all followed, but shown as one.
        if event.type != "INBETWEEN_MOUSEMOVE":
            self._show()

    def _show(self) -> None:
        if pointer.hold.value and self.after != pointer.hold.value.hex_map:
            self._draft.show(self.after)
            pointer.hold.value.hex_map = self.after.copy()

    def _clear_cursor(self, context: Any) -> None:
        pointer.hold.value = None
        if context.workspace:
            context.workspace.status_text_set(None)
        if context.area:
            context.area.tag_redraw()


def _draw_status(header: bpy.types.Header, _context: Any) -> None:
    layout = translating(header.layout)
    layout.label(text="Release to finish", icon="MOUSE_LMB")
    layout.label(text="Cancel (or Esc)", icon="MOUSE_RMB")
