"""The thumbnails of terrains, landmarks and models, as numbers for ``icon_value``."""

from functools import lru_cache
from typing import Any

from numpy.typing import NDArray

from ...meshing.props.models import STAND_IN, built_in_models
from ...meshing.props.portraits import portrait, terrain_sample
from ...model.cells.landmarks import landmark_number, landmarks_among
from ...model.cells.palette import Terrain
from ...model.colors import parse_color, to_srgb
from ...model.hexmap import HexMap
from ...model.props.rules import ALL_TERRAINS
from ...model.props.sets import prop_sets
from ...scene.props.instancing import models_in
from ...scene.props.sources import PropSources, Subject
from .. import previews

_MOST_TERRAINS = 256  # with a picture, which takes 40 kB


def of_terrains(hex_map: HexMap) -> list[int]:
    terrains, with_plants = hex_map.palette.terrains, hex_map.settings.uses_biomes
    icons = [_of_terrain(*row, with_plants) for row in enumerate(terrains[:_MOST_TERRAINS])]
    return icons + [0] * (len(terrains) - len(icons))


def _of_terrain(row: int, terrain: Terrain, with_plants: bool) -> int:
    biome = terrain.actual_biome if with_plants else ""

    def draw() -> NDArray:
        plants, ground = _plants_and_ground(biome)
        return plants + ground * (*to_srgb(parse_color(terrain.color)), 0)

    return previews.drawn(f"terrain {row}", (terrain.color, biome), draw)


@lru_cache
def _plants_and_ground(biome: str) -> tuple[NDArray, NDArray]:
    """Kept apart, so that dragging a terrain's colour draws no triangles."""
    on_black, on_white = (portrait(terrain_sample(c, biome)) for c in ("#000000", "#ffffff"))
    return on_black, on_white - on_black


def of_landmarks(hex_map: HexMap, names: tuple[str, ...]) -> list[int]:
    """The artist's own model of each, or else the built-in one."""
    subject = prop_sets(hex_map).landmark_layer, ALL_TERRAINS
    collection = PropSources(hex_map).collections.get(subject)
    own = models_in(collection) if collection else []
    places = landmarks_among(model.name for model in own)
    built_in = {model.name.lower(): model for model in built_in_models("landmarks")}
    return [
        _of_own(own[places[number]])
        if (number := landmark_number(name)) in places
        else _of_built_in("landmarks", built_in.get(name) or built_in[STAND_IN.lower()])
        for name in names
    ]


def of_models(sources: PropSources, subject: Subject, most: int) -> list[int]:
    """In the order of ``sources.models``."""
    sets = prop_sets(sources.hex_map)
    if collection := sources.collections.get(sets.rule(*subject).subject):
        return [_of_own(model) for model in models_in(collection)[:most]]
    kind = sets.kind(subject[0])
    return [_of_built_in(kind, model) for model in built_in_models(kind)[:most]]


def _of_built_in(kind: str, model: Any) -> int:
    return previews.drawn(f"{kind} {model.name}", None, lambda: portrait(model.draw()))


def _of_own(model: Any) -> int:
    """Blender renders it in the background, as it does for an asset."""
    return int(model.preview_ensure().icon_id)
