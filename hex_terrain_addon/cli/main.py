"""The command line. Exit status: 0 done, 1 bad input or a failed check, 2 wrong usage."""

import argparse
import os
import re
import sys
import traceback
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from ..formats.writing.sources import protecting_sources
from ..model.errors import HexTerrainError
from ..model.notices import Notice, collecting
from ..package import addon_version
from .command import Command, Result, UsageError
from .commands import build, check, convert, generate, info, merge, new, runtime
from .console import chatter_diverted, discard_output, print_result, progress_bar, say
from .help_sections import HelpSections
from .installed_blender import run_in_blender
from .strict_output import HeldBack

PROGRAM = "hex-terrain"
COMMANDS = {
    "new": new.COMMAND,
    "generate": generate.COMMAND,
    "convert": convert.COMMAND,
    "build": build.COMMAND,
    "info": info.COMMAND,
    "check": check.COMMAND,
    "runtime": runtime.COMMAND,
    "merge": merge.COMMAND,
}
_FIRST_STEPS = (
    "generate -o world.json --style landscape",
    "build world.json -o world.glb --preset godot",
)
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        arguments = _parser().parse_args(_with_negatives_attached(words))
    except SystemExit as stop:  # argparse has printed the help, or what is wrong
        return int(stop.code or 0)
    try:
        with chatter_diverted(shown=arguments.verbose):
            result, status = _carry_out(COMMANDS[arguments.command], arguments, words)
    except (HexTerrainError, UsageError) as error:
        say(f"{PROGRAM}: error: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except MemoryError:
        say(f"{PROGRAM}: error: there is not enough memory")
        return 1
    except KeyboardInterrupt:
        say(f"{PROGRAM}: interrupted")
        return _INTERRUPTED
    if result.text:
        print_result(result.text)
    return status


def run() -> NoReturn:
    """The console entry point."""
    try:
        status = main()
    except Exception:  # a bug, which must still end with a clean exit
        traceback.print_exc()
        status = 1
    leave(status)


def leave(status: int) -> NoReturn:
    """End the process without Blender's shutdown, which prints, and in 4.2 can crash."""
    if "bpy" not in sys.modules:
        sys.exit(status)
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    with suppress(AttributeError, OSError):
        Path(sys.modules["bpy"].app.tempdir).rmdir()
    discard_output()  # on Windows, Blender lists unfreed memory even as its library is unloaded
    os._exit(status)


def _carry_out(
    command: Command, arguments: argparse.Namespace, words: list[str]
) -> tuple[Result, int]:
    if command.prepare(arguments) and (why_not := _why_no_bpy()):
        return run_in_blender(words, why_not, arguments.verbose)
    with collecting() as notices, progress_bar(), protecting_sources():
        hex_map = command.get_map(arguments)
        held_back = "output" in arguments and _fails_strictly(notices, arguments)
        try:
            result = Result() if held_back else command.deliver(hex_map, arguments)
        except HeldBack:
            result, held_back = Result(), True
    for notice in notices:
        say(f"warning: {notice.message}" if notice.is_warning else notice.message)
    if _fails_strictly(notices, arguments):
        outcome = ", so nothing was written" if held_back else ""
        say(f"{PROGRAM}: error: --strict allows no warnings{outcome}")
        return result, 1
    return result, int(result.failed)


def _fails_strictly(notices: list[Notice], arguments: argparse.Namespace) -> bool:
    return arguments.strict and any(notice.is_warning for notice in notices)


def _why_no_bpy() -> str:
    try:
        from bpy import app  # noqa: F401
    except ImportError as error:
        return str(error)
    return ""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        PROGRAM,
        description=_with_examples("Make, convert, check and build hex maps", _FIRST_STEPS),
        epilog=f"'{PROGRAM} COMMAND --help' gives a command's options, with examples.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {addon_version()}")
    commands = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", required=True
    )
    for name, command in COMMANDS.items():
        own = commands.add_parser(
            name,
            help=command.summary,
            usage=f"%(prog)s {command.usage} [options]",
            description=_with_examples(command.summary, (f"{name} {e}" for e in command.examples)),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
            add_help=False,
        )
        sections = HelpSections(own, command.common_flags)
        command.add_arguments(sections)
        add = partial(sections.add, section="messages")
        add("--strict", action="store_true", help="Make any warning a failure")
        add("--verbose", action="store_true", help="Show Blender's own messages")
        add("-h", "--help", action="help", help="Show this help. Defaults are in [brackets]")
    return parser


def _with_examples(summary: str, examples: Iterable[str]) -> str:
    return "\n".join([f"{summary}.\n\nexamples:", *(f"  {PROGRAM} {line}" for line in examples)])


def _with_negatives_attached(words: list[str]) -> list[str]:
    """Argparse takes the value in ``--value-range -50:200`` for a flag, unless it follows "="."""
    attached: list[str] = []
    for word in words:
        if attached and re.fullmatch(r"--[\w-]+", attached[-1]) and re.match(r"-\.?\d", word):
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached
