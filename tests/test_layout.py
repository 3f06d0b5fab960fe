import ast
from collections import Counter
from pathlib import Path

from hex_terrain_addon.package import FOLDER

SOURCES = sorted(FOLDER.rglob("*.py"))


def takes_part_in_registration(source):
    body = ast.parse(source.read_text(encoding="utf-8")).body
    names = {node.name for node in body if isinstance(node, ast.FunctionDef)}
    for node in body:
        targets = getattr(node, "targets", [getattr(node, "target", None)])
        names |= {target.id for target in targets if isinstance(target, ast.Name)}
    return bool(names & {"classes", "handlers", "drawers", "register"})


def test_every_module_with_something_to_register_is_registered(bpy):
    from hex_terrain_addon.registration import MODULES

    found = [
        ".".join(source.relative_to(FOLDER).with_suffix("").parts)
        for source in SOURCES
        if source.parent != FOLDER and takes_part_in_registration(source)
    ]
    assert sorted(MODULES) == sorted(found)


def test_no_folder_holds_more_than_eighteen_modules():
    modules = [*SOURCES, *Path(__file__).parent.rglob("*.py")]
    sizes = Counter(module.parent for module in modules)
    assert {folder: size for folder, size in sizes.items() if size > 18} == {}
