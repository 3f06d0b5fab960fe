"""The material of each part, and what a viewport needs to show its colours.

Each is a Principled BSDF fed by the colour attribute and no more, so it exports as it looks.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import bpy

from ...model.colors import parse_color, to_linear

COLOR_ATTRIBUTE = "Color"
SOLID_COLOR_ATTRIBUTE = "Hex Solid Color"  # on the artist's models. Builds leave it out
_PART = "hex_terrain_part"  # marks a material as ours, whatever the artist renames it to
_APPENDED_AS = "hex_terrain_appended_as"
_LINKED_AS = "hex_terrain_linked_as"  # a number, which lasts through Make Local
_MADE_AS = "hex_terrain_made_as"  # its first name, which a copy of it does not have


@dataclass(frozen=True)
class _Look:
    plain_color: str  # for views that do not show colour attributes
    roughness: float = 0.9
    see_through: bool = False


_LOOKS = {
    "ground": _Look("#7fae4b", roughness=1.0),
    "skirt": _Look("#6f543c", roughness=1.0),
    "water": _Look("#2f86b0", roughness=0.2, see_through=True),
    "river": _Look("#4fc1c9", roughness=0.25, see_through=True),
    "road": _Look("#c2a273", roughness=1.0),
    "wall": _Look("#bdb6a8"),
    "border": _Look("#d8403a", roughness=1.0, see_through=True),
}
_OTHER_LOOK = _Look("#cccccc")


def material_for(part: str) -> bpy.types.Material:
    """The material that all maps in the file share for one part, made on first use."""
    material = stock_material(part)
    if material is None:
        material = new_material(part, f"Hex {part.title()}")
        material[_PART] = part
    return material


def stock_material(part: str) -> Any:
    """``material_for``, or None if it has not been made."""
    return stock_materials().get(part)


def stock_materials() -> dict[str, Any]:
    """Those that have been made, by part."""
    found: dict[str, Any] = {}
    for material in bpy.data.materials:
        if isinstance(part := material.get(_PART), str) and not material.library:
            found[part] = original_among([found[part], material]) if part in found else material
    return found


def original_among(materials: Iterable[Any]) -> Any:
    """The artist's copies of a material carry its marks too."""
    return min(materials, key=lambda m: (m.name != m.get(_MADE_AS), m.session_uid), default=None)


def is_appended_original(material: Any) -> bool:
    """Whether it came from another file, in which the add-on had made it."""
    source = material.library_weak_reference
    if source and source.id_name[2:] in (material.get(_MADE_AS), material.get(_APPENDED_AS)):
        return True
    if number := material.get(_LINKED_AS):
        copies = (other for other in bpy.data.materials if other.get(_LINKED_AS) == number)
        return bool(material == min(copies, key=lambda other: other.session_uid))
    return bool(material.name == material.get(_APPENDED_AS))


def mark_appended_originals() -> None:
    """Blender forgets where one came from when the same is appended again, or is made local."""
    materials: list[Any] = list(bpy.data.materials)
    local = [material for material in materials if not material.library]
    for material in filter(is_appended_original, local):
        if material.library_weak_reference or _LINKED_AS in material:
            material[_APPENDED_AS] = material.name
    for material in materials:
        if not material.library:
            material.pop(_LINKED_AS, None)
        elif material.name == material.get(_MADE_AS) and _LINKED_AS not in material:
            material[_LINKED_AS] = material.session_uid


def is_made_here(material: Any) -> bool:
    return _PART in material or _MADE_AS in material


def show_colors_in_solid_view(scene: Any) -> None:
    """Solid view ignores shader nodes, so switch it from its default to colour attributes.

    A viewport that the artist has set to anything else is left alone.
    """
    spaces: list[Any] = [
        space for screen in bpy.data.screens for area in screen.areas for space in area.spaces
    ]
    for space in spaces:
        if space.type == "VIEW_3D" and _switch_from_default(space.shading):
            space.overlay.show_relationship_lines = False  # a dashed line to every chunk
    _switch_from_default(scene.display.shading)  # Workbench renders


def light_solid_view(space: Any) -> None:
    """Blender's default light shows white as grey. One that the artist chose is left alone."""
    shading = space.shading
    if shading.type != "SOLID" or shading.light != "STUDIO" or shading.studio_light != "Default":
        return
    shading.studio_light = "paint.sl"
    shading.show_specular_highlight = False
    if not shading.show_cavity:  # that light comes from the eye, so steps need their edges drawn
        shading.show_cavity, shading.cavity_type = True, "SCREEN"
        shading.curvature_ridge_factor, shading.curvature_valley_factor = 0.4, 0.8


def show_shading(context: Any) -> None:
    """Switch the current viewport from Solid, which shows no texture, to Material Preview."""
    space = context.space_data
    if space and space.type == "VIEW_3D" and space.shading.type == "SOLID":
        space.shading.type = "MATERIAL"


def _switch_from_default(shading: Any) -> bool:
    if shading.color_type != "MATERIAL":
        return False
    shading.color_type = "VERTEX"
    shading.show_object_outline = False  # a seam around every chunk
    return True


def new_material(part: str, name: str, copy_of: Any = None) -> Any:
    look = _LOOKS.get(part, _OTHER_LOOK)
    material: Any = copy_of.copy() if copy_of else bpy.data.materials.new(name)
    material[_MADE_AS] = material.name
    if copy_of:
        return material
    material.diffuse_color = to_linear(parse_color(look.plain_color))
    material.roughness = look.roughness
    material.use_backface_culling = True  # or engines are told to draw both sides
    if material.node_tree is None:  # before Blender 5
        material.use_nodes = True
    tree = material.node_tree
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Roughness"].default_value = look.roughness
    colors = tree.nodes.new("ShaderNodeVertexColor")
    colors.layer_name = COLOR_ATTRIBUTE
    colors.location = shader.location.x - 240, shader.location.y
    tree.links.new(colors.outputs["Color"], shader.inputs["Base Color"])
    if look.see_through:
        tree.links.new(colors.outputs["Alpha"], shader.inputs["Alpha"])
        material.surface_render_method = "BLENDED"
    return material
