"""The built-in sets of models. Each is in the order of its names, as Blender numbers objects."""

from collections.abc import Callable
from functools import partial

from ...model.props.rules import ALL_TERRAINS, PropModel, PropRule
from .library import landmarks, seafaring
from .library.biomes import BIOME_PROPS
from .library.classic import CLASSIC_MODELS
from .library.fields import FIELDS
from .library.houses import HOUSES
from .library.model import BuiltInModel
from .library.plants import PLANTS
from .library.scatter import SCATTER
from .library.shapes import Shape

# How far the water lies below the quay of each harbour, in cell sizes.
HARBOUR_DROPS = {"Harbour": 0.115, "Harbour Steps": 0.27, "Harbour Wall": 0.45}
STAND_IN = "Standing Stone"

_LANDMARKS: dict[str, Callable[[], Shape]] = {
    "Camp": landmarks.camp,
    "Castle": landmarks.castle,
    **{name: partial(seafaring.harbour, drop) for name, drop in HARBOUR_DROPS.items()},
    "Lighthouse": landmarks.lighthouse,
    "Mill": landmarks.mill,
    "Mine": landmarks.mine,
    "Ruin": landmarks.ruin,
    "Ship": seafaring.ship,
    STAND_IN: landmarks.standing_stone,
    "Temple": landmarks.temple,
    "Tower": landmarks.tower,
}
_SETS = {
    **CLASSIC_MODELS,
    "biome plants": PLANTS,
    "biome farms": FIELDS,
    "biome buildings": HOUSES,
    "biome scatter": SCATTER,
    "landmarks": tuple(BuiltInModel(name, 1, draw) for name, draw in _LANDMARKS.items()),
}


def built_in_models(kind: str) -> tuple[BuiltInModel, ...]:
    """``kind`` is that of a ``PropSet``."""
    return _SETS[kind]


def built_in_weights(rule: PropRule, kind: str, biome: str) -> tuple[PropModel, ...]:
    """Each model's weight in a biome. A terrain's rule replaces those; the layer's multiplies them.

    With no biome, the factors themselves. The classic weights are always replaced.
    """
    given, models = {model.name: model.weight for model in rule.models}, built_in_models(kind)
    is_factor = rule.terrain == ALL_TERRAINS and kind.startswith("biome")
    return tuple(
        PropModel(
            m.name,
            min(given.get(m.name, 1) * usual, 1000) if is_factor else given.get(m.name, usual),
        )
        for m, usual in zip(models, _usual_weights(kind, biome), strict=True)
    )


def _usual_weights(kind: str, biome: str) -> list[float]:
    if not kind.startswith("biome"):
        return [model.weight for model in built_in_models(kind)]
    if not biome:
        return [1.0] * len(built_in_models(kind))
    listed = getattr(BIOME_PROPS[biome], kind.removeprefix("biome "))
    return [listed.get(model.name, 0.0) for model in built_in_models(kind)]
