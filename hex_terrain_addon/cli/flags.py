"""Flags made from the specs of settings, so that nothing is declared twice."""

import argparse
from collections.abc import Callable, Mapping
from typing import Any

from ..model.errors import HexTerrainError
from ..model.fields import Checked, Spec
from .help_sections import HelpSections

# What the help calls a flag's value.
_NUMBER_METAVARS = {int: "N", float: "X"}
_TEXT_METAVARS = {
    **dict.fromkeys(("borders", "hide", "layer"), "LAYER"),
    **dict.fromkeys(("size", "raw_size"), "WxH"),
    **dict.fromkeys(("sea_level", "no_data"), "VALUE"),
    **dict.fromkeys(("encoding", "map"), "NAME"),
    "budget": "LIMITS",
    "columns": "NAMES",
    "focus": "Q,R",
    "hex_size": "LENGTH",
    "legend": "FILE.csv",
    "region": "I0,J0:I1,J1",
    "value_range": "LOW:HIGH",
}


def add_flags(sections: HelpSections, checked: type[Checked], moved: Mapping[str, str]) -> None:
    """A flag for each setting. One that is not given is absent from the parsed arguments.

    Its section of the help is its group, unless ``moved`` has another for its name or its group.
    """
    for name, spec in checked.specs().items():
        details: dict[str, Any]
        if isinstance(spec.default, bool):
            details = {"action": argparse.BooleanOptionalAction if spec.default else "store_true"}
        elif spec.choices:
            details = {"type": str.lower, "choices": spec.choices}
        else:
            kind = type(spec.default)
            metavar = _NUMBER_METAVARS.get(kind) or _TEXT_METAVARS.get(name, "TEXT")
            details = {"type": _parser(checked, name), "metavar": metavar}
        flag = "--" + name.replace("_", "-")
        section = moved.get(name) or moved.get(spec.group, spec.group)
        sections.add(flag, section=section, default=argparse.SUPPRESS, help=_help(spec), **details)


def given(arguments: argparse.Namespace, checked: type[Checked]) -> dict[str, Any]:
    """The settings that were given as flags."""
    return {name: getattr(arguments, name) for name in checked.specs() if name in arguments}


def _parser(checked: type[Checked], name: str) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            value = type(checked.specs()[name].default)(text)
        except ValueError:
            value = text  # the setting then says what it wants
        try:
            return getattr(checked.from_dict({name: value}), name)
        except HexTerrainError as error:
            raise argparse.ArgumentTypeError(str(error).removeprefix(f"{name} ")) from None

    return parse


def _help(spec: Spec) -> str:
    shown = "on" if spec.default is True else spec.default
    default = f" [{shown}]" if shown else ""
    return (spec.description + default).replace("%", "%%")
