"""A .blend that holds the editable map, lit, framed and ready to open.

Blender saves viewports only with a whole session. So a second Blender makes the file, and
nothing of the artist's own gets into it but the map's props.
"""

import dataclasses
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import bpy

from .. import files, register
from ..model.hexmap import HexMap
from ..scene.live import check_live_cells, create_map
from ..scene.navmesh_object import show_navmesh, whole_navmesh
from ..scene.prop_sources import PropSources
from . import studio
from .options import BuildOptions
from .second_blender import command_for, environment_for
from .stage import build_failure

_PROPS_FILE = "props.blend"


def write(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    check_live_cells(len(hex_map))
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "map.json")
        files.save(hex_map, source)
        _pack_props(hex_map, source.with_name(_PROPS_FILE))
        chosen = json.dumps(dataclasses.asdict(options))
        command = command_for(source.parent, replace_session, str(source), str(path), chosen)
        environment = environment_for(source.parent)
        result = subprocess.run(command, env=environment, capture_output=True, errors="replace")
    if result.returncode or not path.exists():
        raise build_failure(result.stderr.strip() or f"it ended with status {result.returncode}")


def _pack_props(hex_map: HexMap, path: Path) -> None:
    """Put the artist's collections of props where the second Blender will find them."""
    sources = PropSources(hex_map)
    sources.warn_of_problems()
    if sources.collections:
        bpy.data.libraries.write(
            str(path), set(sources.collections.values()), path_remap="ABSOLUTE"
        )


def _unpack_props(path: Path) -> None:
    if path.exists():
        libraries: Any = bpy.data.libraries
        with libraries.load(str(path)) as (found, wanted):
            wanted.collections = found.collections


def replace_session(source: str, path: str, options: str) -> None:
    """The second Blender's work: make its session hold only this map, and save it."""
    register()
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    assert scene is not None
    _unpack_props(Path(source).with_name(_PROPS_FILE))
    hex_map = files.load(source)
    root = create_map(bpy.context, hex_map).root
    points = studio.points_of(child for child in root.children if child.type == "MESH")
    chosen = BuildOptions.from_dict(json.loads(options))
    studio.aim_viewports(studio.set_up(scene, points, points[:, 2].min(), chosen))
    if chosen.navmesh and (navmesh := whole_navmesh(hex_map)).parts:
        show_navmesh(root, navmesh)
    bpy.ops.wm.save_as_mainfile(filepath=path, compress=True)
