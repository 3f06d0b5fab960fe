"""Finds the add-on's English texts: in what it registers with Blender, and in its source."""

import ast
import re
from collections.abc import Iterator
from itertools import count, product
from pathlib import Path
from typing import Any

from hex_terrain_addon.package import FOLDER

_INTERFACE = ("panels", "operators", "viewport", "properties")
# The command line and what goes into files stay in English.
_LEFT_OUT = (
    *("cli", "translation", "__main__.py", "scripting.py", "operators/command.py"),
    "generate/strategy/names.py",
)
_NOT_FOR_USERS = {"TypeError", "ValueError", "AttributeError", "KeyError", "RuntimeError"}
_NOT_FOR_USERS |= {"compile", "match", "fullmatch", "search", "sub", "findall", "progress"}
_VALUE = "\0"
_CODE = re.compile(r"[<>=]\"|\n|</|^[\w\0-]*[_./][\w\0./-]*[\w\0/]$|^#")
_LABEL = re.compile(r"[A-Z][a-z]|\0.*\b[a-z]{2}")
_PROSE = re.compile(r"(?:^|[ (])[A-Za-z][a-z]+[,:;]? (?:[a-z]+\b|\0|\d)|\0[,:;]? [a-z]{2}")


def english_texts() -> list[str]:
    """Each once. The values of a formatted text are {0}, {1} and so on."""
    sources = (text for path in sorted(FOLDER.rglob("*.py")) for text in _in_source(path))
    found = dict.fromkeys([*_registered(), *_derived(), *sources])
    return [text for text in found if re.search("[A-Za-z]{2}", text)]


def registered_classes() -> list[Any]:
    import importlib

    from hex_terrain_addon import registration

    registration.register()
    modules = [importlib.import_module(f"hex_terrain_addon.{m}") for m in registration.MODULES]
    return [cls for module in modules for cls in getattr(module, "classes", ())]


def own_properties(cls: Any) -> list[Any]:
    import bpy

    rna = cls.bl_rna
    if issubclass(cls, bpy.types.Operator):
        operators: Any = bpy.ops
        rna = getattr(operators.hex_terrain, cls.bl_idname.partition(".")[2]).get_rna_type()
    return [each for each in rna.properties if each.is_runtime]


def _registered() -> Iterator[str]:
    for cls in registered_classes():
        if hasattr(cls, "bl_label"):
            yield cls.bl_label
            if "_PT_" not in cls.__name__:
                yield getattr(cls, "bl_description", None) or cls.__doc__ or ""
        for each in own_properties(cls):
            if not each.is_hidden and each.type not in ("POINTER", "COLLECTION"):
                yield from (each.name, each.description)
                for item in getattr(each, "enum_items", ()):
                    yield from (item.name, item.description)


def _derived() -> Iterator[str]:
    """Texts that the interface makes from names as it draws."""
    from hex_terrain_addon.generate.biomes import WORLD_PALETTE
    from hex_terrain_addon.model.cells import landforms, landmarks, layers
    from hex_terrain_addon.model.kits.features import FEATURE_LAYERS
    from hex_terrain_addon.model.settings import Settings
    from hex_terrain_addon.operators.entities import catalog
    from hex_terrain_addon.panels.tools.toolbar import TOOLS

    yield from (terrain.name for terrain in WORLD_PALETTE)
    yield from (tool.bl_label for tool in TOOLS)
    yield from (name.capitalize() for name in FEATURE_LAYERS)
    yield from (spec.group.title() for spec in Settings.specs().values())
    yield from (*landforms.LANDFORM_NAMES, *landmarks.LANDMARK_NAMES)
    for layer in layers.BUILT_IN_LAYERS:
        yield layer.name.replace("_", " ").capitalize() + " {0}"  # in the values under the pointer
    for cls, verb in product(catalog.classes, ("Add", "Edit", "Remove")):
        yield f"{verb} {(cls.__doc__ or '').lower()}"
    checks = (FOLDER / "gameplay" / "checks.py").read_text(encoding="utf-8")
    for code in re.findall(r'"([a-z]+(?:-[a-z]+)+)"', checks):
        yield code.replace("-", " ").capitalize()
    yield from ("{0} triangles", "{0} draw calls", "{0} texture memory")  # a build's report


def _in_source(path: Path) -> Iterator[str]:
    name = path.relative_to(FOLDER).as_posix()
    if name.startswith(_LEFT_OUT):
        return
    for text in _strings(ast.parse(path.read_text(encoding="utf-8"))):
        is_label = name.startswith(_INTERFACE) and _LABEL.match(text)
        if (is_label or _PROSE.search(text)) and not _CODE.search(text):
            yield _numbered(text)


def _numbered(text: str) -> str:
    numbers = count()
    return re.sub(_VALUE, lambda _: f"{{{next(numbers)}}}", text)


def _strings(node: ast.AST) -> Iterator[str]:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or isinstance(node, ast.Assert):
        return
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Call):
        called = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        if called in _NOT_FOR_USERS:
            return
        if called == "counted" and isinstance(noun := node.args[1], ast.Constant):
            yield from (f"{_VALUE} {noun.value!s}", f"{_VALUE} {noun.value!s}s")
            return
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.JoinedStr):
        yield from _wordings(node)
        values = (part.value for part in node.values if isinstance(part, ast.FormattedValue))
        children = [value for value in values if _wordings(value) == [_VALUE]]
    for child in children:
        yield from _strings(child)


def _wordings(node: ast.AST) -> list[str]:
    """Each way in which an f-string, or a part of one, can turn out."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return [node.value]
    if isinstance(node, ast.JoinedStr):
        return ["".join(parts) for parts in product(*map(_wordings, node.values))]
    if isinstance(node, ast.FormattedValue):
        return _wordings(node.value)
    if isinstance(node, ast.IfExp):
        return list(dict.fromkeys(_wordings(node.body) + _wordings(node.orelse)))
    return [_VALUE]
