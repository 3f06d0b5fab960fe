"""Reads what an image file says of itself, and checks that all of it is there.

Blender decodes the pixels, but fills the rest of a truncated file with whatever is at hand, does
not limit the size, and keeps neither the file's units nor its no-data value.
"""

import struct
import zlib
from dataclasses import dataclass

from ...model.errors import HexTerrainError
from .heightmap import check_pixel_count

TIFF_STARTS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")


@dataclass(frozen=True)
class ImageHeader:
    width: int
    height: int
    bits: int
    number: str = "unsigned"  # or "signed" or "float"
    no_data: float | None = None

    @property
    def depth(self) -> str:
        return f"{self.bits}-bit {self.number}".removesuffix(" unsigned")

    @property
    def white(self) -> int:
        """The value in the file that Blender reads as 1."""
        return 1 if self.number == "float" else 2 ** (self.bits - (self.number == "signed")) - 1


def read_image_header(data: bytes) -> ImageHeader:
    """Goes by the content, as Blender does, whatever the file's name says."""
    read = next((read for start, read in _READERS.items() if data.startswith(start)), None)
    if read is None:
        raise HexTerrainError("it is not a PNG, TIFF, OpenEXR or JPEG image")
    try:
        header = read(data)
    except HexTerrainError:
        raise
    except (struct.error, zlib.error, LookupError, ValueError, OverflowError):
        raise HexTerrainError("the image is damaged or was cut short") from None
    check_pixel_count(header.width, header.height)
    return header


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _png(data: bytes) -> ImageHeader:
    position, name = 8, b""
    while name != b"IEND":
        length, name = struct.unpack_from(">I4s", data, position)
        end = position + 8 + length
        [checksum] = struct.unpack_from(">I", data, end)
        _require(name[:1].islower() or checksum == zlib.crc32(memoryview(data)[position + 4 : end]))
        position = end + 4
    width, height, bits, color_type = struct.unpack_from(">IIBB", data, 16)
    return ImageHeader(width, height, 8 if color_type == 3 else bits)


def _tiff(data: bytes) -> ImageHeader:
    from .tiff import Tiff  # its library takes a while to load

    tiff = Tiff(data)
    return ImageHeader(tiff.width, tiff.height, tiff.bits, tiff.number, tiff.no_data)


def _exr(data: bytes) -> ImageHeader:
    [flags] = struct.unpack_from("<I", data, 4)
    is_tiled, has_parts = flags & 0x200, flags & 0x1000
    attributes, position = _exr_attributes(data, 8)
    if has_parts:
        while data[position]:
            _, position = _exr_attributes(data, position)
        position += 1
    # A table of where each block starts comes next, and ends where the first block begins.
    first, last = len(data), position
    while position < first:
        [start] = struct.unpack_from("<Q", data, position)
        position += 8
        _require(start >= position)
        first, last = min(first, start), max(last, start)
    is_tiled = is_tiled or b"tiles" in attributes
    last += (4 if has_parts else 0) + (16 if is_tiled else 4)
    _require(last + 4 + struct.unpack_from("<I", data, last)[0] <= len(data))
    left, top, right, bottom = struct.unpack("<4i", attributes[b"dataWindow"])
    channels = attributes[b"channels"]
    bits = 16 if channels[channels.index(0) + 1] == 1 else 32
    return ImageHeader(right - left + 1, bottom - top + 1, bits, "float")


def _exr_attributes(data: bytes, position: int) -> tuple[dict[bytes, bytes], int]:
    attributes = {}
    while data[position]:
        name_end = data.index(0, position)
        start = data.index(0, name_end + 1) + 5
        [length] = struct.unpack_from("<I", data, start - 4)
        attributes[data[position:name_end]] = data[start : start + length]
        position = start + length
    return attributes, position + 1


def _jpeg(data: bytes) -> ImageHeader:
    position, marker, sizes = 2, 0, []
    while marker != 0xDA:  # the start of the pixels
        fill, marker, length = struct.unpack_from(">BBH", data, position)
        _require(fill == 0xFF)
        if 0xC0 <= marker <= 0xCF and marker not in (0xC4, 0xC8, 0xCC):
            sizes.append(struct.unpack_from(">HH", data, position + 5))
        position += 1 if marker == 0xFF else 2 + length
    _require(data.find(b"\xff\xd9", position) >= 0)
    height, width = sizes[0]
    return ImageHeader(width, height, 8)


_READERS = {
    b"\x89PNG\r\n\x1a\n": _png,
    **dict.fromkeys(TIFF_STARTS, _tiff),
    b"v/1\x01": _exr,
    b"\xff\xd8\xff": _jpeg,
}
