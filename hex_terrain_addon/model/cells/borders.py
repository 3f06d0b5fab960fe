"""How a map shows the artist's own layers on its ground."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from ..errors import HexTerrainError
from ..fields import Checked, setting
from ..names import fold
from .layers import BUILT_IN_LAYERS, STUDIO_KINDS, Layer

_setting = partial(setting, since=2)


@dataclass(frozen=True, kw_only=True)
class Borders(Checked):
    layer: str = _setting("", "The choice layer whose areas get coloured borders. Empty is none")
    width: float = _setting(0.32, "Width of a border, in cell sizes", (0.03, 0.45))
    tint: float = _setting(
        0.0, "How strongly each area takes its border's colour", (0, 1), subtype="factor"
    )
    attributes: bool = _setting(
        False, "Give the ground an attribute hex_layer_NAME for each of your layers, for shaders"
    )

    def shown(self, layers: Mapping[str, Layer]) -> Layer | None:
        """The layer that has borders, unless it has been removed."""
        layer = layers.get(self.layer)
        return layer if layer and can_have_borders(layer) else None

    def in_attributes(self, layers: Mapping[str, Layer]) -> list[Layer]:
        own = (
            layer for layer in layers.values() if self.attributes and layer not in BUILT_IN_LAYERS
        )
        return [layer for layer in own if layer.kind in STUDIO_KINDS and not layer.on_edges]

    def columns(self, layers: Mapping[str, Layer]) -> list[str]:
        """The layers that meshes depend on because of these settings."""
        return [layer.name for layer in (self.shown(layers), *self.in_attributes(layers)) if layer]


def can_have_borders(layer: Layer) -> bool:
    return layer.kind == "choice" and not layer.on_edges


def border_layer(layers: Mapping[str, Layer], name: str) -> Layer:
    """The layer that a user named for borders, in any letter case."""
    fitting = [layer for layer in layers.values() if can_have_borders(layer)]
    for layer in fitting:
        if fold(layer.name) == fold(name):
            return layer
    names = ", ".join(layer.name for layer in fitting) or "none"
    raise HexTerrainError(
        f"borders need a choice layer on cells, and {name!r} is not one; the map has {names}"
    )
