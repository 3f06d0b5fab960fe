"""The settings of the tool in hand, laid out for the header or for a panel."""

from typing import Any

from ...editing.brush.modes import EXTRAS, MODES
from ...operators.brush.layer_properties import active_layer, value_property
from ...viewport import selection
from ...viewport.tool_settings import ANY_TERRAIN, editable_map
from ...viewport.toolbox.choices import mode_icon
from ...viewport.toolbox.jobs import job_in_hand

# Settings that name something in the map are shown as menus.
MENUS = {"terrain": "terrain_choice", "layer": "layer_choice"}
# These have no label in the header.
_SELF_EXPLAINING = ("layer", "falloff", "color", "force")
# These are chosen from thumbnails, and each has a mode that paints it.
PICTURED = {"terrain": "PAINT", "landform": "LANDFORM", "landmark": "LANDMARK"}


def draw_brush_settings(
    context: Any, layout: Any, _tool: Any = None, has_shelf: bool = False
) -> None:
    if (live := editable_map(context)) is None:
        layout.operator("hex_terrain.new_map", text="New Hex Map", icon="ADD")
        return
    brush = context.workspace.hex_terrain_brush
    mode, in_header = MODES[brush.mode.lower()], _in_header(context)
    shape = mode.shape or brush.shape.lower()
    _modes(context, layout, brush)
    if not mode.shape:
        _shapes(context, layout, brush)
    if shape == "fill":
        _field(context, layout, brush, "match", labelled=False)
    elif shape != "rectangle" and mode.covers == "area":
        row = _field(context, layout, brush, "radius", width=6.5, slider=True)
        row.prop(brush, "use_pressure", text="", icon="STYLUS_PRESSURE")
    for name in mode.options:
        if name == "value":
            _layer_and_value(context, layout)
        elif name in PICTURED:
            if not has_shelf:
                row = layout.row(align=True)
                draw_thumbnails(row, brush, name, size=1 if in_header else 3)
                _field(context, row, brush, MENUS.get(name, name), labelled=False, width=5)
        elif name != "falloff" or shape in ("free", "line"):
            labelled = name not in _SELF_EXPLAINING
            _field(context, layout, brush, MENUS.get(name, name), labelled=labelled)
    if selection.selected_set(live):
        layout.operator("hex_terrain.select_cells", text="Selection Mask", icon="X").action = "NONE"
    if in_header:
        # A tick warns of a setting that is in force behind a closed popover.
        extras = brush.scatter < 100 or any(getattr(brush, switch) for switch in EXTRAS)
        masked = brush.mask_elevation or brush.mask_choice != ANY_TERRAIN
        for panel, is_set in ("stroke", extras), ("mask", masked):
            layout.popover(f"HEX_TERRAIN_PT_{panel}", icon="CHECKMARK" if is_set else "NONE")
        _mirror_buttons(layout, brush)


def draw_region_settings(context: Any, layout: Any, _tool: Any = None) -> None:
    region = context.workspace.hex_terrain_region
    layout.row().prop(region, "action", expand=True)
    if region.action == "SELECT":
        _shapes(context, layout, region)
        if region.shape != "RECTANGLE":
            name = "match" if region.shape == "FILL" else "radius"
            _field(context, layout, region, name, labelled=name == "radius")
        layout.operator("hex_terrain.copy_cells", text="Copy", icon="COPYDOWN")
        layout.menu("HEX_TERRAIN_MT_cells", text="Cells")
    elif selection.copied.value is None:
        layout.label(text="Select cells and copy them first", icon="INFO")
    else:
        for name in ("turns", "lift", "flip", "extend"):
            _field(context, layout, region, name)
        if _in_header(context):
            _mirror_buttons(layout, context.workspace.hex_terrain_brush)


def draw_thumbnails(layout: Any, brush: Any, name: str, size: float) -> None:
    layout.template_icon_view(brush, f"pick_{name}", show_labels=True, scale=size, scale_popup=4.5)


def _modes(context: Any, layout: Any, brush: Any) -> None:
    if _in_header(context):
        buttons, name = layout.row(align=True), layout.row()
        buttons.scale_x, name.ui_units_x = 1.3, 4.2
        buttons.prop(brush, "tool_mode", expand=True, icon_only=True)
        name.label(text=MODES[brush.mode.lower()].label)
        return
    modes = job_in_hand(brush).modes
    buttons = layout.grid_flow(row_major=True, columns=len(modes), even_columns=True, align=True)
    buttons.scale_x, buttons.scale_y = 4, 1.3
    for mode in modes:
        is_chosen = mode == brush.mode.lower()
        buttons.operator(
            "hex_terrain.use_mode", text="", icon_value=mode_icon(mode), depress=is_chosen
        ).mode = mode.upper()
    layout.separator(factor=0.5)
    layout.prop(brush, "tool_mode")


def _layer_and_value(context: Any, layout: Any) -> None:
    live: Any = editable_map(context)
    group = live.root.hex_terrain_layers
    if layer := active_layer(group, live.read_terrain()):
        _field(context, layout, group, "layer", labelled=False)
        _field(context, layout, group, value_property(layer), labelled=layer.kind != "choice")
    else:
        layout.operator("hex_terrain.add_layer", text="Add Layer...", icon="ADD")


def _in_header(context: Any) -> bool:
    return context.region.type == "TOOL_HEADER"


def _field(
    context: Any,
    layout: Any,
    owner: Any,
    name: str,
    labelled: bool = True,
    width: float = 5.5,
    **look: Any,
) -> Any:
    row = layout.row(align=True)
    if _in_header(context):
        if not isinstance(getattr(owner, name), bool):
            row.ui_units_x = width
        if not labelled:
            look["text"] = ""
    row.prop(owner, name, **look)
    return row


def _shapes(context: Any, layout: Any, owner: Any) -> None:
    in_header = _in_header(context)
    layout.row(align=True).prop(owner, "shape", expand=in_header, icon_only=in_header)


def _mirror_buttons(layout: Any, brush: Any) -> None:
    row = layout.row(align=True)
    row.label(icon="MOD_MIRROR")
    toggles = row.row(align=True)
    toggles.scale_x = 0.6
    toggles.prop(brush, "mirror_x", text="X", toggle=True)
    toggles.prop(brush, "mirror_y", text="Y", toggle=True)
    row.popover(
        "HEX_TERRAIN_PT_symmetry", text="" if brush.folds == "NONE" else brush.folds.title()
    )
