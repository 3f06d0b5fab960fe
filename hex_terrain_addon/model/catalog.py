"""The types of entity that a studio's game knows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EntityType:
    name: str


@dataclass(frozen=True)
class Catalog:
    types: tuple[EntityType, ...] = ()
