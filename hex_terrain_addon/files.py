"""Loads and saves maps by file type. Blender is loaded only for images and .blend files.

Most formats are imported on first use, so as not to slow Blender's start.
"""

import gc
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .formats.images.distribution import distribute_colors, distribute_greys, target_layer
from .formats.images.elevation_grids import read_esri_ascii, read_srtm
from .formats.images.height_tiles import decode_heights
from .formats.images.heightmap import Heights, map_from_heights, pick_channel
from .formats.images.raw import TYPES_BY_SUFFIX, read_raw
from .formats.importers import recognising
from .formats.messages import located
from .formats.options import AUTO, ImportOptions
from .formats.text import decode
from .formats.writing.atomic import replacing
from .formats.writing.companions import replacing_together
from .model.errors import HexTerrainError
from .model.hexmap import HexMap
from .model.limits import MAX_FILE_BYTES
from .model.notices import long_step, warn

FilePath = str | os.PathLike[str]
Writer = Callable[[HexMap, Path], None]

MAX_CODED_BYTES = 64 * 1024**2
RELEASE_DESCRIPTION = "Add to a JSON file what a game would have to work out, as a .pb always has"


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


def load(path: FilePath, *, onto: HexMap | None = None, **options: Any) -> HexMap:
    """Read a map from a file of any readable type. The options are those of ``ImportOptions``.

    With ``onto``, the file is an image, and the result is a copy of that map with a layer filled.
    """
    chosen = ImportOptions.from_dict(options)
    file_format = _format_of(path, FORMATS, "read from") if chosen.columns else reader_for(path)
    return load_as(file_format, path, chosen, onto)


def load_as(
    file_format: Format, path: FilePath, chosen: ImportOptions, onto: HexMap | None = None
) -> HexMap:
    for name, spec in chosen.specs().items():
        if getattr(chosen, name) != spec.default and not file_format.takes(name):
            warn(f"the option {name} does not apply to {file_format.label} files, and was ignored")
    with located(path), _collector_paused(), long_step("Reading"):
        try:
            _check_readable(Path(path))
            if onto is None:
                hex_map = file_format.read(Path(path), chosen)
            elif file_format.read_onto:
                hex_map = file_format.read_onto(Path(path), chosen, onto)
            else:
                raise HexTerrainError("only an image can fill a layer of an existing map")
        except OSError as error:
            raise HexTerrainError(error.strerror or str(error)) from None
        except MemoryError:
            raise HexTerrainError("there is not enough memory to read it") from None
        orientation = chosen.orientation_or(hex_map.settings.orientation)
        hex_map.check_can_turn(orientation)
        hex_map.settings = hex_map.settings.replace(orientation=orientation)
        if chosen.wrap:
            hex_map.wrap()
    return hex_map


def save(hex_map: HexMap, path: FilePath, *, release: bool = False) -> None:
    """Write a map as the file's suffix says. The file is written whole or not at all.

    ``release`` adds to a JSON file what a game would have to work out, as a .pb always has.
    """
    write = writer_for(path, release)
    has_images = write is _write_tiled
    target = replacing_together(Path(path), Path(path).name) if has_images else replacing(path)
    with target as temporary, long_step("Writing"):
        write(hex_map, temporary)


def save_protobuf(hex_map: HexMap, path: FilePath, version: int) -> None:
    """Write a .pb in one format version, for a game that reads only that."""
    save_protobuf_as(hex_map, path, version, heights=True)


def save_protobuf_as(hex_map: HexMap, path: FilePath, version: int, heights: bool) -> None:
    """Without the ``heights`` of the cells' tops, which noise makes unequal, it is far smaller."""
    if writer_for(path) is not _write_protobuf:
        raise HexTerrainError(f"{path}: only a .pb can be given a format version, or lack heights")
    with replacing(path) as temporary, long_step("Writing"):
        _write_protobuf(hex_map, temporary, version, heights)


def reader_for(path: FilePath) -> Format:
    """By the file's suffix, and by its content where formats share one or it has none."""
    suffix = Path(path).suffix.lower()
    is_unknown = suffix not in suffixes_of(FORMATS)
    for file_format in FORMATS:
        may_be = suffix in file_format.suffixes or (is_unknown and file_format.label == "Unciv")
        if may_be and file_format.recognises and file_format.recognises(_start_of(path)):
            return file_format
    return _format_of(path, FORMATS, "read from")


def map_file_format(path: FilePath) -> Format:
    """JSON or Protobuf, by the content alone: the files that git merges have no suffix."""
    start = _start_of(path)
    if re.match(r'"?q"?[,;]', start):
        raise HexTerrainError(f"{path}: only JSON and Protobuf maps can be merged, not CSV")
    return _format_of("a.json" if start.startswith("{") else "a.pb", FORMATS, "read from")


def writer_for(path: FilePath, release: bool = False) -> Writer:
    if release:
        formats = tuple(file_format for file_format in FORMATS if file_format.write_release)
        write = _format_of(path, formats, "released as").write_release
    else:
        write = _format_of(path, WRITABLE_FORMATS, "saved as").write
    assert write
    return write


def suffixes_of(formats: Iterable[Format]) -> list[str]:
    return list(dict.fromkeys(suffix for each in formats for suffix in each.suffixes))


def _format_of(path: FilePath, formats: tuple[Format, ...], verb: str) -> Format:
    for file_format in formats:
        if Path(path).suffix.lower() in file_format.suffixes:
            return file_format
    known = ", ".join(suffixes_of(formats))
    raise HexTerrainError(
        f"{path}: a map cannot be {verb} this type of file; the types are {known}"
    )


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Parsing makes millions of rows, and searching them for cycles would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _check_readable(path: Path) -> None:
    if not path.is_file():
        raise HexTerrainError("it is not a file" if path.exists() else "there is no such file")
    size = path.stat().st_size
    if not size:
        raise HexTerrainError("the file is empty")
    if size > MAX_FILE_BYTES and path.suffix.lower() != ".blend":
        raise HexTerrainError(f"{size:,} bytes is more than the limit of {MAX_FILE_BYTES:,}")
    with path.open("rb") as file:
        if file.read(24) == b"version https://git-lfs.":
            raise HexTerrainError("it is only a Git LFS pointer; fetch it with git lfs pull")


def _start_of(path: FilePath) -> str:
    """Enough to tell formats apart. A file that cannot be read is refused later, with the cause."""
    with suppress(OSError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return recognising.as_plain_start(file.read(1 << 18))
    return ""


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


def _write_protobuf(hex_map: HexMap, path: Path, version: int = 0, heights: bool = True) -> None:
    from .formats.protobuf.protobuf_map import write_protobuf

    path.write_bytes(write_protobuf(hex_map, version, heights))


def _read_tiled(path: Path, options: ImportOptions) -> HexMap:
    from .formats.importers.tiled_map import read_tiled

    return read_tiled(path, options, _read_pixels)


def _write_tiled(hex_map: HexMap, path: Path) -> None:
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
        _write_protobuf,
        write_release=_write_protobuf,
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
    Format("Tiled", (".tmx",), _read_tiled, _write_tiled, ("text",)),
    Format("Tiled", (".tmj",), _read_tiled, option_groups=("text",)),
    Format("Catlike Coding", (".map",), _read_catlike),
    _coded("Unciv", "unciv", ".txt", ".json"),
    _coded("HexJSON", "hexjson", ".hexjson", ".json"),
    _coded("Text Mapper", "text_mapper", ".txt"),
    _coded("Wesnoth", "wesnoth", ".map"),
    Format("Blender", (".blend",), _read_blend, option_groups=("blend",), needs_blender=True),
)
WRITABLE_FORMATS = tuple(file_format for file_format in FORMATS if file_format.write)
