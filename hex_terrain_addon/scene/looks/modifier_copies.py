"""Copies of one object's modifiers on another.

Blender's operator for this updates the whole scene at each call, which a stroke cannot wait for.
"""

from collections.abc import Iterator
from functools import reduce
from hashlib import blake2b
from typing import Any

import bpy

_PREFIX = "Map: "  # tells a copy from a modifier that was added by hand
_NOT_SETTINGS = {"rna_type", "name", "is_active", "show_expanded", "use_pin_to_last"}
_DEEPEST = 4


def copy_modifiers(source: Any, target: Any) -> None:
    """Put copies at the top of ``target``'s stack, in place of earlier ones. None removes them."""
    for earlier in [m for m in target.modifiers if m.name.startswith(_PREFIX)]:
        target.modifiers.remove(earlier)
    place = 0
    for original in source.modifiers if source else ():
        copy = target.modifiers.new(_PREFIX + original.name, original.type)
        if copy is None:  # of a kind that a mesh cannot have, or has already
            continue
        for path, value in _settings(original):
            try:
                setattr(reduce(getattr, path[:-1], copy), path[-1], value)
            except (AttributeError, TypeError, ValueError):
                continue  # a choice that only the source offers, such as one of its UV maps
        for key, value in _inputs(original):
            copy[key] = value
        target.modifiers.move(target.modifiers.find(copy.name), place)
        place += 1


def modifiers_stamp(source: Any) -> str:
    """Equal stamps mean equal copies. It is empty if there is nothing to copy."""
    if not source or not source.modifiers:
        return ""
    found = [
        (m.name, m.type, [(key, _plain(value)) for key, value in (*_settings(m), *_inputs(m))])
        for m in source.modifiers
    ]
    return blake2b(repr(found).encode(), digest_size=12).hexdigest()


def has_animated_modifiers(source: Any) -> bool:
    """Copies get the present values, but no keyframes or drivers."""
    animation = source.animation_data
    if animation is None:
        return False
    actions = [
        animation.action,
        *(s.action for track in animation.nla_tracks for s in track.strips),
    ]
    curves = [*animation.drivers, *(c for action in actions if action for c in _curves(action))]
    return any(curve.data_path.startswith("modifiers[") for curve in curves)


def _curves(action: Any) -> list[Any]:
    if bpy.app.version < (4, 4):
        return list(action.fcurves)
    strips = (strip for layer in action.layers for strip in layer.strips)
    return [curve for strip in strips for bag in strip.channelbags for curve in bag.fcurves]


def _settings(owner: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Those of nested structures come last, as a node group decides what they are."""
    own = [p for p in owner.bl_rna.properties if p.identifier not in _NOT_SETTINGS]
    for each in sorted(own, key=lambda p: p.is_readonly):
        if each.type == "COLLECTION" or (each.is_readonly and each.type != "POINTER"):
            continue
        here, value = (*path, each.identifier), getattr(owner, each.identifier)
        if not each.is_readonly:
            yield here, value
        elif value and not isinstance(value, bpy.types.ID) and len(here) < _DEEPEST:
            yield from _settings(value, here)


def _inputs(modifier: Any) -> list[tuple[str, Any]]:
    """The inputs of a node group, where Blender keeps them as custom properties."""
    try:
        return list(modifier.items())
    except TypeError:
        return []


def _plain(value: Any) -> Any:
    if isinstance(value, bpy.types.ID):
        return value.name_full
    if isinstance(value, set):
        return sorted(value)
    if hasattr(value, "__len__") and not isinstance(value, str):
        return [_plain(item) for item in value]
    return value
