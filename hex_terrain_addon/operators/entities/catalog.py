"""The dialogs that edit the catalog. In each, an empty ``old`` adds something new."""

from dataclasses import replace
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatVectorProperty, IntProperty, StringProperty

from ...editing.entities import catalog_edits as edits
from ...model.entities.catalog import BLANKS, Catalog, Component, EntityType, Field, Row
from ...model.entities.entity import Entity
from ...model.hexmap import HexMap
from ...properties.entities import PROPERTY_OF_KIND, from_float32
from ...scene.chunks.objects import is_chunk
from ...scene.entities.models import choose_model, with_present_model_names
from ...scene.entities.records import is_entity
from ...scene.storage.stored_map import Store
from ..maps import MapOperator, required_map
from ..reporting import reports_errors

_HIDDEN: Any = {"HIDDEN", "SKIP_SAVE"}
_FORGOTTEN: Any = {"SKIP_SAVE"}
_KEY = StringProperty(options=_HIDDEN)
_COMMON = {"old": _KEY, "remove": BoolProperty(options=_HIDDEN)}
_NAME = StringProperty(name="Name", description="What the game knows it by", options=_FORGOTTEN)
_DEFAULTS = {
    kind: make(name="Default", description="What an entity has until it is set", options=_FORGOTTEN)
    for kind, make in PROPERTY_OF_KIND.items()
}


class _CatalogDialog(MapOperator):
    bl_options = {"UNDO", "INTERNAL"}
    shown: tuple[str, ...] = ("name",)

    def fill(self, catalog: Catalog) -> None:
        """Set the properties from what is being edited."""

    def edit(self, context: Any, hex_map: HexMap) -> None:
        """Apply the properties."""

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        verb = "Remove" if properties.remove else "Edit" if properties.old else "Add"
        return f"{verb} {(cls.__doc__ or '').lower()}"

    @reports_errors
    def invoke(self: Any, context: Any, event: Any) -> set[Any]:
        if self.remove:
            return self.execute(context)
        self.fill(required_map(context).read_terrain().catalog)
        return context.window_manager.invoke_props_dialog(self)

    def draw(self: Any, context: Any) -> None:
        self.layout.use_property_split = True
        for name in self.shown:
            self.layout.prop(self, self.kind if name == "default" else name)

    @reports_errors
    def execute(self: Any, context: Any) -> set[Any]:
        live = required_map(context)
        hex_map = live.read()
        self.edit(context, hex_map)
        live.write(hex_map)
        for area in context.screen.areas if context.screen else ():
            area.tag_redraw()
        return {"FINISHED"}


class HEX_TERRAIN_OT_edit_entity_type(_CatalogDialog):
    """A type of entity"""

    bl_idname = "hex_terrain.edit_entity_type"
    bl_label = "Entity Type"
    shown = ("name", "size")
    __annotations__ = _COMMON | {
        "name": _NAME,
        "size": FloatVectorProperty(
            name="Size",
            description="The full extents of a new entity's box",
            default=(1, 1, 1),
            min=0,
            subtype="XYZ_LENGTH",
            options=_FORGOTTEN,
        ),
    }

    def fill(self: Any, catalog: Catalog) -> None:
        if self.old:
            self.properties.name, self.size = self.old, catalog.require(self.old).size

    def edit(self: Any, context: Any, hex_map: HexMap) -> None:
        if self.remove:
            return edits.put_type(hex_map, self.old, None)
        name = self.properties.name.strip()
        kind = hex_map.catalog.require(self.old) if self.old else EntityType(name)
        edits.put_type(hex_map, self.old, replace(kind, name=name, size=tuple(self.size)))
        if context.workspace:
            context.workspace.hex_terrain_entity.type = name


class HEX_TERRAIN_OT_edit_type_component(_CatalogDialog):
    """This component of the type"""

    bl_idname = "hex_terrain.edit_type_component"
    bl_label = "Component of Type"
    __annotations__ = _COMMON | {"type": _KEY, "component": _KEY}

    def invoke(self: Any, context: Any, event: Any) -> set[Any]:
        return self.execute(context)

    def edit(self: Any, context: Any, hex_map: HexMap) -> None:
        edits.set_type_component(hex_map, self.type, self.component, None if self.remove else {})


class HEX_TERRAIN_OT_edit_type_default(_CatalogDialog):
    """The default that this type has for the field"""

    bl_idname = "hex_terrain.edit_type_default"
    bl_label = "Default of Type"
    shown = ("default",)
    __annotations__ = _COMMON | _DEFAULTS | {"type": _KEY, "component": _KEY, "kind": _KEY}

    def fill(self: Any, catalog: Catalog) -> None:
        self.kind = catalog.component(self.component).field(self.old).kind
        value = catalog.values_of(Entity(type=self.type))[self.component][self.old]
        setattr(self, self.kind, value)

    def edit(self: Any, context: Any, hex_map: HexMap) -> None:
        kind = hex_map.catalog.component(self.component).field(self.old).kind
        value = from_float32(getattr(self, kind))
        edits.set_type_component(hex_map, self.type, self.component, {self.old: value})


class HEX_TERRAIN_OT_edit_component(_CatalogDialog):
    """A component, with its values in every type and entity"""

    bl_idname = "hex_terrain.edit_component"
    bl_label = "Component"
    __annotations__ = _COMMON | {"name": _NAME}

    def fill(self: Any, catalog: Catalog) -> None:
        self.properties.name = self.old

    def edit(self: Any, context: Any, hex_map: HexMap) -> None:
        fields = hex_map.catalog.component(self.old).fields if self.old else ()
        new = None if self.remove else Component(self.properties.name.strip(), fields)
        edits.put_component(hex_map, self.old, new)


class HEX_TERRAIN_OT_edit_field(_CatalogDialog):
    """A field of the component"""

    bl_idname = "hex_terrain.edit_field"
    bl_label = "Field"
    shown = ("name", "kind", "default")
    __annotations__ = {
        **_COMMON,
        **_DEFAULTS,
        "component": _KEY,
        "name": _NAME,
        "kind": EnumProperty(
            name="Kind",
            description="What the field holds",
            items=[(kind, kind.title(), "") for kind in BLANKS],
            default="integer",
        ),
    }

    def fill(self: Any, catalog: Catalog) -> None:
        if self.old:
            field = catalog.component(self.component).field(self.old)
            self.properties.name, self.kind = field.name, field.kind
            setattr(self, field.kind, field.default)

    def edit(self: Any, context: Any, hex_map: HexMap) -> None:
        default = from_float32(getattr(self, self.kind))
        new = None if self.remove else Field(self.properties.name.strip(), self.kind, default)
        edits.put_field(hex_map, self.component, self.old, new)


def _model_names(_owner: Any, _context: Any, _text: str) -> list[str]:
    objects = [o for o in bpy.data.objects if not (is_chunk(o) or is_entity(o) or Store.of(o))]
    return [block.name for block in (*bpy.data.collections, *objects) if block.name[0] != "."]


class HEX_TERRAIN_OT_edit_table_row(_CatalogDialog):
    """The name and the model that a table id stands for"""

    bl_idname = "hex_terrain.edit_table_row"
    bl_label = "Table Row"
    shown = ("table_id", "name", "model")
    __annotations__ = _COMMON | {
        "type": _KEY,
        "table_id": IntProperty(
            name="Table ID", description="The row in the game's own table", options=_FORGOTTEN
        ),
        "name": _NAME,
        "model": StringProperty(
            name="Model",
            description="The collection or object that its entities show",
            search=_model_names,
            options=_FORGOTTEN,
        ),
    }

    def fill(self: Any, catalog: Catalog) -> None:
        kind = with_present_model_names(catalog).require(self.type)
        unused = Row(max((row.table_id for row in kind.rows), default=0) + 1)
        row = (self.old and kind.row(int(self.old))) or unused
        self.table_id, self.properties.name, self.model = row.table_id, row.name, row.model

    def edit(self: Any, context: Any, hex_map: HexMap) -> None:
        hex_map.catalog = with_present_model_names(hex_map.catalog)
        choose_model(self.model)
        new = None if self.remove else Row(self.table_id, self.properties.name, self.model)
        edits.put_row(hex_map, self.type, int(self.old) if self.old else None, new)


classes = (
    HEX_TERRAIN_OT_edit_entity_type,
    HEX_TERRAIN_OT_edit_type_component,
    HEX_TERRAIN_OT_edit_type_default,
    HEX_TERRAIN_OT_edit_component,
    HEX_TERRAIN_OT_edit_field,
    HEX_TERRAIN_OT_edit_table_row,
)
