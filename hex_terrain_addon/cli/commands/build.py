"""``hex-terrain build``"""

import json
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from ...export.build import TARGETS, build, target_of
from ...export.options import BuildOptions
from ...formats.writing.sources import note_source
from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import inform
from ..command import Command, Result, UsageError
from ..flags import add_flags, given
from ..help_sections import HelpSections
from ..map_files import add_input, add_output, input_needs_blender, load_input
from ..strict_output import last_check, output_path
from ..style import add_style, in_chosen_style

_SECTIONS = {
    **dict.fromkeys(("compress", "budget", "lods", "only_lod", "prop_distance"), "lean"),
    **dict.fromkeys(("colors", "bake_detail", "occlusion", "lightmap_uvs"), "materials"),
    "per_chunk": "chunks",
    "labels": "borders",
}


def _add_arguments(sections: HelpSections) -> None:
    add_input(sections)
    add_output(sections, list(TARGETS))
    add_style(sections, usual="the map's own")
    add_flags(sections, BuildOptions, _SECTIONS)
    sections.add(
        "--assets",
        section="materials",
        metavar="FILE.blend",
        help="Take the materials, images, props and tiles that the map names from this file. "
        "By default a .blend supplies its own",
    )
    sections.add(
        "--json",
        section="lean",
        action="store_true",
        help="Print the size, triangles, draw calls and texture memory as one JSON object",
    )


def _sources(arguments: Namespace) -> list[str]:
    return [*filter(None, (arguments.input, arguments.onto, arguments.assets))]


def _prepare(arguments: Namespace) -> bool:
    target = target_of(arguments.output)
    is_one_file = target.is_for_engines and "per_chunk" not in arguments
    if arguments.json and not is_one_file:
        raise UsageError("--json reports on one .glb, .gltf or .fbx")
    for source in _sources(arguments):
        with suppress(OSError):
            if Path(arguments.output).samefile(source):
                raise HexTerrainError(f"{arguments.output}: the build would replace its own source")
    return target.needs_blender or input_needs_blender(arguments)


def _get_map(arguments: Namespace) -> HexMap:
    return in_chosen_style(load_input(arguments), arguments)


def _deliver(hex_map: HexMap, arguments: Namespace) -> Result:
    for path in _sources(arguments):  # a file beside OUT may have the name of one
        note_source(path)
    if not target_of(arguments.output).needs_blender:
        return _build(hex_map, arguments)
    from ...scene.files.assets import supplied_from

    source = arguments.onto or arguments.input
    own = source if Path(source).suffix.lower() == ".blend" else None
    with supplied_from(arguments.assets or own, hex_map):
        return _build(hex_map, arguments)


def _build(hex_map: HexMap, arguments: Namespace) -> Result:
    options = BuildOptions.from_dict(given(arguments, BuildOptions))
    if not options.unit_scale:
        raise HexTerrainError("--unit-scale 0 follows an open scene; here, give the number")
    if options.per_chunk:
        with last_check(arguments) as check:
            build(hex_map, arguments.output, options, check)
        return Result()
    with output_path(arguments) as path:
        report = build(hex_map, path, options)
    inform(f"built {arguments.output}" + (f": {', '.join(report.lines())}" if report else ""))
    return Result(json.dumps(report.to_plain(), indent=2) if report and arguments.json else "")


COMMAND = Command(
    summary="Build a map into meshes, a .blend, a picture or a printed map",
    usage="IN -o OUT",
    examples=(
        "world.json -o world.glb --preset godot --collider",
        "world.json -o world.png --view hero",
        "world.json -o world.pdf --paper letter",
    ),
    common_flags=("--preset", "--lean", "--collider", "--navmesh", "--view"),
    add_arguments=_add_arguments,
    get_map=_get_map,
    deliver=_deliver,
    prepare=_prepare,
)
