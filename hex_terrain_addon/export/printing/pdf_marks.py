"""Marks as PDF drawing commands, with the fonts, symbols and images that those refer to."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
import pydyf  # type: ignore[import-untyped]

from ...model.colors import parse_color, to_srgb
from ...model.errors import HexTerrainError
from .lettering import letter_width, width_of
from .marks import Clipped, Mark, Points, Raster, Shape, Stamp, Text, path_text
from .symbols import SYMBOLS

# Every PDF reader has these, for the letters of Western Europe.
_FONTS = {"regular": "Times-Roman", "bold": "Times-Bold", "italic": "Times-Italic"}
_ENCODING = "cp1252"
_HALO_WIDTH, _HALO_OPACITY = 0.18, 0.85
_SHARED_FROM = 200  # lines; all pages share one copy of a shape with more
_MOVE, _LINE = "%s %s m ", "%s %s l "


class Painter:
    """All pages and forms of a document share one set of resources."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._states, self._objects = pydyf.Dictionary(), pydyf.Dictionary()
        self._fonts = pydyf.Dictionary({face: self._added(_font(face)) for face in _FONTS})
        kinds = {"ExtGState": self._states, "XObject": self._objects, "Font": self._fonts}
        self.resources = self._added(pydyf.Dictionary(kinds))
        self._names: dict[Any, str] = {}

    def commands(self, marks: Iterable[Mark]) -> str:
        """They expect y to run down the page."""
        return "\n".join(map(self._command, marks))

    def _command(self, mark: Mark) -> str:
        match mark:
            case Text():
                return self._text(mark)
            case Stamp():
                form = self._form(
                    mark.symbol, lambda: self.commands(SYMBOLS[mark.symbol]), (-2, -2, 2, 2)
                )
                place = f"{mark.scale:.3f} 0 0 {mark.scale:.3f} {mark.x:.2f} {mark.y:.2f} cm"
                return f"q {place} /{form} Do Q"
            case Shape() if len(mark.lines) > _SHARED_FROM:
                return f"/{self._form(mark, lambda: self._shape(mark), _box_of(mark.lines))} Do"
            case Shape():
                return self._shape(mark)
            case Clipped():  # it is most of the file, so all pages share one copy
                outline = path_text(mark.outlines, _MOVE, _LINE, "h ")
                form = self._form(
                    mark,
                    lambda: f"{outline}W n\n{self.commands(mark.shapes)}",
                    _box_of(mark.outlines),
                )
                return f"/{form} Do"
            case Raster():
                (x, y), (width, height) = mark.corner, mark.size
                place = f"{width:.3f} 0 0 {-height:.3f} {x:.3f} {y + height:.3f} cm"
                return f"q {place} /{self._image(mark)} Do Q"

    def _shape(self, shape: Shape) -> str:
        if not len(shape.lines):
            return ""
        style = self._opacity(shape.opacity)
        style += f"{_rgb(shape.fill)} rg " if shape.fill else ""
        style += f"{_rgb(shape.stroke)} RG {shape.width:.3f} w 1 J 1 j " if shape.stroke else ""
        style += f"[{' '.join(map(str, shape.dashes))}] 0 d " if shape.dashes else ""
        paint = "B" if shape.fill and shape.stroke else "f" if shape.fill else "S"
        return f"q {style}{path_text(shape.lines, _MOVE, _LINE, 'h ' * shape.closed)}{paint} Q"

    def _text(self, text: Text) -> str:
        cos, sin = np.cos(np.radians(text.angle)), np.sin(np.radians(text.angle))
        a, b = cos * text.size, sin * text.size
        place = f"q {a:.4f} {-b:.4f} {-b:.4f} {-a:.4f} {text.x:.2f} {text.y:.2f} cm "
        width = width_of(text) / text.size
        try:
            letters = unicodedata.normalize("NFC", text.text).encode(_ENCODING).hex()
            start = f"/{text.face} 1 Tf {text.spacing} Tc {-width / 2:.3f} 0 Td"
            filled, stroked = (f"BT {start} {mode} Tr <{letters}> Tj ET" for mode in (0, 1))
        except UnicodeEncodeError:
            filled, stroked = self._other_script(text.text, width)
        if text.halo:  # with no text of its own, or searching would find every name twice
            pen = f"{self._opacity(_HALO_OPACITY)}{_rgb(text.halo)} RG {_HALO_WIDTH} w 1 j"
            place += f"q {pen} /Span <</ActualText ()>> BDC {stroked} EMC Q "
        return f"{place}{_rgb(text.color)} rg {filled} Q"

    def _other_script(self, text: str, room: float) -> tuple[str, str]:
        """The whole text as the one glyph of a font of its own, which knows what it spells."""
        try:
            from .glyphs import outlines_of
        except ImportError:
            raise HexTerrainError(
                f"a PDF needs Blender's fonts for {text!r}: export it from Blender, or as .svg"
            ) from None
        [(loops, width)] = outlines_of([text])
        scale = 1000 * min(room / max(width, 1e-3), 1)
        outline = path_text([loop * scale for loop in loops], _MOVE, _LINE, "h ")
        advance, name = round(width * scale), f"script{len(self._fonts)}"
        glyph = f"{advance} 0 -500 -600 {advance + 500} 1400 d1 {outline}f"
        font = {
            "Type": "/Font",
            "Subtype": "/Type3",
            "FontBBox": pydyf.Array([-500, -600, advance + 500, 1400]),
            "FontMatrix": "[0.001 0 0 0.001 0 0]",
            "CharProcs": pydyf.Dictionary({"whole": self._stream(glyph)}),
            "Encoding": "<</Differences [65 /whole]>>",
            "FirstChar": 65,
            "LastChar": 65,
            "Widths": pydyf.Array([advance]),
        }
        self._fonts[name] = self._added(pydyf.Dictionary(font))
        spelled, left = f"<feff{text.encode('utf-16-be').hex()}>", -advance / 2000
        return (
            f"BT /{name} 1 Tf {left} 0 Td /Span <</ActualText {spelled}>> BDC (A) Tj EMC ET",
            f"0.001 0 0 0.001 {left} 0 cm {1000 * _HALO_WIDTH} w {outline}S",
        )

    def _opacity(self, opacity: float) -> str:
        if opacity == 1:
            return ""
        name = f"alpha{round(opacity * 100)}"
        self._states[name] = pydyf.Dictionary({"ca": opacity, "CA": opacity})
        return f"/{name} gs "

    def _form(self, key: Any, commands: Any, bounds: Iterable[float]) -> str:
        if key not in self._names:
            self._names[key] = name = f"form{len(self._names)}"
            entries = {"Subtype": "/Form", "BBox": pydyf.Array(bounds), "Resources": self.resources}
            self._objects[name] = self._stream(commands(), **entries)
        return self._names[key]

    def _image(self, raster: Raster) -> str:
        height, width, _ = raster.pixels.shape
        entries = {"Subtype": "/Image", "Width": width, "Height": height}
        entries |= {"BitsPerComponent": 8, "Interpolate": "true"}
        mask = self._stream(raster.pixels[..., 3].tobytes(), ColorSpace="/DeviceGray", **entries)
        name, colors = f"image{len(self._objects)}", raster.pixels[..., :3].tobytes()
        self._objects[name] = self._stream(colors, ColorSpace="/DeviceRGB", SMask=mask, **entries)
        return name

    def _stream(self, content: str | bytes, **entries: Any) -> bytes:
        return self._added(pydyf.Stream([content], entries, compress=True))

    def _added(self, item: Any) -> bytes:
        self._document.add_object(item)
        return item.reference


def _box_of(lines: Iterable[Points]) -> list[float]:
    points = np.concatenate(list(lines))
    return np.concatenate([points.min(axis=0) - 1, points.max(axis=0) + 1]).round().tolist()


def _font(face: str) -> Any:
    letters = bytes(range(32, 256)).decode(_ENCODING, "replace")
    return pydyf.Dictionary(
        {
            "Type": "/Font",
            "Subtype": "/Type1",
            "BaseFont": f"/{_FONTS[face]}",
            "Encoding": "/WinAnsiEncoding",
            "FirstChar": 32,
            "LastChar": 255,
            "Widths": pydyf.Array(round(1000 * letter_width(letter, face)) for letter in letters),
        }
    )


@cache
def _rgb(color: str) -> str:
    return " ".join(f"{channel:.3f}" for channel in to_srgb(parse_color(color)))
