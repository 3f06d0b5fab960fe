"""What stands on the cells of each density layer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PropRule:
    layer: str
    collection: str = ""  # the artist's models, by name; empty for the built-in ones
