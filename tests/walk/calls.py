"""Arguments for the operators whose result is too intricate for the model to predict."""

import bpy

from hex_terrain_addon.editing.brush.modes import MODES

# The walk has steps of its own for these, which know what to expect.
PREDICTED = {
    "brush",
    "recover_map",
    "purge_map",
    "reload_master",
    "import_map",
    "rebuild",
    "freeze",
}
ADD_A_MAP = {"new_map", "generate"}


def operators():
    """Every operator that can edit the file from a script. A new one joins with its defaults."""
    found = []
    for name in dir(bpy.ops.hex_terrain):
        rna = getattr(bpy.ops.hex_terrain, name).get_rna_type()
        operator = bpy.types.Operator.bl_rna_get_subclass_py(rna.identifier)
        if hasattr(operator, "execute") and "UNDO" in getattr(operator, "bl_options", ()):
            found.append(name)
    return [name for name in found if name not in PREDICTED]


def any_cell(random):
    """Near the origin, where four pages meet, and now and then on a page of its own."""
    far = 70 * (random.random() < 0.05)
    return random.randint(-2, 2) + far, random.randint(-2, 2)


def arguments(name, random, folder):
    choose, cell = random.choice, any_cell(random)
    layer = {"name": choose(["owner", "gold", "岸"])}
    return {
        "add_entity": {"type": choose(["spawn", "door", "obstacle"]), "cell": cell},
        "add_layer": layer
        | {"kind": choose(["CHOICE", "INTEGER"]), "on": choose(["CELLS", "EDGES"])},
        "add_prop_layer": layer,
        "edit_component": layer,
        "edit_entity_type": layer,
        "generate": {"radius": 2, "seed": random.randrange(9)},
        "import_catalog": {"filepath": str(folder / "catalog.json")},
        "link_master": {"filepath": str(folder / "master.json")},
        "move_cells": {"by": cell, "turns": random.randrange(-1, 2)},
        "move_terrain": {"direction": choose(["UP", "DOWN"])},
        "new_map": choose([{"radius": 1}, {"width": 4, "height": 2}]),
        "pin_tile": {"cell": cell},
        "regenerate": {"seed": random.randrange(9)}
        | choose([{}, {"stages": {"LANDFORMS", "RIVERS"}, "river_kind": "EDGES"}]),
        "rename_prop_layer": layer,
        "resize_map": {choose(["left", "top", "around"]): choose([-1, -1, 1])},
        "sea_level": {"level": random.randint(-1, 3), "drain": random.random() < 0.3},
        "set_chunk_size": {"chunk_size": choose([3, 5, 12])},
        "set_orientation": {"orientation": choose(["POINTY", "FLAT"])},
        "stamp": {"cell": cell, "turns": random.randrange(6), "extend": random.random() < 0.3},
        "stroke": {
            "path": str([cell, any_cell(random)]),
            "mode": choose(
                [*(mode for mode in MODES if mode != "add"), *["edge_river"] * 3]
            ).upper(),
            "mirror_x": random.random() < 0.2,
        },
        "write_master": {"overwrite": random.random() < 0.5},
    }.get(name, {})
