"""How a map was last exported to an engine, so that it can be again with one click."""

from dataclasses import dataclass

from .entities.entity import Value, clean_line, clean_value
from .errors import HexTerrainError


@dataclass(frozen=True)
class SavedOption:
    """One of a build's options. Only a build checks it, so a map with a stale one still opens."""

    name: str
    value: Value

    def __post_init__(self) -> None:
        clean_value(self.value, clean_line(self.name, "an option's name"))


@dataclass(frozen=True)
class LastBuild:
    path: str = ""  # from the .blend if it begins with //. Empty if there was no build yet
    options: tuple[SavedOption, ...] = ()  # those that are not at their defaults

    def __post_init__(self) -> None:
        if not isinstance(clean_value(self.path, "path"), str):
            raise HexTerrainError("path must be text")
