"""A map's ``Borders`` as the properties ``border_...`` of ``root.hex_terrain``."""

from typing import Any

from ..model.cells.borders import Borders, border_layer, can_have_borders
from ..model.fields import Spec
from ..model.hexmap import HexMap
from ..scene.live import active_map
from ..translation.classes import in_our_context
from .maps import HexTerrainMapProperties, stored_view


def _layer_names(_group: Any, context: Any, _text: str) -> list[str]:
    live = active_map(context)
    layers = live.read_terrain().layers.values() if live else ()
    return [layer.name for layer in layers if can_have_borders(layer)]


def _view(name: str, spec: Spec) -> Any:
    def put(_group: Any, hex_map: HexMap, value: Any) -> None:
        if name == "layer" and value:
            value = border_layer(hex_map.layers, value).name
        hex_map.borders = hex_map.borders.replace(**{name: value})

    view = stored_view(name, spec, lambda _group, hex_map: getattr(hex_map.borders, name), put)
    return view.function(**view.keywords, search=_layer_names) if name == "layer" else view


_VIEWS = {f"border_{name}": _view(name, spec) for name, spec in Borders.specs().items()}


def register() -> None:
    for name, view in _VIEWS.items():
        setattr(HexTerrainMapProperties, name, in_our_context(view))


def unregister() -> None:
    for name in _VIEWS:
        delattr(HexTerrainMapProperties, name)
