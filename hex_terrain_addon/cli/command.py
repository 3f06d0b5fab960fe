"""What every command is: it gets a map from somewhere, and then does one thing with it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import dataclass

from ..model.hexmap import HexMap


class UsageError(Exception):
    """Flags that do not go together."""


@dataclass(frozen=True)
class Result:
    text: str = ""  # for standard output
    failed: bool = False


@dataclass(frozen=True)
class Command:
    summary: str
    add_arguments: Callable[[ArgumentParser], None]
    get_map: Callable[[Namespace], HexMap]
    deliver: Callable[[HexMap, Namespace], Result]
    # Refuses what can be refused before any work, and says whether the work needs Blender.
    prepare: Callable[[Namespace], bool]
