"""Finds or makes the materials and modifiers for a map's look, textures and grid lines."""

from pathlib import Path
from typing import Any

import bpy

from ...meshing.core.parts import PARTS, parts_shown
from ...model.cells.palette import Terrain
from ...model.hexmap import HexMap
from ...model.notices import warn
from ..chunks.objects import is_chunk
from ..chunks.part_materials import (
    is_appended_original,
    material_for,
    new_material,
    original_among,
    stock_material,
    stock_materials,
)
from ..storage.known_names import find_known, keep_known, present_name
from .ground_nodes import build_ground_nodes
from .modifier_copies import copy_modifiers, has_animated_modifiers
from .water_nodes import build_water_nodes

_OWNER = "hex_terrain_owner"  # on a generated material: the id of its map's store
_WATERS = ("water", "river")
_RECIPE = "hex_terrain_recipe"  # all that its nodes were made from


class LookSources:
    """The materials, images and modifiers that one map names. Do not keep it across undo."""

    def __init__(self, hex_map: HexMap) -> None:
        self._settings, look = hex_map.settings, hex_map.look
        self._is_tinted = bool(hex_map.palette.tinting)
        self._parts = parts_shown(hex_map)
        self._found: list[tuple[Any, str]] = []
        self.problems: dict[str | int, str] = {}  # by a field of the look, or a terrain's id
        self.own: dict[str, Any] = {}  # the artist's materials, by part
        self.textures: list[tuple[Terrain, Any]] = []
        for part in PARTS:
            outcome = f"the {part} has the usual one"
            if material := self._find("material", getattr(look, part), part, outcome):
                self.own[part] = material
        for terrain in hex_map.palette.textured:
            outcome = f"the terrain {terrain.name!r} shows its plain colour"
            if image := self._find("image", terrain.texture, terrain.id, outcome):
                self.textures.append((terrain, image))
        outcome = "the chunks get no modifiers"
        self.modifiers = self._find("object", look.modifiers, "modifiers", outcome)
        if self.modifiers and has_animated_modifiers(self.modifiers):
            self.problems["modifiers"] = (
                f"the modifiers of {self.modifiers.name!r} are animated, and chunks get only "
                "their present values; animate inside a node group, or an object that they use"
            )

    def keep(self) -> None:
        """See that neither renaming nor saving loses any of them."""
        for block, name in self._found:
            keep_known(block, name)

    def warn_of_problems(self) -> None:
        for problem in self.problems.values():
            warn(problem)

    def materials(self, owner: str = "", living_water: bool = True) -> dict[str, Any]:
        """A live map is the ``owner`` of its generated material, which is changed in place."""
        chosen = dict(self.own)
        if "ground" not in chosen and (self.textures or self._settings.grid_opacity):
            chosen["ground"] = self._generated(owner)
        if living_water and self._settings.has_living_water:
            chosen |= {part: self._living(part, owner) for part in _WATERS if part not in chosen}
        chosen = stock_materials() | chosen
        return {part: chosen.get(part) or material_for(part) for part in self._parts}

    def _living(self, part: str, owner: str) -> Any:
        recipe = repr([part, self._settings.cell_size, self._settings.foam_color, self._is_tinted])
        material = _generated_for(part, owner, recipe)
        if material.get(_RECIPE) != recipe:
            build_water_nodes(material, self._settings, part, self._is_tinted)
            material[_RECIPE] = recipe
        return material

    def _generated(self, owner: str) -> Any:
        material = _generated_for("ground", owner, self._recipe())
        nodes = material.node_tree.nodes
        shown = {node.image for node in nodes if node.type == "TEX_IMAGE"}
        is_stale = any(image not in shown for _, image in self.textures)
        if material.get(_RECIPE) != self._recipe() or (owner and is_stale):
            build_ground_nodes(material, self._settings, self.textures)
            material[_RECIPE] = self._recipe()
        return material

    def _recipe(self) -> str:
        s = self._settings
        grid = s.grid_opacity and (s.grid_opacity, s.grid_width, s.grid_color, s.solid, s.surface)
        return repr(
            [s.cell_size, grid, [(t.id, t.texture, t.texture_size) for t, _ in self.textures]]
        )

    def _find(self, kind: str, name: str, key: str | int, outcome: str) -> Any:
        if not name:
            return None
        block = find_known(getattr(bpy.data, f"{kind}s"), name)
        if block:
            self._found.append((block, name))
        if fault := _fault(block):
            self.problems[key] = f"the {kind} {name!r} {fault}, so {outcome}"
            return None
        return block


def _generated_for(part: str, owner: str, recipe: str) -> Any:
    """The owner's generated material, or with no owner any that was made by this recipe."""
    local = [material for material in bpy.data.materials if not material.library]
    key, value = (_owner_key(part), owner) if owner else (_RECIPE, recipe)
    material = original_among(m for m in local if m.get(key) == value)
    if material is None:
        # A duplicated or rebuilt map keeps what the artist did to its material.
        alike = original_among(m for m in local if m.get(_RECIPE) == recipe)
        material = new_material(part, f"Hex Map {part.title()}", copy_of=alike)
        material[_owner_key(part)] = owner
    return material


def _owner_key(part: str) -> str:
    return _OWNER if part == "ground" else f"{_OWNER}_of_{part}"


def materials_of(hex_map: HexMap, living_water: bool = False) -> dict[str, Any]:
    """Each part's material: the artist's, else one generated for the map, else the stock one.

    It may make materials. It warns of whatever the look names and the file lacks.
    No file format can hold ``living_water``, so it is only for what Blender shows.
    """
    sources = LookSources(hex_map)
    sources.warn_of_problems()
    return sources.materials(living_water=living_water)


def add_modifiers(hex_map: HexMap, item: Any) -> None:
    """Give an object the modifiers that are set for the map, if there are any."""
    if hex_map.look.modifiers:
        copy_modifiers(LookSources(hex_map).modifiers, item)


def is_supplied(material: Any, part: str) -> bool:
    """Whether the add-on made it for this part. The artist's copy of such a one is theirs."""
    if is_appended_original(material):
        return True
    if (owner := material.get(key := _owner_key(part))) is not None:
        twins = (other for other in bpy.data.materials if other.get(key) == owner)
        return bool(material == original_among(twins))
    return bool(material == stock_material(part))


def with_present_names(hex_map: HexMap) -> None:
    """Have a map know renamed data-blocks by their new names, which frees the old ones."""
    data, look = bpy.data, hex_map.look
    names = {part: present_name(data.materials, getattr(look, part)) for part in PARTS}
    hex_map.look = look.replace(**names, modifiers=present_name(data.objects, look.modifiers))
    for terrain in hex_map.palette.textured:
        texture = present_name(data.images, terrain.texture)
        hex_map.palette = hex_map.palette.edited(terrain.id, texture=texture)


def _fault(block: Any) -> str:
    if block is None or block.is_missing:
        return "is not in this file"
    if isinstance(block, bpy.types.Object) and is_chunk(block):
        return "is a chunk of a map"
    if isinstance(block, bpy.types.Image) and block.source == "FILE" and not block.packed_file:
        path = bpy.path.abspath(block.filepath, library=block.library)
        if not block.has_data and not Path(path).is_file():
            return f"has lost its file {block.filepath}"
    return ""
