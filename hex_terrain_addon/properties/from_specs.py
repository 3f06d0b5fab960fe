"""Blender properties made from the specs of settings, so that nothing is declared twice."""

from functools import lru_cache
from typing import Any, TypeVar

import bpy

from ..model.colors import format_color, from_srgb, parse_color, to_srgb
from ..model.fields import Checked, Spec

Values = TypeVar("Values", bound=Checked)

# The options of a property that takes // paths. Blender 4.5 warns without them; 4.2 has none.
PATH_OPTIONS: Any = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()


def properties_of(checked: type[Checked]) -> dict[str, Any]:
    """A property for each setting, to put in a class's ``__annotations__``.

    As everywhere in Blender, choices are upper case and colours are three numbers.
    """
    return {name: property_of(name, spec) for name, spec in checked.specs().items()}


def read_properties(checked: type[Values], operator: Any) -> Values:
    """The settings that an operator holds in the properties that ``properties_of`` made."""
    held, specs = operator.properties, checked.specs().items()  # many times quicker to ask
    return checked(**{name: from_blender(spec, getattr(held, name)) for name, spec in specs})


def property_of(name: str, spec: Spec, **extra: Any) -> Any:
    """The property for one setting. ``extra`` goes to Blender's property function."""
    details: dict[str, Any] = {
        "name": spec.label or _title(name),
        "description": spec.description,
        "default": to_blender(spec, spec.default),
        "options": set(),  # not animatable
        **extra,
    }
    if spec.subtype == "color":
        return bpy.props.FloatVectorProperty(subtype="COLOR_GAMMA", min=0, max=1, **details)
    if spec.choices:
        items = [(choice.upper(), _title(choice), "") for choice in spec.choices]
        return bpy.props.EnumProperty(items=items, **details)
    if isinstance(spec.default, bool):
        return bpy.props.BoolProperty(**details)
    if isinstance(spec.default, str):
        return bpy.props.StringProperty(**details)
    if spec.limits:
        details["min"], details["max"] = spec.limits
    if soft_limits := spec.soft_limits or spec.limits:
        details["soft_min"], details["soft_max"] = soft_limits
    details["subtype"] = spec.subtype.upper() or "NONE"
    if isinstance(spec.default, int):
        return bpy.props.IntProperty(**details)
    return bpy.props.FloatProperty(precision=3, step=1, **details)


def to_blender(spec: Spec, value: Any) -> Any:
    """A setting's value as its property holds it."""
    if spec.subtype == "color":
        return tuple(to_srgb(parse_color(value)).tolist())
    return value.upper() if spec.choices else value


def from_blender(spec: Spec, value: Any) -> Any:
    """A property's value as its setting holds it."""
    if spec.subtype == "color":
        return _color_text(tuple(value))
    if spec.choices:
        return next(choice for choice in spec.choices if choice.upper() == value)
    return value


@lru_cache(maxsize=32)  # every dab reads the brush's colour
def _color_text(rgb: tuple[float, ...]) -> str:
    return format_color(int(from_srgb(rgb)))


def _title(name: str) -> str:
    return name.replace("_", " ").title()
