"""Reads what an image file says of itself, and checks that all of it is there.

Blender decodes the pixels, but fills the rest of a truncated file with whatever is at hand, does
not limit the size, and keeps neither the file's units nor its no-data value.
"""

import struct
import zlib
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ...model.errors import HexTerrainError
from .heightmap import check_pixel_count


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
    tags = _tiff_tags(data)
    starts, lengths = (tags[324], tags[325]) if 324 in tags else (tags[273], tags[279])
    _require((starts.astype(np.float64) + lengths <= len(data)).all())
    no_data = None
    with suppress(KeyError, ValueError):
        no_data = float(tags[42113].tobytes().rstrip(b"\0"))  # GDAL's tag
    number = {2: "signed", 3: "float"}.get(int(tags.get(339, [1])[0]), "unsigned")
    bits = int(tags.get(258, [1])[0])
    _require(1 <= bits <= 64)
    if number == "signed" and bits <= 8:
        raise HexTerrainError("Blender drops the negative values of an 8-bit TIFF; save 16 bits")
    width, height, compression = int(tags[256][0]), int(tags[257][0]), tags.get(259, [1])[0]
    check_pixel_count(width, height)
    if compression == 1:
        _require(int(lengths.sum()) * 8 >= width * height * bits)
    elif compression in (8, 32946):
        _check_deflated(data, starts, lengths, (width + 1024) * (height + 1024) * 32)
    return ImageHeader(width, height, bits, number, no_data)


def _check_deflated(data: bytes, starts: np.ndarray, lengths: np.ndarray, most: int) -> None:
    """Each strip must inflate to its checksum, and all of them to at most ``most`` bytes."""
    for start, length in zip(starts.tolist(), lengths.tolist(), strict=True):
        inflater, rest = zlib.decompressobj(), data[start : start + length]
        while length and not inflater.eof:
            inflated = len(inflater.decompress(rest, 1 << 24))
            rest, most = inflater.unconsumed_tail, most - inflated
            _require(most >= 0 and (inflated or inflater.eof))


def _tiff_tags(data: bytes) -> dict[int, np.ndarray]:
    """The first image's whole-number and text tags, from a TIFF or a BigTIFF."""
    order = "<" if data.startswith(b"II") else ">"
    is_big = b"+" in data[2:4]
    word, counter = (order + "Q", order + "Q") if is_big else (order + "I", order + "H")
    size = struct.calcsize(word)
    [position] = struct.unpack_from(word, data, size)
    [count] = struct.unpack_from(counter, data, position)
    position += struct.calcsize(counter)
    tags = {}
    for _ in range(min(count, 4096)):
        tag, kind, length, place = struct.unpack_from(f"{order}HH2{word[1]}", data, position)
        if item := {1: 1, 2: 1, 3: 2, 4: 4, 16: 8}.get(kind):
            start = place if length * item > size else position + 4 + size
            tags[tag] = np.frombuffer(data, f"{order}u{item}", length, start)
        position += 4 + 2 * size
    return tags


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
    **dict.fromkeys([b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"], _tiff),
    b"v/1\x01": _exr,
    b"\xff\xd8\xff": _jpeg,
}
