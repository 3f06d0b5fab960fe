"""What every command is: it gets a map from somewhere, and then does one thing with it."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass

from ..model.hexmap import HexMap
from .help_sections import HelpSections


class UsageError(Exception):
    """Flags that do not go together."""


@dataclass(frozen=True)
class Result:
    text: str = ""  # for standard output
    failed: bool = False


@dataclass(frozen=True, kw_only=True)
class Command:
    summary: str
    usage: str  # the arguments that must be given
    examples: tuple[str, ...]  # each is what follows the command's name
    common_flags: tuple[str, ...] = ()  # lifted from their sections to the top of the help
    add_arguments: Callable[[HelpSections], None]
    get_map: Callable[[Namespace], HexMap]
    deliver: Callable[[HexMap, Namespace], Result]
    # Refuses what can be refused before any work, and says whether the work needs Blender.
    prepare: Callable[[Namespace], bool]
