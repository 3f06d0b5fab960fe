"""A .blend that holds the editable map, lit, framed and ready to open.

Blender saves viewports only with a whole session. So a second Blender makes the file, and
nothing of the artist's own gets into it but the map's assets.
"""

import dataclasses
import json
import subprocess
import tempfile
from pathlib import Path

import bpy

from ... import files
from ...model.hexmap import HexMap
from ...model.notices import inform
from ...properties import maps as map_properties
from ...properties import streaming as streaming_properties
from ...scene.chunks.navmesh_object import check_navmesh_size, show_navmesh, whole_navmesh
from ...scene.files.assets import assets_of, pack_assets, unpack_assets
from ...scene.handlers import maps as map_handlers
from ...scene.live import create_map
from ...scene.looks.resolving import LookSources
from ...scene.props.sources import PropSources
from ...scene.registering import register_modules
from ...scene.streaming.view import View
from ..options import BuildOptions
from ..pictures import shots, studio
from ..pictures.views import VIEWS, focus_of
from ..second_blender import command_for, environment_for
from ..temporary_scene import build_failure

_ASSETS_FILE = "assets.blend"


def write(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    if options.focus:
        focus_of(hex_map, options.focus)  # a bad one is refused before Blender starts
    if options.navmesh:
        check_navmesh_size(hex_map)
    if View().streams(hex_map):
        inform("so big a map streams: it has chunks near the viewer, and an overview beyond")
    PropSources(hex_map).warn_of_problems()
    LookSources(hex_map).warn_of_problems()
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "map.json")
        files.save(hex_map, source)
        pack_assets(source.with_name(_ASSETS_FILE), assets_of(hex_map))
        chosen = json.dumps(dataclasses.asdict(options))
        command = command_for(source.parent, replace_session, str(source), str(path), chosen)
        environment = environment_for(source.parent)
        result = subprocess.run(command, env=environment, capture_output=True, errors="replace")
    if result.returncode or not path.exists():
        raise build_failure(result.stderr.strip() or f"it ended with status {result.returncode}")


def replace_session(source: str, path: str, options: str) -> None:
    """The second Blender's work: make its session hold only this map, and save it."""
    register_modules([map_handlers, map_properties, streaming_properties])
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    assert scene is not None
    unpack_assets(Path(source).with_name(_ASSETS_FILE))
    hex_map = files.load(source)
    live = create_map(bpy.context, hex_map)
    root = live.root
    chosen = BuildOptions.from_dict(json.loads(options))
    if chosen.view in VIEWS:
        studio.aim_viewports(shots.set_up_around(scene, live, chosen))
        studio.use_cycles(scene, chosen.samples)
    else:
        points = studio.points_of([c for c in root.children if c.type == "MESH"], hex_map)
        studio.aim_viewports(studio.set_up(scene, points, points[:, 2].min(), chosen))
    if live.stream:  # so that it opens with the chunks that are looked at
        live.stream.follow(root, scene)
        live.stream.load_all(root)
    if chosen.navmesh and (navmesh := whole_navmesh(hex_map)).parts:
        show_navmesh(root, navmesh)
    bpy.ops.wm.save_as_mainfile(filepath=path, compress=True)
