"""Flags made from the specs of settings, so that nothing is declared twice."""

import argparse
from collections.abc import Callable, Iterable
from typing import Any

from ..model.errors import HexTerrainError
from ..model.fields import Checked, Spec

_METAVARS = {int: "N", float: "X", str: "TEXT"}


def add_flags(
    parser: argparse.ArgumentParser,
    checked: type[Checked],
    title: str,
    names: Iterable[str] | None = None,
) -> None:
    """A flag for each setting. One that is not given is absent from the parsed arguments."""
    group = parser.add_argument_group(title)
    for name in checked.specs() if names is None else names:
        spec = checked.specs()[name]
        details: dict[str, Any]
        if isinstance(spec.default, bool):
            details = {"action": argparse.BooleanOptionalAction if spec.default else "store_true"}
        elif spec.choices:
            details = {"type": str.lower, "choices": spec.choices}
        else:
            details = {"type": _parser(checked, name), "metavar": _METAVARS[type(spec.default)]}
        flag = "--" + name.replace("_", "-")
        group.add_argument(flag, default=argparse.SUPPRESS, help=_help(spec), **details)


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
    default = f" [{spec.default}]" if spec.default else ""
    return (spec.description + default).replace("%", "%%")
