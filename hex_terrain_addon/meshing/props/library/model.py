"""One built-in model, and the ground that suits it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ...core.parts import Part
from .shapes import Shape

MODELLED_SOLID = 0.8  # the size of the tops that the models are made to fit


@dataclass(frozen=True)
class BuiltInModel:
    name: str
    weight: float
    draw: Callable[[], Shape]
    hardiness: float = 1  # multiplies its weight on high ground
    thirst: float = 1  # multiplies its weight beside water
    is_shrub: bool = False  # it grows above the tree line too
    floats: bool = False  # it lies on shallow water, and never on land

    @cached_property
    def part(self) -> Part:
        return self.draw().part()
