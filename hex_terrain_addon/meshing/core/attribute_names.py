"""The named attributes that the ground and water offer to shaders. See docs/looks.md."""

from collections.abc import Mapping

from numpy.typing import NDArray

CELL, ELEVATION, TERRAIN = "hex_cell", "hex_elevation", "hex_terrain"
NEARNESS, TINT = "hex_nearness", "hex_tint"
COVER = "hex_cover"
SHORE, FLOW, FOAM, WATER_KIND = "hex_shore", "hex_flow", "hex_foam", "hex_water_kind"
OCCLUSION = "hex_occlusion"  # only while a build with occlusion bakes its materials
WEIGHTS = "hex_weights_"  # and a number


def weights_attribute(terrain_id: int) -> tuple[str, int]:
    """The attribute, and the axis of it, that holds a terrain's weight."""
    return f"{WEIGHTS}{terrain_id // 3}", terrain_id % 3


def layer_attribute(layer: str) -> str:
    """The attribute that holds one of the artist's layers. Blender cuts names at 63 bytes."""
    return f"hex_layer_{layer}".encode()[:63].decode(errors="ignore")


def without_unused_weights(attributes: Mapping[str, NDArray]) -> dict[str, NDArray]:
    """Shaders read a missing attribute as zero."""
    return {
        n: values for n, values in attributes.items() if not n.startswith(WEIGHTS) or values.any()
    }
