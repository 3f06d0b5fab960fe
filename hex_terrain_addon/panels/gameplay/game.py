"""The panel that holds all that a game needs of a map besides its looks."""

import bpy

from ..sidebar import MapPanel


class HEX_TERRAIN_PT_game(MapPanel):
    bl_label = "Game"
    bl_order = 50
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        """It has only sub-panels."""


classes = (HEX_TERRAIN_PT_game,)
