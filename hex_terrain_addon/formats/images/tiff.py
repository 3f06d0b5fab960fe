"""TIFF and GeoTIFF, by the tifffile library.

On its own it lacks LZW, JPEG and the predictor for floats, and those go to Blender. Blender is
given nothing else, since it reads a compression that it does not know as zeros.
"""

import io
import logging
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import tifffile
from numpy.typing import NDArray
from tifffile import COMPRESSION, PREDICTOR

from ...model.errors import HexTerrainError
from ...model.notices import inform, warn
from .elevation_grids import east_west_scale
from .heightmap import Heights, check_pixel_count

_IN_LIBRARY = {COMPRESSION.NONE, COMPRESSION.ADOBE_DEFLATE, COMPRESSION.DEFLATE}
_IN_LIBRARY |= {COMPRESSION.PACKBITS, COMPRESSION.LZMA}
_IN_BLENDER = _IN_LIBRARY - {COMPRESSION.LZMA} | {COMPRESSION.LZW, COMPRESSION.JPEG}
_IN_BLENDER |= {COMPRESSION.CCITTRLE, COMPRESSION.CCITTFAX3, COMPRESSION.CCITTFAX4}
_BANDS = {"green": 1, "blue": 2, "alpha": 3}
_GDAL_METADATA, _GDAL_NO_DATA = 42112, 42113
_PIXEL_SCALE, _TIE_POINTS, _TRANSFORMATION = 33550, 33922, 34264
_GEOGRAPHIC = 2  # the model type of a file in degrees
_MOST_PAGES = 64  # searched for a mask
_MOST_BYTES = 2 * 1024**3  # unpacked
_DAMAGED = "the image is damaged or was cut short"

Pixels = NDArray[np.float32]


class Tiff:
    """The first image of a file. Making one checks that it is whole, and can be decoded."""

    def __init__(self, data: bytes) -> None:
        with _refusing_damage():
            self._data, self._file = data, tifffile.TiffFile(io.BytesIO(data))
            self._page: Any = self._file.pages.first
            page = self._page
            self.width, self.height = int(page.imagewidth), int(page.imagelength)
            self.bits = int(np.max(page.bitspersample))
            self.number = {2: "signed", 3: "float"}.get(page.sampleformat, "unsigned")
            check_pixel_count(self.width, self.height)
            self._check_whole()
            self._check_compression()
        self.no_data = None
        with suppress(TypeError, ValueError):
            self.no_data = float(page.tags.valueof(_GDAL_NO_DATA))

    @property
    def has_bands(self) -> bool:
        """Whether it holds measurements, and not a picture's colours or opacity."""
        page = self._page
        return page.photometric == 1 and self.bits in (8, 16, 32, 64) and not any(page.extrasamples)

    def band(self, channel: str, white: float, by_blender: Callable[[Path], Pixels]) -> Pixels:
        """(rows, columns) in the file's own numbers. The channels stand for bands 1 to 4."""
        page = self._page
        band = min(_BANDS.get(channel, 0), page.samplesperpixel - 1)
        if page.samplesperpixel > 1:
            inform(f"read band {band + 1} of {page.samplesperpixel}; --channel chooses another")
        if self._library_decodes(page):
            with _refusing_damage(), np.errstate(over="ignore"):
                planes = np.moveaxis(page.asarray(squeeze=False, maxworkers=1)[:, 0], -1, 1)
                values = planes.reshape(-1, self.height, self.width)[band].astype(np.float32)
        else:
            pixels = self._decoded_by(by_blender)
            # Blender takes two bands for grey and alpha.
            values = pixels[..., 3 if band == 1 and page.samplesperpixel == 2 else band].copy()
            if self.number != "float":
                values = np.rint(values * np.float32(white))
        values[self._never_written()] = np.nan if self.no_data is not None else 0
        return values

    def on_the_ground(self, values: Pixels, depth: str, white: float) -> Heights:
        """With its holes, in its own units, with north up, and with the shape of its pixels."""
        with _refusing_damage(), np.errstate(over="ignore"):
            if self.no_data is not None:
                values[values == np.float32(self.no_data)] = np.nan
            for mask in self._masks():
                values[~mask] = np.nan
            scale, offset = self._stated("scale", 1), self._stated("offset", 0)
            if (scale, offset) != (1, 0):
                values[values <= -32_767] = np.nan  # no longer known as holes once they are scaled
                values = (values.astype(np.float64) * scale + offset).astype(np.float32)
                white *= abs(scale)
            east, north = self._pixel_steps()
        upright = values[:: -1 if north > 0 else 1, :: -1 if east < 0 else 1]
        return Heights(upright, depth, None, white, abs(east / north))

    def _check_whole(self) -> None:
        page = self._page
        starts, lengths = np.array([page.dataoffsets, page.databytecounts], np.float64)
        if not self.width * self.height or not 1 <= self.bits <= 64 or not lengths.any():
            raise HexTerrainError(_DAMAGED)
        if (starts + lengths > len(self._data)).any() or len(starts) < np.prod(page.chunked):
            raise HexTerrainError(_DAMAGED)
        if max(page.nbytes, np.prod(page.chunks, dtype=np.float64) * self.bits / 8) > _MOST_BYTES:
            raise HexTerrainError(f"it unpacks to more than the limit of {_MOST_BYTES:,} bytes")
        is_plain = page.compression == COMPRESSION.NONE and lengths.all()
        if is_plain and lengths.sum() * 8 < self.width * self.height * self.bits:
            raise HexTerrainError(_DAMAGED)
        if not self.has_bands and self._library_decodes(page) and self.bits in (8, 16, 32):
            for _ in page.segments(maxworkers=1):  # Blender would not notice a bad checksum
                pass

    def _check_compression(self) -> None:
        page = self._page
        if self.has_bands and self._library_decodes(page):
            return
        name = getattr(page.compression, "name", f"number {page.compression}")
        advice = "save it with DEFLATE compression and no predictor"
        if page.compression not in _IN_BLENDER:
            raise HexTerrainError(f"its {name} compression cannot be decoded; {advice}")
        if self.number == "signed" and self.bits <= 8:
            raise HexTerrainError(f"negative 8-bit values cannot be read from {name}; {advice}")

    @staticmethod
    def _library_decodes(page: Any) -> bool:
        return page.compression in _IN_LIBRARY and page.predictor <= PREDICTOR.HORIZONTAL

    def _decoded_by(self, by_blender: Callable[[Path], Pixels]) -> Pixels:
        """Blender stops at a block that was never written, so a copy repeats another there."""
        page = self._page
        with TemporaryDirectory() as folder:
            (path := Path(folder, "bands.tif")).write_bytes(self._data)
            if not all(page.databytecounts):
                lengths = np.array(page.databytecounts)
                blocks = np.where(lengths, np.arange(len(lengths)), np.flatnonzero(lengths)[0])
                with _refusing_damage(), tifffile.TiffFile(path, mode="r+") as copy:
                    for code in (324, 325) if page.is_tiled else (273, 279):
                        tag = copy.pages.first.tags[code]
                        tag.overwrite(np.array(tag.value)[blocks].tolist())
            return by_blender(path)

    def _never_written(self) -> NDArray[np.bool_]:
        """(rows, columns): a sparse file leaves out the blocks that have no data."""
        page = self._page
        tall = page.tilelength or min(page.rowsperstrip or self.height, self.height)
        wide = page.tilewidth or self.width
        down, across = -(-self.height // tall), -(-self.width // wide)
        empty = np.reshape(page.databytecounts[: down * across], (down, across)) == 0
        return empty[np.arange(self.height)[:, None] // tall, np.arange(self.width) // wide]

    def _masks(self) -> Iterator[NDArray[np.bool_]]:
        page: Any
        for _, page in zip(range(_MOST_PAGES), self._file.pages, strict=False):
            if page.is_mask and page.shape == (self.height, self.width):
                yield page.asarray(maxworkers=1) != 0

    def _stated(self, role: str, usual: float) -> float:
        metadata = self._page.tags.valueof(_GDAL_METADATA, "")
        found = re.search(rf'<Item [^<>]*role="{role}"[^<>]*>([^<]+)<', metadata)
        return float(found[1]) if found else usual

    def _pixel_steps(self) -> tuple[float, float]:
        """How far east the next column is, and how far north the next row, in one unit."""
        tags = self._page.tags
        if _TRANSFORMATION in tags:
            (east, row_east, _, _), (column_north, north, _, top) = np.reshape(
                tags.valueof(_TRANSFORMATION), (4, 4)
            )[:2].tolist()
            if abs(row_east) > 0.01 * abs(north) or abs(column_north) > 0.01 * abs(east):
                warn("its grid is turned from north, and the map is turned with it")
                turn = np.sign(east * north - row_east * column_north)
                return float(np.hypot(east, column_north)), float(turn * np.hypot(row_east, north))
        elif _PIXEL_SCALE in tags:
            east, south = tags.valueof(_PIXEL_SCALE)[:2]
            tie = np.ravel(tags.valueof(_TIE_POINTS, (0,) * 6))
            north, top = -south, tie[4] + tie[1] * south
        else:
            return 1, -1
        if not 0 < abs(east * north) < np.inf:
            return 1, -1
        if (self._page.geotiff_tags or {}).get("GTModelTypeGeoKey") == _GEOGRAPHIC:
            east *= east_west_scale(top + north * self.height / 2)
        return east, north


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """The library raises errors of many kinds on a damaged file, and only logs some others."""
    errors = []

    def note(record: logging.LogRecord) -> bool:
        errors.append(record.levelno >= logging.ERROR)
        return False

    logging.getLogger("tifffile").addFilter(note)
    try:
        # The last tifffile for Python 3.11, which is the one bundled, is older than numpy 2.5.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            yield
    except (HexTerrainError, MemoryError):
        raise
    except Exception:
        raise HexTerrainError(_DAMAGED) from None
    finally:
        logging.getLogger("tifffile").removeFilter(note)
    if any(errors):
        raise HexTerrainError(_DAMAGED)
