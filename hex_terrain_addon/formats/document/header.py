"""Everything of a map but its cells, as plain data. Map files and the .blend both store this.

To store something new, add a section to ``SECTIONS``. A section that is missing keeps its default.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...model.cells.borders import Borders
from ...model.cells.layers import BUILT_IN_LAYERS, Layer
from ...model.cells.palette import MAX_TERRAIN_ID, Palette, Terrain
from ...model.endless.recipe import Recipe, check_version
from ...model.entities.entity import MAX_WHOLE, numbered
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.kits.kit import Kit
from ...model.last_build import LastBuild
from ...model.look import Look
from ...model.movement import Movement
from ...model.props.rules import PropRule
from ...model.settings import Settings
from ..messages import located
from .catalog import catalog_from_plain, catalog_to_plain
from .entities import entities_from_plain, entity_to_plain
from .plain import expect, from_plain, record, to_plain


@dataclass(frozen=True)
class Section:
    to_plain: Callable[[HexMap], Any]
    apply: Callable[[HexMap, Any], None]  # to a map that has the sections before this one


def header_to_plain(hex_map: HexMap) -> dict[str, Any]:
    """The header of a map, ready for ``json.dumps``."""
    header = {name: section.to_plain(hex_map) for name, section in SECTIONS.items()}
    return {name: plain for name, plain in header.items() if plain is not None}


def header_from_plain(plain: Any) -> HexMap:
    """A map with this header and no cells. ``plain`` is not trusted."""
    record(plain, optional=SECTIONS)
    hex_map = HexMap()
    for name, section in SECTIONS.items():
        if name in plain:
            with located(name):
                section.apply(hex_map, plain[name])
    return hex_map


def _attribute(name: str, kind: Any) -> Section:
    """The section of an attribute of ``HexMap`` that ``plain`` can convert."""
    return Section(
        lambda hex_map: to_plain(getattr(hex_map, name)),
        lambda hex_map, plain: setattr(hex_map, name, from_plain(kind, plain)),
    )


def _apply_settings(hex_map: HexMap, plain: Any) -> None:
    hex_map.settings = Settings.from_dict(expect(plain, dict))


def _palette_to_plain(hex_map: HexMap) -> dict[str, Any]:
    return {"next_id": hex_map.palette.next_id, "terrains": to_plain(hex_map.palette.terrains)}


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


def _apply_endless(hex_map: HexMap, plain: Any) -> None:
    # First, since a later generator may have settings that this one lacks.
    record(plain, ["generator"], expect(plain, dict))
    check_version(expect(plain["generator"], int, "generator"))
    hex_map.endless = from_plain(Recipe, plain)


def _layers_to_plain(hex_map: HexMap) -> list[dict[str, Any]]:
    return [to_plain(layer) for layer in hex_map.layers.values() if layer not in BUILT_IN_LAYERS]


def _apply_layers(hex_map: HexMap, plain: Any) -> None:
    for number, entry in enumerate(expect(plain, list), 1):
        with located(f"layer {number}"):
            hex_map.add_layer(from_plain(Layer, entry))


def _apply_catalog(hex_map: HexMap, plain: Any) -> None:
    hex_map.catalog = catalog_from_plain(plain)


def _apply_next_entity_id(hex_map: HexMap, plain: Any) -> None:
    if not 0 <= expect(plain, int) <= MAX_WHOLE + 1:
        raise HexTerrainError(f"it must be from 0 to {MAX_WHOLE + 1:,}")
    hex_map.entities = numbered((), plain)


def _entities_to_plain(hex_map: HexMap) -> list[dict[str, Any]]:
    return [entity_to_plain(entity) for entity in numbered(hex_map.entities)]


def _apply_entities(hex_map: HexMap, plain: Any) -> None:
    next_id = numbered(hex_map.entities).next_id
    hex_map.entities = entities_from_plain(plain, hex_map.catalog, next_id)


SECTIONS = {
    "settings": Section(lambda hex_map: to_plain(hex_map.settings), _apply_settings),
    "palette": Section(_palette_to_plain, _apply_palette),
    "endless": Section(lambda hex_map: to_plain(hex_map.endless), _apply_endless),
    "layers": Section(_layers_to_plain, _apply_layers),  # the user's own
    "props": _attribute("props", tuple[PropRule, ...]),
    "look": _attribute("look", Look),
    "borders": Section(
        lambda hex_map: to_plain(hex_map.borders) or None, _attribute("borders", Borders).apply
    ),
    "kit": _attribute("kit", Kit),
    "movement": _attribute("movement", Movement),
    "build": _attribute("build", LastBuild),
    "catalog": Section(lambda hex_map: catalog_to_plain(hex_map.catalog), _apply_catalog),
    "next_entity_id": Section(lambda m: numbered(m.entities).next_id, _apply_next_entity_id),
    "entities": Section(_entities_to_plain, _apply_entities),
}
