"""The catalog: one type at a time, and the components that types are made of."""

import json
from typing import Any

import bpy

from ...model.entities.catalog import Catalog, EntityType
from ...model.entities.entity import Entity, Value, as_dicts
from ...operators.entities.drag import chosen_type
from ...scene.live import active_map
from ..sidebar import MapPanel, paragraph

_ROWS_SHOWN = 12


def _catalog(context: Any) -> Catalog:
    live: Any = active_map(context)
    return live.read_terrain().catalog


def _button(layout: Any, operator: str, text: str = "", icon: str = "NONE", **values: Any) -> None:
    is_ours = bool(text) and icon != "NONE"  # a bare text is one of the user's names
    button = layout.operator(f"hex_terrain.{operator}", text=text, icon=icon, translate=is_ours)
    for name, value in values.items():
        setattr(button, name, value)


def _editable(layout: Any, operator: str, text: str, **values: Any) -> None:
    row = layout.row(align=True)
    _button(row, operator, text, **values)
    _button(row, operator, icon="X", remove=True, **values)


def _assignment(name: str, value: Value) -> str:
    return f"{name} = {json.dumps(value, ensure_ascii=False)}"


class HEX_TERRAIN_MT_type_components(bpy.types.Menu):
    """Give the type another component"""

    bl_label = "Add Component"

    def draw(self: Any, context: Any) -> None:
        catalog = _catalog(context)
        if kind := chosen_type(context, catalog):
            for part in catalog.components:
                if part.name not in as_dicts(kind.components):
                    keys = {"type": kind.name, "component": part.name}
                    _button(self.layout, "edit_type_component", part.name, **keys)


class HEX_TERRAIN_PT_catalog(MapPanel):
    bl_label = "Catalog"
    bl_parent_id = "HEX_TERRAIN_PT_entities"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        layout, catalog = self.layout, _catalog(context)
        files = layout.row(align=True)
        _button(files, "import_catalog", "Load", "IMPORT")
        _button(files, "export_catalog", "Save", "EXPORT")
        row = layout.row(align=True)
        row.prop(context.workspace.hex_terrain_entity, "type", text="")
        _button(row, "edit_entity_type", icon="ADD")
        if kind := chosen_type(context, catalog):
            _button(row, "edit_entity_type", icon="GREASEPENCIL", old=kind.name)
            _button(row, "edit_entity_type", icon="X", old=kind.name, remove=True)
            _draw_components_of(layout, kind, catalog)
            _draw_rows(layout, context, kind)


def _draw_components_of(layout: Any, kind: EntityType, catalog: Catalog) -> None:
    for component, values in catalog.values_of(Entity(type=kind.name)).items():
        column, keys = layout.box().column(align=True), {"type": kind.name, "component": component}
        heading = column.row()
        heading.label(text=component, translate=False)
        heading.emboss = "NONE"
        _button(heading, "edit_type_component", icon="X", remove=True, **keys)
        for name, value in values.items():
            _button(column, "edit_type_default", _assignment(name, value), old=name, **keys)
    layout.menu("HEX_TERRAIN_MT_type_components")


def _draw_rows(layout: Any, context: Any, kind: EntityType) -> None:
    rows, column = list(kind.rows), layout.column(align=True)
    if len(rows) > _ROWS_SHOWN:
        first = context.workspace.hex_terrain_entity.table_id
        rows = [row for row in rows if row.table_id >= first][:_ROWS_SHOWN]
        paragraph(column, context, f"{len(kind.rows):,} rows, shown from the Table ID above")
    for row in rows:
        text = f"{row.table_id}: {row.name}" + (f" ({row.model})" if row.model else "")
        _editable(column, "edit_table_row", text, type=kind.name, old=str(row.table_id))
    _button(column, "edit_table_row", "Add Table Row", "ADD", type=kind.name)


class HEX_TERRAIN_PT_components(MapPanel):
    bl_label = "Components"
    bl_parent_id = "HEX_TERRAIN_PT_entities"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self: Any, context: Any) -> None:
        for part in _catalog(context).components:
            column = self.layout.box().column(align=True)
            heading = column.row(align=True)
            heading.label(text=part.name, translate=False)
            heading.emboss = "NONE"
            _button(heading, "edit_field", icon="ADD", component=part.name)
            _button(heading, "edit_component", icon="GREASEPENCIL", old=part.name)
            _button(heading, "edit_component", icon="X", old=part.name, remove=True)
            for field in part.fields:
                text = _assignment(field.name, field.default)
                _editable(column, "edit_field", text, component=part.name, old=field.name)
        _button(self.layout, "edit_component", "New Component", "ADD")


classes = (HEX_TERRAIN_MT_type_components, HEX_TERRAIN_PT_catalog, HEX_TERRAIN_PT_components)
