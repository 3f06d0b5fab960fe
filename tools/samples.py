"""Writes the sample files of the current format versions, which the tests then open for ever.

Run it once for each new version, just before that version is released, and with the oldest
Blender that is supported: only that one writes the .blend, so that all can open it.
"""

import os
from typing import Any

import hex_terrain_addon
from hex_terrain_addon.formats.document.versions import version_for
from hex_terrain_addon.formats.json import json_map
from hex_terrain_addon.formats.protobuf import protobuf_map
from hex_terrain_addon.model.cells.landforms import LANDFORM_NAMES
from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.entities.entity import Entity, numbered
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import styled

from .environment import ROOT

FOLDER = ROOT / "tests" / "formats"
OLDEST_BLENDER = (4, 2)


def sample_map() -> HexMap:
    """Three cells on two pages, with something in every layer and every section."""
    hex_map = HexMap(settings=Settings(orientation="flat", seed=3))
    hex_map.palette = hex_map.palette.added("Forêt", "#336633")
    hex_map.movement = hex_map.movement.with_cost(6, 2.5)
    hex_map.add_layer(Layer("owner", "choice", "Who holds it").with_choices("Red", "青"))
    hex_map.add_layer(Layer("gold", "integer"))
    hex_map.add_layer(Layer("yield", "float"))
    hex_map.add_layer(Layer("border", "boolean", on="edges"))
    hex_map.add((0, 0), gold=-70_000, **{"yield": 0.1})
    hex_map.add((1, 0), water=1, road=0b1001, plants=50, farms=10, buildings=100, walkable=True)
    hex_map.add(
        (-1, 2), elevation=-2, terrain=6, color="#102030", river=0b11, wall=True, owner="青"
    )
    hex_map.set_edges((0, 0), 0, border=True)
    door = Entity(
        type="door",
        name="Ворота",
        table_id=7,
        position=(0.25, -0.5, 0),
        rotation=(0, 0, 30),
        function_name="open_gate",
        components=(("door", (("key", "brass"), ("locked", True))),),
    )
    hex_map.entities = numbered([door])
    return hex_map


def landscape_sample() -> HexMap:
    """Every layer and some of the settings that version 2 added."""
    settings = styled(Settings(relief=1.5, snow_color="#eeeeff"), "landscape")
    hex_map = HexMap(hex_terrain_addon.shapes.rectangle(3, 2), settings)
    hex_map.movement = hex_map.movement.replace(river_cost=4)
    hex_map.set(hex_map.cells()[1:], landform=LANDFORM_NAMES[1:])
    hex_map.set((0, 0), fine_height=-0.3, edge_river=0b100001)
    return hex_map


def endless_sample() -> HexMap:
    world = hex_terrain_addon.WorldSettings(seed=5, river_kind="edges")
    hex_map = hex_terrain_addon.endless_world(world, styled(Settings(chunk_size=2), "landscape"))
    hex_map.set((0, 0), landform="volcano")
    return hex_map


def write_files(hex_map: HexMap, suffix: str) -> None:
    text = "".join(json_map.write_json(hex_map, release=not suffix))
    (FOLDER / f"version_{version_for(hex_map)}{suffix}.json").write_bytes(text.encode())
    data = protobuf_map.write_protobuf(hex_map)
    (FOLDER / f"version_{version_for(hex_map)}{suffix}.pb").write_bytes(data)


def write_blend(bpy: Any, maps: dict[str, HexMap]) -> None:
    from hex_terrain_addon.scene.streaming.view import PROPERTY

    hex_terrain_addon.register()
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    for name, hex_map in maps.items():
        streaming: Any = getattr(hex_terrain_addon.add_to_scene(hex_map, name), PROPERTY)
        streaming.rule, streaming.overview = "GRID_3", False
    bpy.context.scene.render.filepath = "//"
    bpy.context.preferences.filepaths.save_version = 0
    # A file browser, which some workspaces have, would remember a folder of this computer.
    bpy.data.batch_remove(set(bpy.data.workspaces) - {bpy.context.workspace})
    bpy.data.orphans_purge(do_recursive=True)
    path = FOLDER / f"version_{max(map(version_for, maps.values()))}.blend"
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=True, copy=True)


def main() -> None:
    import bpy

    maps = {"Plain": landscape_sample(), "Endless": endless_sample()}
    for name, hex_map in maps.items():
        write_files(hex_map, "" if name == "Plain" else f"_{name.lower()}")
    if bpy.app.version[:2] == OLDEST_BLENDER:
        write_blend(bpy, maps)
    else:
        print("The .blend is left as it is: write it with .venv-4.2's Python.", flush=True)


if __name__ == "__main__":
    main()
    os._exit(0)  # Blender 4.2 can crash as Python shuts down
