"""The Look panel: style, textures, grid lines, materials and modifiers."""

from typing import Any

import bpy

from ..meshing.core.parts import PARTS
from ..model.hexmap import HexMap
from ..model.styles import STYLES
from ..properties.style_presets import label_of, saved_styles, style_of
from ..scene.chunks.objects import is_chunk
from ..scene.display import Display
from ..scene.live import LiveMap, active_map
from ..scene.looks.resolving import LookSources
from ..viewport.selection import selected
from .sidebar import MapPanel, paragraph


class HEX_TERRAIN_MT_styles(bpy.types.Menu):
    """The shape of the ground. Fine-tune it under Settings"""

    bl_label = "Style"

    def draw(self: Any, context: bpy.types.Context) -> None:
        built_in = sorted(STYLES, key=lambda name: name != "landscape")
        for names in (list(map(label_of, built_in)), list(saved_styles())):
            for name in names:
                button = self.layout.operator("hex_terrain.set_style", text=name)
                button.style = name
            self.layout.separator()
        self.layout.operator_context = "INVOKE_DEFAULT"
        self.layout.operator("hex_terrain.open_look", text="Open Look...", icon="FILEBROWSER")


class HEX_TERRAIN_PT_look(MapPanel):
    bl_label = "Look"
    bl_order = 22
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        live: Any = active_map(context)
        hex_map = live.read_terrain()
        sources, layout = LookSources(hex_map), self.layout.column()
        layout.enabled = live.is_editable
        if not hex_map.kit.enabled:
            _draw_style(context, layout, live)
        for problem in sources.problems.values():
            paragraph(layout.box(), context, problem, "ERROR")
        if _is_behind(live):
            layout.operator("hex_terrain.update_look", icon="FILE_REFRESH")
        is_shaded = sources.textures or sources.own or hex_map.settings.grid_opacity
        if is_shaded and context.space_data.shading.type == "SOLID":
            layout.operator("hex_terrain.show_shading", icon="SHADING_TEXTURE")

        if not hex_map.kit.enabled and (body := self._section(live, "Textures", closed=False)):
            if "ground" in sources.own:
                paragraph(body, context, "Your ground material replaces these", "INFO")
            _draw_textures(body, live, hex_map)
        if not hex_map.kit.enabled and (body := self._section(live, "Grid Lines")):
            for name in ("opacity", "width", "color"):
                body.prop(live.root.hex_terrain, f"grid_{name}", text=name.title())
        if body := self._section(live, "Materials and Modifiers"):
            _draw_own(body, live, hex_map)

        row = self.layout.row(align=True)
        row.operator("hex_terrain.make_editable", icon="EDITMODE_HLT")
        if len(selected(live)):
            row.operator("hex_terrain.make_editable", text="Only Selected").only_selected = True

    def _section(self: Any, live: LiveMap, label: str, closed: bool = True) -> Any:
        header, body = self.layout.panel(f"hex_terrain_look_{label}", default_closed=closed)
        header.label(text=label)
        if body is not None:
            body = body.column()
            body.use_property_split, body.use_property_decorate = True, False
            body.enabled = live.is_editable
        return body


def _draw_style(context: Any, layout: Any, live: LiveMap) -> None:
    layout = layout.column(align=True)
    layout.template_icon_view(
        context.workspace, "hex_terrain_style", show_labels=True, scale=5, scale_popup=6
    )
    name, row = style_of(live.read_terrain().settings, live.root), layout.row(align=True)
    row.menu("HEX_TERRAIN_MT_styles", text=name or "Custom Style")
    row.operator("hex_terrain.save_style", text="", icon="ADD")
    if name in saved_styles():
        remove = row.operator("hex_terrain.save_style", text="", icon="REMOVE")
        remove.name, remove.remove_name = name, True


def _draw_textures(layout: Any, live: Any, hex_map: HexMap) -> None:
    terrain = live.active_terrain
    properties = live.root.hex_terrain.terrains[hex_map.palette.terrains.index(terrain)]
    row = layout.row(align=True)
    row.prop_search(properties, "texture", bpy.data, "images", text=terrain.name, translate=False)
    row.operator("hex_terrain.open_texture", text="", icon="FILEBROWSER")
    row = layout.row()
    row.active = bool(terrain.texture)
    row.prop(properties, "texture_size", text="Size")


def _draw_own(layout: Any, live: Any, hex_map: HexMap) -> None:
    look = live.root.hex_terrain.look
    for part in ("wall",) if hex_map.kit.enabled else PARTS:
        layout.prop_search(look, part, bpy.data, "materials")
    if not hex_map.kit.enabled:
        layout.prop(live.root.hex_terrain, "blend_weights")
    layout.separator()
    row = layout.row(align=True)
    row.prop_search(look, "modifiers", bpy.data, "objects")
    row.operator("hex_terrain.edit_modifiers", text="", icon="MODIFIER")


def _is_behind(live: LiveMap) -> bool:
    chunk_look = Display.of(live.root, live.store).look
    return live.is_editable and chunk_look.is_behind(live.root, live.store.read())


class _Reminder(bpy.types.Panel):
    """The same button, in the tab where the artist has just made the change."""

    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_label = "Hex Terrain"
    bl_options = {"HIDE_HEADER"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        item, live = context.object, active_map(context)
        if item is None or live is None or not live.is_readable:
            return False
        is_concerned = is_chunk(item) or item == LookSources(live.read_terrain()).modifiers
        return is_concerned and _is_behind(live)

    def draw(self: Any, context: bpy.types.Context) -> None:
        self.layout.operator("hex_terrain.update_look", icon="FILE_REFRESH")


class HEX_TERRAIN_PT_material_reminder(_Reminder):
    bl_context = "material"


class HEX_TERRAIN_PT_modifier_reminder(_Reminder):
    bl_context = "modifier"


classes = (
    HEX_TERRAIN_MT_styles,
    HEX_TERRAIN_PT_look,
    HEX_TERRAIN_PT_material_reminder,
    HEX_TERRAIN_PT_modifier_reminder,
)
