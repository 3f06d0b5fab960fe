"""The artist's own materials and modifiers, by name. Empty is the stock one, or none."""

from dataclasses import dataclass

from .fields import Checked, setting


@dataclass(frozen=True, kw_only=True)
class Look(Checked):
    """There is a field for each part of a chunk, which names its material."""

    ground: str = setting("", "Material of the ground")
    skirt: str = setting("", "Material of the map's sides")
    water: str = setting("", "Material of seas and lakes")
    river: str = setting("", "Material of rivers")
    road: str = setting("", "Material of roads and crossings")
    wall: str = setting("", "Material of walls")
    modifiers: str = setting("", "The object whose modifiers every chunk gets")
