"""Which operators the walk takes, and the arguments of those that the model cannot predict."""

from pathlib import Path
from random import Random

from hex_terrain_addon.editing.brush.modes import MODES
from hex_terrain_addon.editing.tracing import PATH_MODES
from hex_terrain_addon.export.presets import PRESETS
from hex_terrain_addon.model.styles import STYLES

# The walk has steps of its own for these, which know what to expect.
PREDICTED = {
    *("brush", "recover_map", "purge_map", "reload_master", "import_map", "export_map"),
    *("rebuild", "freeze", "export_scene", "merge_master"),
}
_POINTER = "needs a pointer, so tests/window drives it"
_VIEW = "changes only the view or the tool"
EXCUSED = {
    **dict.fromkeys(("brush_drag", "brush_radius", "brush_sample", "entity_drag"), _POINTER),
    **dict.fromkeys(("path_click", "pin_click", "region_drag", "tag_click"), _POINTER),
    **dict.fromkeys(("clear_path", "paint_layer", "show_colors", "show_shading"), _VIEW),
    **dict.fromkeys(("turn_stamp", "use_tool", "use_mode", "frame_map"), _VIEW),
    "install_runtime": "copies files, and reads no map",
    "save_style": "writes to the user's presets; open_look is given the file that it would write",
}
ADD_A_MAP = {"new_map", "generate"}
LEAVE_THE_MAP_ALONE = {"check_map", "select_cells", "copy_cells", "export_catalog"}


def operators():
    return list(_arguments(Random(0), Path()))


def arguments(name, random, folder):
    return _arguments(random, folder)[name]


def any_cell(random):
    """Near the origin, where four pages meet, and now and then on a page of its own."""
    far = 70 * (random.random() < 0.05)
    return random.randint(-2, 2) + far, random.randint(-2, 2)


def any_value(spec, random):
    """One that a setting allows, within the range of its slider."""
    if spec.subtype == "color":
        return f"#{random.randrange(1 << 24):06x}"
    if spec.choices or isinstance(spec.default, bool):
        return random.choice(spec.choices or [False, True])
    low, high = spec.soft_limits or spec.limits
    if isinstance(spec.default, int):
        return random.randint(low, min(high, low + 12))
    return random.choice([low, high, random.uniform(low, high)])


def build_options(random):
    """A suffix, and options that suit it."""
    suffix = random.choice([".glb", ".glb", ".glb", ".fbx", ".blend", ".svg", ".pdf"])
    if suffix in (".svg", ".pdf"):
        return suffix, {}
    presets = ["none", *(name for name, preset in PRESETS.items() if preset.suffix == suffix)]
    switches = {name: random.random() < 0.3 for name in ("lean", "data", "collider", "navmesh")}
    return suffix, switches | {"preset": random.choice(presets).upper(), "colors": "VERTEX"}


def _arguments(random, folder):
    """In an order in which each finds what it needs."""
    choose, cell = random.choice, any_cell(random)

    def now_and_then(share=0.3):
        return random.random() < share

    named, style = {"name": choose(["owner", "gold", "岸"])}, choose(list(STYLES))
    kinds = {"kind": choose(["CHOICE", "CHOICE", "INTEGER"]), "on": choose(["CELLS", "EDGES"])}
    modes = [*(mode for mode in MODES if mode != "add"), *["edge_river"] * 3]
    mode = {"mode": choose(modes).upper(), "mirror_x": now_and_then(0.2)}
    # In the place of a mode that follows no path comes an object that is none, to be refused.
    curve = mode | {"object": "Curve"} if mode["mode"].lower() in PATH_MODES else {"object": "Mesh"}
    leave, door = {"leave": choose(["GROUND", "HOLE"])}, {"type": "door", "component": "door"}
    world = {"seed": random.randrange(9), "river_kind": choose(["CELLS", "EDGES"])}
    world |= {"players": choose([0, 2]), "realms": choose([0, 2])}
    shape = choose([{"shape": "HEXAGON", "radius": 2}, {"width": 4, "height": 2}])
    shape |= {"style": style.upper(), "wrap": "width" in shape and now_and_then(0.5)}
    stages = choose([{"LANDFORMS", "RIVERS"}, {"LANDMARKS", "REALMS", "STARTS"}, None])
    return {
        "new_map": shape,
        "generate": shape | world,
        "regenerate": world | ({"stages": stages} if stages else {}),
        "resize_map": {choose(["left", "top", "around"]): choose([-1, -1, 1])},
        "sea_level": {"level": random.randint(-1, 3), "drain": now_and_then()},
        "set_chunk_size": {"chunk_size": choose([3, 5, 12])},
        "set_orientation": {"orientation": choose(["POINTY", "FLAT"])},
        "toggle_wrap": {},
        # Cells
        "select_cells": {"path": str([cell]), "radius": 1},
        "stroke": mode | {"path": str([cell, any_cell(random)]), "only_selected": now_and_then()},
        "copy_cells": {},
        "stamp": {"cell": cell, "turns": random.randrange(6), "extend": now_and_then()},
        "move_cells": leave | {"by": cell, "turns": random.randrange(-1, 2)},
        "cut_cells": leave,
        "delete_cells": leave,
        "from_curve": curve | {"radius": 0},
        "from_mesh": {"object": "Mesh", "colors": now_and_then()},
        "add_reference": {"filepath": str(folder / "image.png")},
        # Layers
        "add_layer": named | kinds,
        "add_choice": {},
        "remove_choice": {},
        "remove_layer": {},
        "add_prop_layer": named,
        "rename_prop_layer": named,
        "reset_terrain_props": {"layer": "plants"},
        "remove_prop_layer": {},
        # Looks
        "add_terrain": {},
        "move_terrain": {"direction": choose(["UP", "DOWN"])},
        "open_texture": {"filepath": str(folder / "image.png")},
        "remove_terrain": {},
        "set_style": {"style": style},
        "edit_modifiers": {},
        "update_look": {},
        "color_models": {},
        "open_look": {"filepath": str(folder / "look.blend")},
        "set_up_shot": {"view": choose(["HERO", "CLOSE_UP", "DIORAMA"])},
        "make_editable": {},
        "edit_by_hand": {},
        # Games
        "add_entity": {"type": choose(["spawn", "door", "obstacle"]), "cell": cell},
        "add_label": {"text": "Ущелье", "kind": choose(["PLACE", "REGION", "RIVER"]), "cell": cell},
        "drop_entities": {},
        "flag_obstacle": {"clear": now_and_then()},
        "edit_component": named,
        "edit_entity_type": named,
        "edit_field": named | {"component": "door"},
        "edit_table_row": named | {"type": "door", "table_id": random.randrange(3)},
        "edit_type_component": door | {"type": "spawn", "remove": now_and_then()},
        "edit_type_default": door | {"old": "locked", "boolean": now_and_then(0.5)},
        "export_catalog": {"filepath": str(folder / "catalog.json")},
        "import_catalog": {"filepath": str(folder / "catalog.json")},
        "add_navmesh": {},
        "check_map": {"balance": now_and_then()},
        # Kits
        "use_kit": {"collection": choose(["Tiles", "Tiles", ""])},
        "tag_tile": {"tile": "sand", "road": choose(["0 3", ""])},
        "pin_tile": {"cell": cell, "tile": choose(["sand", ""])},
        "import_kit": {"directory": str(folder / "kit")},
        "use_generated": {},
        # Files
        "export_again": {},
        "link_master": {"filepath": str(folder / "master.json")},
        "write_master": {"overwrite": now_and_then(0.5)},
        "unlink_master": {},
    }
