"""The types of file that hold maps, and how each is read and written.

Most formats are imported on first use, so as not to slow Blender's start.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .formats.images.distribution import distribute_colors, distribute_greys, target_layer
from .formats.images.elevation_grids import read_esri_ascii, read_srtm
from .formats.images.height_tiles import decode_heights
from .formats.images.heightmap import Heights, map_from_heights, pick_channel
from .formats.images.raw import TYPES_BY_SUFFIX, read_raw
from .formats.importers import recognising
from .formats.options import AUTO, ImportOptions
from .formats.text import decode
from .model.errors import HexTerrainError
from .model.hexmap import HexMap

Writer = Callable[[HexMap, Path], None]

MAX_CODED_BYTES = 64 * 1024**2


@dataclass(frozen=True)
class Format:
    label: str
    suffixes: tuple[str, ...]
    read: Callable[[Path, ImportOptions], HexMap]
    write: Writer | None = None
    option_groups: tuple[str, ...] = ()  # the groups of ImportOptions that it takes
    needs_blender: bool = False
    write_release: Writer | None = None
    read_onto: Callable[[Path, ImportOptions, HexMap], HexMap] | None = None
    recognises: Callable[[str], bool] | None = None  # for one that shares its suffixes

    def takes(self, option: str) -> bool:
        return ImportOptions.specs()[option].group in ("", *self.option_groups)


def _text_writer(blocks: Callable[[HexMap], Iterable[str]]) -> Writer:
    def write(hex_map: HexMap, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(blocks(hex_map))

    return write


def _read_json(path: Path, options: ImportOptions) -> HexMap:
    from .formats.importers.tiled.documents import is_tiled_json
    from .formats.json.json_map import read_json

    text = decode(path.read_bytes(), options.encoding)
    return _read_tiled(path, options) if is_tiled_json(text) else read_json(text)


def _json_blocks(hex_map: HexMap, release: bool = False) -> Iterable[str]:
    from .formats.json.json_map import write_json

    return write_json(hex_map, release=release)


def _read_protobuf(path: Path, _: ImportOptions) -> HexMap:
    from .formats.protobuf.protobuf_map import read_protobuf

    return read_protobuf(path.read_bytes())


def write_protobuf_file(
    hex_map: HexMap, path: Path, version: int = 0, heights: bool = True
) -> None:
    from .formats.protobuf.protobuf_map import write_protobuf

    path.write_bytes(write_protobuf(hex_map, version, heights))


def _read_tiled(path: Path, options: ImportOptions) -> HexMap:
    from .formats.importers.tiled_map import read_tiled

    return read_tiled(path, options, _read_pixels)


def write_tiled_file(hex_map: HexMap, path: Path) -> None:
    from .formats.importers.tiled_round_trip.writer import write_tiled

    write_tiled(hex_map, path)


def _read_csv(path: Path, options: ImportOptions) -> HexMap:
    from .formats.csv.csv_map import read_csv

    return read_csv(decode(path.read_bytes(), options.encoding), options)


def _csv_blocks(hex_map: HexMap) -> Iterable[str]:
    from .formats.csv.csv_map import write_csv

    return write_csv(hex_map)


def _read_catlike(path: Path, _: ImportOptions) -> HexMap:
    from .formats.importers.catlike import read_catlike

    return read_catlike(path.read_bytes())


def _coded_reader(name: str) -> Callable[[Path, ImportOptions], HexMap]:
    """For the module of this name in ``formats/importers/coded``."""

    def read(path: Path, options: ImportOptions) -> HexMap:
        if (size := path.stat().st_size) > MAX_CODED_BYTES:
            raise HexTerrainError(f"{size:,} bytes is more than the limit of {MAX_CODED_BYTES:,}")
        module = import_module(f".formats.importers.coded.{name}", __package__)
        text = decode(path.read_bytes(), options.encoding)
        return getattr(module, f"read_{name}")(text, options.legend)

    return read


def _coded(label: str, name: str, *suffixes: str) -> Format:
    recognises = getattr(recognising, f"is_{name}")
    return Format(
        label, suffixes, _coded_reader(name), None, ("text", "coded"), recognises=recognises
    )


def _read_raw(path: Path, options: ImportOptions, onto: HexMap | None = None) -> HexMap:
    return _from_greys(read_raw(path.read_bytes(), path.suffix.lower(), options), options, onto)


def _read_image(path: Path, options: ImportOptions, onto: HexMap | None = None) -> HexMap:
    from .formats.images.headers import TIFF_STARTS, read_image_header

    data = path.read_bytes()
    header = read_image_header(data)
    is_distribution = options.layer or onto is not None
    if is_distribution and target_layer(options, onto).kind in ("terrain", "color"):
        return distribute_colors(_read_pixels(path), header.number == "float", options, onto)
    if options.height_encoding != AUTO:
        metres = decode_heights(_read_pixels(path), header.depth, options.height_encoding)
        return _from_greys(Heights(metres, f"{options.height_encoding} metres"), options, onto)

    def grey_of(pixels: NDArray[np.float32]) -> NDArray[np.float32]:
        values = pick_channel(pixels, options.channel)
        return values if header.number == "float" else np.rint(values * np.float32(header.white))

    if data.startswith(TIFF_STARTS):
        from .formats.images.tiff import Tiff

        tiff = Tiff(data)
        if tiff.has_bands:
            values = tiff.band(options.channel, header.white, _read_pixels)
        else:
            values = grey_of(_read_pixels(path))
        greys = tiff.on_the_ground(values, header.depth, header.white)
    else:
        greys = Heights(grey_of(_read_pixels(path)), header.depth, white=header.white)
    return _from_greys(greys, options, onto)


def _read_srtm(path: Path, options: ImportOptions, onto: HexMap | None = None) -> HexMap:
    return _from_greys(read_srtm(path.read_bytes(), path.name), options, onto)


def _read_esri_ascii(path: Path, options: ImportOptions, onto: HexMap | None = None) -> HexMap:
    return _from_greys(read_esri_ascii(decode(path.read_bytes())), options, onto)


def _from_greys(greys: Heights, options: ImportOptions, onto: HexMap | None) -> HexMap:
    if onto is None and options.layer.strip().lower() in ("", "elevation"):
        return map_from_heights(greys, options)
    return distribute_greys(greys, options, onto)


def _read_pixels(path: Path) -> NDArray[np.float32]:
    try:
        from .scene.files.images import read_pixels
    except ImportError:
        raise HexTerrainError("reading this image needs Blender, or the bpy module") from None
    return read_pixels(path)


def _read_blend(path: Path, options: ImportOptions) -> HexMap:
    from .scene.files.blend_files import read_maps

    maps = read_maps(path)
    if not maps:
        raise HexTerrainError("it holds no hex map")
    if options.map in maps or (not options.map and len(maps) == 1):
        return maps[options.map or min(maps)]
    problem = f"it has no map named {options.map!r}" if options.map else "it has several maps"
    raise HexTerrainError(f"{problem}; give --map one of {', '.join(map(repr, maps))}")


FORMATS = (
    Format(
        "JSON",
        (".json",),
        _read_json,
        _text_writer(_json_blocks),
        ("text",),
        write_release=_text_writer(partial(_json_blocks, release=True)),
    ),
    Format(
        "Protobuf",
        (".pb",),
        _read_protobuf,
        write_protobuf_file,
        write_release=write_protobuf_file,
    ),
    Format("CSV", (".csv",), _read_csv, _text_writer(_csv_blocks), ("text", "table")),
    Format("Text Table", (".tsv", ".txt"), _read_csv, None, ("text", "table")),
    Format(
        "Image",
        (".png", ".tif", ".tiff", ".exr", ".jpg", ".jpeg"),
        _read_image,
        option_groups=("heightmap", "image"),
        needs_blender=True,
        read_onto=_read_image,
    ),
    Format(
        "RAW",
        tuple(TYPES_BY_SUFFIX),
        _read_raw,
        option_groups=("heightmap", "raw"),
        read_onto=_read_raw,
    ),
    Format("SRTM", (".hgt",), _read_srtm, option_groups=("heightmap",), read_onto=_read_srtm),
    Format(
        "ESRI ASCII",
        (".asc", ".dem"),
        _read_esri_ascii,
        option_groups=("heightmap",),
        read_onto=_read_esri_ascii,
    ),
    Format(
        "ESRI ASCII",
        (".txt",),
        _read_esri_ascii,
        option_groups=("heightmap",),
        read_onto=_read_esri_ascii,
        recognises=recognising.is_esri_ascii,
    ),
    Format("Tiled", (".tmx",), _read_tiled, write_tiled_file, ("text",)),
    Format("Tiled", (".tmj",), _read_tiled, option_groups=("text",)),
    Format("Catlike Coding", (".map",), _read_catlike),
    _coded("Unciv", "unciv", ".txt", ".json"),
    _coded("HexJSON", "hexjson", ".hexjson", ".json"),
    _coded("Text Mapper", "text_mapper", ".txt"),
    _coded("Wesnoth", "wesnoth", ".map"),
    Format("Blender", (".blend",), _read_blend, option_groups=("blend",), needs_blender=True),
)
WRITABLE_FORMATS = tuple(file_format for file_format in FORMATS if file_format.write)
