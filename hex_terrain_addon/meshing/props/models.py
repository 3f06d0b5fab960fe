"""The built-in sets of models. Each is in the order of its names, as Blender numbers objects."""

from collections.abc import Callable
from functools import partial

from .library import landmarks, seafaring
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
