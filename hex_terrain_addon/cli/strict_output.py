"""Under ``--strict``, output is put in place only once it has been made with no warning."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..formats.writing.companions import replacing_together
from ..model.errors import HexTerrainError
from ..model.notices import collecting, inform, warn


class HeldBack(Exception):
    """There was a warning, so nothing was written."""


@contextmanager
def output_path(arguments: Namespace) -> Iterator[Path]:
    """Where to write OUT. Files written beside it are treated as it is."""
    output = Path(arguments.output)
    if not arguments.strict:
        yield output
        return
    with (
        replacing_together(output, output.name) as draft,
        _stopping_at_warnings(str(draft.parent), output),
    ):
        yield draft


@contextmanager
def last_check(arguments: Namespace) -> Iterator[Callable[[], None]]:
    """For output that is made in place: call it before the step that cannot be taken back."""

    def check() -> None:
        if arguments.strict and any(notice.is_warning for notice in notices):
            raise HeldBack

    try:
        with collecting() as notices:
            yield check
    finally:
        for notice in notices:
            (warn if notice.is_warning else inform)(notice.message)


@contextmanager
def _stopping_at_warnings(folder: str, output: Path) -> Iterator[None]:
    """Messages name the real folder, not the draft's."""
    try:
        with collecting() as notices:
            yield
    except HexTerrainError as error:
        raise HexTerrainError(str(error).replace(folder, str(output.parent))) from None
    for notice in notices:
        (warn if notice.is_warning else inform)(notice.message.replace(folder, str(output.parent)))
    if any(notice.is_warning for notice in notices):
        raise HeldBack
