"""Everything of a map but its cells, as plain data. Map files and the .blend both store this.

To store something new, add a section to ``SECTIONS``. A section that is missing keeps its default.
"""

from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass
from typing import Any

from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from ..model.layers import BUILT_IN_LAYERS, Layer
from ..model.palette import MAX_TERRAIN_ID, Palette, Terrain
from ..model.settings import Settings
from .messages import brief, located

_TYPE_NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


@dataclass(frozen=True)
class Section:
    to_plain: Callable[[HexMap], Any]
    apply: Callable[[HexMap, Any], None]  # to a map that has the sections before this one


def header_to_plain(hex_map: HexMap) -> dict[str, Any]:
    """The header of a map, ready for ``json.dumps``."""
    return {name: section.to_plain(hex_map) for name, section in SECTIONS.items()}


def header_from_plain(plain: Any) -> HexMap:
    """A map with this header and no cells. ``plain`` is not trusted."""
    record(plain, optional=SECTIONS)
    hex_map = HexMap()
    for name, section in SECTIONS.items():
        if name in plain:
            with located(name):
                section.apply(hex_map, plain[name])
    return hex_map


def expect(plain: Any, kind: type, name: str = "it") -> Any:
    """``plain``, if it is of this type."""
    if type(plain) is not kind:
        raise HexTerrainError(f"{name} must be {_TYPE_NAMES[kind]}, not {brief(plain)}")
    return plain


def record(plain: Any, required: Collection[str] = (), optional: Collection[str] = ()) -> dict:
    """``plain``, if it is an object with these keys and no others."""
    for key in expect(plain, dict):
        if key not in required and key not in optional:
            raise HexTerrainError(f"{brief(key)} is unknown: a typo, or from a newer Hex Terrain")
    for key in required:
        if key not in plain:
            raise HexTerrainError(f"{brief(key)} is missing")
    return plain


def _apply_settings(hex_map: HexMap, plain: Any) -> None:
    hex_map.settings = Settings.from_dict(expect(plain, dict))


def _palette_to_plain(hex_map: HexMap) -> dict[str, Any]:
    return {"next_id": hex_map.palette.next_id, "terrains": [asdict(t) for t in hex_map.palette]}


def _apply_palette(hex_map: HexMap, plain: Any) -> None:
    record(plain, ["terrains"], ["next_id"])
    terrains = []
    for number, entry in enumerate(expect(plain["terrains"], list, "terrains"), 1):
        with located(f"terrain {number}"):
            terrains.append(Terrain.from_dict(record(entry, ["id", "name"], Terrain.specs())))
    next_id = expect(plain.get("next_id", 0), int, "next_id")
    if not 0 <= next_id <= MAX_TERRAIN_ID + 1:
        raise HexTerrainError(f"next_id must be from 0 to {MAX_TERRAIN_ID + 1:,}")
    hex_map.palette = Palette(tuple(terrains), next_id)


def _layers_to_plain(hex_map: HexMap) -> list[dict[str, Any]]:
    return [asdict(layer) for layer in hex_map.layers.values() if layer not in BUILT_IN_LAYERS]


def _apply_layers(hex_map: HexMap, plain: Any) -> None:
    for number, entry in enumerate(expect(plain, list), 1):
        with located(f"layer {number}"):
            record(entry, ["name", "kind"], ["description"])
            hex_map.add_layer(Layer(**{key: expect(entry[key], str, key) for key in entry}))


SECTIONS = {
    "settings": Section(lambda hex_map: asdict(hex_map.settings), _apply_settings),
    "palette": Section(_palette_to_plain, _apply_palette),
    "layers": Section(_layers_to_plain, _apply_layers),  # the user's own
}
