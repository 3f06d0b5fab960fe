"""Builds a map into a file. Importing this module does not load Blender."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..formats.writing.companions import replacing_together
from ..formats.writing.truncated_files import check_not_truncated
from ..model.cells.borders import border_layer
from ..model.errors import HexTerrainError
from ..model.hexmap import HexMap
from ..model.last_build import LastBuild
from ..model.notices import long_step, warn
from .contents.region import cropped, with_region_stored
from .options import VIEWS_FROM_ABOVE, BuildOptions
from .presets import PRESETS
from .report import BuildReport

Writer = Callable[[HexMap, Path, BuildOptions], BuildReport | None]


# Each writer is imported when it is first used, since it needs Blender.
def _write_geometry(hex_map: HexMap, path: Path, options: BuildOptions) -> BuildReport:
    from .writers.mesh_file import write

    return write(hex_map, path, options)


def _write_blend(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    from .writers.blend import write

    write(hex_map, path, options)


def _write_picture(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    from .pictures import terrain_maps

    if options.view == "height":
        terrain_maps.write_heights(hex_map, path, options)
    elif options.view == "weights":
        terrain_maps.write_weights(hex_map, path, options)
    else:
        from .pictures.picture import write

        write(hex_map, path, options)


def _write_svg(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    from .printing.svg import write

    write(hex_map, path, options)


def _write_pdf(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    from .printing.pdf import write

    write(hex_map, path, options)


@dataclass(frozen=True)
class Target:
    """A type of file that a map can be built into."""

    label: str
    description: str
    write: Writer
    option_groups: tuple[str, ...]

    @property
    def is_for_engines(self) -> bool:
        return "engine" in self.option_groups

    @property
    def needs_blender(self) -> bool:
        return "print" not in self.option_groups


_ENGINE = ("chunks", "navmesh", "engine", "per_chunk", "borders")
_PRINT = ("borders", "labels", "print")
TARGETS = {
    ".glb": Target(
        "glTF Binary", "One file, for Godot, the web and most engines", _write_geometry, _ENGINE
    ),
    ".gltf": Target(
        "glTF Separate", "Readable JSON, with a .bin beside it", _write_geometry, _ENGINE
    ),
    ".fbx": Target("FBX", "For Unity and Unreal", _write_geometry, _ENGINE),
    ".blend": Target(
        "Blender File",
        "The editable map, lit and framed",
        _write_blend,
        ("chunks", "navmesh", "camera", "borders"),
    ),
    ".png": Target(
        "Picture", "A lit and framed render", _write_picture, ("camera", "borders", "labels")
    ),
    ".svg": Target("Flat Map", "A drawn map, for the web or an editor", _write_svg, _PRINT),
    ".pdf": Target("Printed Map", "A drawn map, tiled over pages", _write_pdf, _PRINT),
}


def target_of(path: str | os.PathLike[str]) -> Target:
    """The type of file that the suffix of ``path`` asks for."""
    suffix = Path(path).suffix.lower()
    if suffix not in TARGETS:
        raise HexTerrainError(f"cannot build {path}: its name must end in {', '.join(TARGETS)}")
    return TARGETS[suffix]


def build(
    hex_map: HexMap,
    path: str | os.PathLike[str],
    options: BuildOptions | None = None,
    last_check: Callable[[], None] = lambda: None,
) -> BuildReport | None:
    """Write the map's geometry, or a picture of it, by the suffix of ``path``.

    Each file is written whole or not at all, and the open Blender file is left as it was.
    A per-chunk build is taken back if ``last_check`` raises, just before the manifest is written.
    There is a report if one file is built for an engine.
    """
    path, options, target = Path(path), options or BuildOptions(), target_of(path)
    options = options.settled(path.suffix.lower())
    if not hex_map:
        raise HexTerrainError(f"cannot build {path}: the map has no cells")
    if hex_map.is_endless and not options.region:
        raise HexTerrainError(
            f"cannot build {path}: the map is endless, so name a region of chunks, such as 0,0:3,3"
        )
    if options.props == "instanced" and path.suffix.lower() == ".fbx":
        raise HexTerrainError(f"cannot build {path}: FBX has no GPU instances; use nodes, or glTF")
    if options.compress and path.suffix.lower() == ".fbx":
        raise HexTerrainError(f"cannot build {path}: only glTF can be compressed")
    if options.view in VIEWS_FROM_ABOVE and path.suffix.lower() == ".blend":
        raise HexTerrainError(f"cannot build {path}: the view {options.view} is for a .png")
    hex_map = hex_map.copy()
    if options.borders:
        layer = border_layer(hex_map.layers, options.borders)
        hex_map.borders = hex_map.borders.replace(layer=layer.name)
    if options.border_tint:
        hex_map.borders = hex_map.borders.replace(tint=options.border_tint)
    hex_map.build = LastBuild()  # or moving a build would count as a change to the map
    if options.chunk_size:
        hex_map.settings = hex_map.settings.replace(chunk_size=options.chunk_size)
    if hex_map.is_endless and hex_map.kit.enabled:  # or missing tiles would go unreported
        hex_map = with_region_stored(hex_map, options.region)
    if target.is_for_engines:
        options = _with_unit_scale(options)
        if options.compress:
            from .writers.draco import check_encoder

            check_encoder()
        _warn_of_engine_limits(hex_map, options)
    if options.per_chunk:
        from .chunked.incremental_build import build_chunks

        build_chunks(hex_map, path, options, last_check)
        return None
    if options.region and not target.is_for_engines:
        hex_map = cropped(hex_map, options.region)

    # Writers work under the final name, as a .gltf names the files beside it.
    with replacing_together(path, path.stem + path.suffix.lower()) as draft, long_step("Building"):
        report = target.write(hex_map, draft, options)
        check_not_truncated(draft)
    return report


def _with_unit_scale(options: BuildOptions) -> BuildOptions:
    from .temporary_scene import scene_unit_scale

    in_scene = scene_unit_scale()
    if not options.unit_scale:
        return options.replace(unit_scale=in_scene)
    if options.unit_scale == 1 != in_scene:
        warn(
            f"the scene's Unit Scale is {in_scene:g}, but one unit is exported as one metre; "
            "set the export's Unit Scale to 0 to follow the scene"
        )
    return options


def _warn_of_engine_limits(hex_map: HexMap, options: BuildOptions) -> None:
    from ..meshing.gameplay.navmesh import has_room_for_gap

    preset = PRESETS[options.preset]
    if options.props == "instanced" and not (preset.shows_instances or options.per_chunk):
        warn(
            f"{preset.label} does not read GPU instances, and will show one stray copy of each "
            "model in each chunk unless the project has the Hex Terrain plug-in"
        )
    if options.compress and not preset.reads_draco:
        warn(f"{preset.label} cannot open a compressed file without a Draco extension")
    if options.navmesh and not has_room_for_gap(hex_map.settings, options.navmesh_gap):
        warn(
            f"cells are so small that {preset.label} will join the navmesh across closed edges; "
            "turn off Navigation > 3D > Use Edge Connections in its project settings"
        )
