"""Settings are frozen dataclasses whose fields carry their own limits and descriptions.

Files, Blender properties and command-line flags are all made from these declarations.
"""

import dataclasses
from collections.abc import Mapping
from functools import cache
from numbers import Integral, Real
from typing import Any, Literal, Self

from .colors import format_color, parse_color
from .errors import HexTerrainError


@dataclasses.dataclass(frozen=True)
class Spec:
    """What one setting allows. Its type is that of its default."""

    default: Any
    description: str
    limits: tuple[float, float] | None = None
    soft_limits: tuple[float, float] | None = None
    choices: tuple[str, ...] = ()
    subtype: Literal["", "color", "distance", "factor", "percentage"] = ""
    label: str = ""  # empty: the field's name, in title case
    group: str = ""  # the panel that shows it
    since: int = 1  # the first format version that has it

    def clean(self, name: str, value: Any) -> Any:
        """``value`` in its canonical form, or an error that says what is allowed."""
        if self.subtype == "color":
            try:
                return format_color(parse_color(value))
            except HexTerrainError as error:
                raise HexTerrainError(f"{name}: {error}") from None
        kind = type(self.default)
        accepted, wanted = _TYPES[kind]
        if not isinstance(value, accepted) or isinstance(value, bool) != (kind is bool):
            raise HexTerrainError(f"{name} must be {wanted}, not {value!r}")
        if self.choices and value.lower() in self.choices:  # operators have them in upper case
            value = value.lower()
        if self.choices and value not in self.choices:
            raise HexTerrainError(f"{name} must be one of {', '.join(self.choices)}, not {value!r}")
        if kind is float and abs(value) < 1e30:
            value = float(f"{float(value):.6g}") + 0.0  # survives Blender's float32 properties
        if self.limits and not self.limits[0] <= value <= self.limits[1]:
            low, high = self.limits
            raise HexTerrainError(f"{name} must be from {low:,} to {high:,}, not {value}")
        return kind(value)


_TYPES: dict[type, tuple[Any, str]] = {
    bool: (bool, "true or false"),
    int: (Integral, "a whole number"),
    float: (Real, "a number"),
    str: (str, "text"),
}


def setting(default: Any, description: str, *limits: Any, **details: Any) -> Any:
    """Declare a field of a ``Checked`` dataclass. The arguments are those of ``Spec``."""
    spec = Spec(default, description, *limits, **details)
    return dataclasses.field(default=default, metadata={"spec": spec})


@dataclasses.dataclass(frozen=True)
class Checked:
    """Base of settings dataclasses: an instance always holds allowed values."""

    def __post_init__(self) -> None:
        for name, spec in self.specs().items():
            if (value := getattr(self, name)) is not spec.default:
                object.__setattr__(self, name, spec.clean(name, value))

    @classmethod
    @cache
    def specs(cls) -> Mapping[str, Spec]:
        return {f.name: f.metadata["spec"] for f in dataclasses.fields(cls) if "spec" in f.metadata}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """Missing names take their defaults; an unknown one is refused, as a likely typo."""
        return cls().replace(**values)

    def unused_additions(self) -> set[str]:
        """The settings that came after format version 1, and are at their defaults."""
        added = ((name, spec) for name, spec in self.specs().items() if spec.since > 1)
        return {name for name, spec in added if getattr(self, name) == spec.default}

    def replace(self, /, **changes: Any) -> Self:
        """A copy with some settings changed."""
        unknown = changes.keys() - self.__dataclass_fields__.keys()
        if unknown:
            raise HexTerrainError(f"there is no setting named {min(unknown)!r}")
        return dataclasses.replace(self, **changes)
