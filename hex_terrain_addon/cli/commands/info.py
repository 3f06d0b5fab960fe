"""``hex-terrain info``"""

import json
from argparse import Namespace
from typing import Any

import numpy as np

from ...model.hexmap import HexMap
from ..command import Command, Result
from ..help_sections import HelpSections
from ..map_files import add_input, input_needs_blender, load_input


def _add_arguments(sections: HelpSections) -> None:
    add_input(sections)
    sections.add("--json", action="store_true", help="Print one JSON object")


def _deliver(hex_map: HexMap, arguments: Namespace) -> Result:
    facts = _facts(hex_map)
    if arguments.json:
        return Result(json.dumps(facts, indent=2))
    if hex_map.is_endless:
        facts |= dict.fromkeys(("cells", "width", "height"), "endless")
    facts["endless"] = facts["endless"] or False
    return Result("\n".join(f"{name + ':':13}{_in_words(fact)}" for name, fact in facts.items()))


def _facts(hex_map: HexMap) -> dict[str, Any]:
    """Of an endless map, the counts are those of the cells that were edited."""
    recipe = hex_map.endless
    edited = hex_map.edited_cells() if recipe else hex_map.cells()
    cells = edited[hex_map.contains(edited)] if recipe else edited
    values = hex_map.read(cells, hex_map.layers)
    offsets = hex_map.layout.to_offset(cells)
    width, height = (np.ptp(offsets, axis=0) + 1).tolist() if len(cells) else (0, 0)
    elevation = values["elevation"]
    terrain_counts = np.bincount(values.pop("terrain"), minlength=hex_map.palette.next_id)
    facts: dict[str, Any] = {
        "cells": len(cells),
        "orientation": hex_map.settings.orientation,
        "width": width,
        "height": height,
        "cell_size": hex_map.settings.cell_size,
        "elevation": [int(elevation.min()), int(elevation.max())] if len(cells) else None,
        "terrains": {terrain.name: int(terrain_counts[terrain.id]) for terrain in hex_map.palette},
        "layers": {
            name: int(np.count_nonzero(column != hex_map.layers[name].blank))
            for name, column in values.items()
        },
        "entities": len(hex_map.entities),
        "wraps": bool(hex_map.settings.wrap_columns),
        "endless": None,
    }
    if recipe:
        facts |= dict.fromkeys(("cells", "width", "height"))
        facts["endless"] = {
            "generator": recipe.generator,
            "seed": recipe.seed,
            "edited_cells": len(edited),
            "stored_pages": len(hex_map.pages),
        }
    return facts


def _in_words(fact: Any) -> str:
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    if isinstance(fact, dict):
        return ", ".join(f"{name} {count}" for name, count in fact.items() if count) or "none"
    if isinstance(fact, list):
        return " to ".join(map(str, fact))
    return "none" if fact is None else str(fact)


COMMAND = Command(
    summary="Say what a map holds",
    usage="IN",
    examples=("world.json --json",),
    add_arguments=_add_arguments,
    get_map=load_input,
    deliver=_deliver,
    prepare=input_needs_blender,
)
