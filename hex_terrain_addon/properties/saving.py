"""``root.hex_terrain_saving``: what happens to a map when its .blend is saved."""

import bpy
from bpy.props import BoolProperty, PointerProperty

from ..scene.handlers.without_meshes import PROPERTY


class HexTerrainSaving(bpy.types.PropertyGroup):
    """What saving the .blend does with the map that this object is the root of"""

    __annotations__ = {
        "export": BoolProperty(
            name="Export on Save",
            description="Repeat the last export whenever the .blend is saved",
            options=set(),
        ),
        "without_meshes": BoolProperty(
            name="Save Without Meshes",
            description="Keep only the cells in the .blend, and rebuild the chunks as it opens. "
            "Such a file shows no terrain without this add-on, nor when it is linked, "
            "and keeps no edit that was made to a chunk's mesh by hand",
            options=set(),
        ),
    }


classes = (HexTerrainSaving,)


def register() -> None:
    about = "What saving the .blend does with a hex map"
    pointer = PointerProperty(type=HexTerrainSaving, name="Saving", description=about)
    setattr(bpy.types.Object, PROPERTY, pointer)


def unregister() -> None:
    delattr(bpy.types.Object, PROPERTY)
