"""A rendered picture of a map."""

from pathlib import Path

import bpy
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import inform, long_step
from ...scene.looks.resolving import LookSources
from ..options import BuildOptions
from ..temporary_scene import Stage, require_addon, run_operator
from . import shots, studio, top_view
from .captions import write_labels
from .chunk_objects import add_nodes, add_overview
from .pixel_grid import PixelGrid
from .views import VIEWS, focus_of

MAX_DETAILED_CELLS = 100_000  # Cycles holds every triangle, and a cell is down to a few pixels


def write(
    hex_map: HexMap, path: Path, options: BuildOptions, close_up: ArrayLike | None = None
) -> None:
    """Render the whole map, or frame only the cells ``close_up`` with the rest around them."""
    require_addon("cycles", "Cycles")
    if options.focus:
        focus_of(hex_map, options.focus)  # a bad one is refused before the meshing
    grid = PixelGrid.of(hex_map, options.width) if options.view == "top" else None
    with Stage() as stage:
        if len(hex_map) > MAX_DETAILED_CELLS:
            inform(
                f"a picture of more than {MAX_DETAILED_CELLS:,} cells shows only ground, woods "
                "and water; name a region to see the rest"
            )
            nodes = add_overview(stage, hex_map)
        else:
            nodes = add_nodes(stage, hex_map)
        if grid:
            points = studio.points_of(nodes, hex_map)
            origin = _centre(nodes, points)
            top_view.set_up(stage.scene, grid, points, origin, options)
            grid.describe(hex_map, path)
        elif options.view in VIEWS:
            origin = _centre(nodes, hex_map.layout.to_world(hex_map.cells()))
            water = LookSources(hex_map).materials()["water"]
            shots.set_up(stage.scene, hex_map, options, water, origin)
            studio.use_cycles(stage.scene, options.samples)
        else:
            points = subject = studio.points_of(nodes, hex_map)
            if close_up is not None:
                subject = points[HexMap(close_up).contains(hex_map.layout.to_cell(points[:, :2]))]
                if not len(subject):
                    raise HexTerrainError("none of the cells of the close-up is on the map")
            origin = _centre(nodes, subject)
            studio.set_up(stage.scene, subject - origin, points[:, 2].min(), options)
        _render(stage.scene, path)
        if options.labels:
            write_labels(stage.scene, hex_map, origin, path)


def _centre(nodes: list[bpy.types.Object], subject: NDArray) -> NDArray[np.float64]:
    """Move the middle of ``subject`` to the origin, and return where it was.

    Cycles works in float32, which is too coarse for a map that lies far from the origin.
    """
    middle = np.array([*subject[:, :2].mean(axis=0).round(), 0])
    for node in nodes:
        node.location = np.array(node.location) - middle
    return middle


@long_step("Rendering")
def _render(scene: bpy.types.Scene, path: Path) -> None:
    render = scene.render
    draft = path.absolute().with_name("render.png")  # Blender would expand # and {} in a name
    render.filepath = str(draft)
    render.image_settings.color_mode = "RGBA" if render.film_transparent else "RGB"
    render.image_settings.compression = 60
    render.dither_intensity = 0
    for name in dir(render):
        if name.startswith("use_stamp"):  # the date and the artist's paths stay out of the file
            setattr(render, name, False)
    run_operator(bpy.ops.render.render, scene=scene.name, write_still=True)
    draft.replace(path)
