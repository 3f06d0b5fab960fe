"""A flat map as one SVG, at its true size. Its text is text, in the viewer's own fonts."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from xml.sax.saxutils import escape

from ...formats.images.png_writing import encode_png
from ...model.hexmap import HexMap
from ..options import BuildOptions
from .marks import PAPER, Clipped, Mark, Raster, Shape, Stamp, Text, box, path_text
from .sheet import sheet_of
from .symbols import SYMBOLS

_FONTS = "'Times New Roman', Times, 'Liberation Serif', serif"
_FACES = {"regular": "", "bold": ' font-weight="bold"', "italic": ' font-style="italic"'}
_TEXT_SCALE = 100  # viewers space very small letters badly, so they are drawn large and shrunk
_NOT_XML = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")


def write(hex_map: HexMap, path: Path, options: BuildOptions) -> None:
    sheet = sheet_of(hex_map, options)
    corner, size = sheet.bounds[0], sheet.bounds[1] - sheet.bounds[0]
    width, height = size * sheet.millimetres
    groups: dict[str, list[Mark]] = {
        "paper": [Shape([box(*sheet.bounds.ravel())], PAPER)],
        "map": sheet.marks,
        "hex-numbers": sheet.numbers,
        "labels": sheet.lettering,
        "legend": sheet.surround,
    }
    used = {mark.symbol for marks in groups.values() for mark in marks if isinstance(mark, Stamp)}
    clips = count()
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width:.2f}mm" height="{height:.2f}mm" '
        f'viewBox="{corner[0]:.3f} {corner[1]:.3f} {size[0]:.3f} {size[1]:.3f}" '
        f'stroke-linecap="round" stroke-linejoin="round" font-family="{_FONTS}" '
        'text-anchor="middle">',
        "<defs>",
        *(_group(_id_of(name), SYMBOLS[name], clips) for name in sorted(used)),
        "</defs>",
        *(_group(name, marks, clips) for name, marks in groups.items()),
        "</svg>\n",
    ]
    path.write_text("\n".join(lines), encoding="utf-8", newline="")


def _group(name: str, marks: Iterable[Mark], clips: Iterator[int]) -> str:
    return "\n".join([f'<g id="{name}">', *(_element(mark, clips) for mark in marks), "</g>"])


def _id_of(symbol: str) -> str:
    return "symbol-" + symbol.replace(" ", "-")


def _element(mark: Mark, clips: Iterator[int]) -> str:
    match mark:
        case Text():
            return _text(mark)
        case Stamp():
            place = f"translate({mark.x:.2f} {mark.y:.2f}) scale({mark.scale:.2f})"
            return f'<use xlink:href="#{_id_of(mark.symbol)}" transform="{place}"/>'
        case Shape():
            return _shape(mark)
        case Clipped():
            name, outline = f"clip-{next(clips)}", path_text(mark.outlines, "M%s %s", " %s %s", "Z")
            inside = "\n".join(_element(shape, clips) for shape in mark.shapes)
            clip = f'<clipPath id="{name}"><path d="{outline}"/></clipPath>'
            return f'{clip}\n<g clip-path="url(#{name})">\n{inside}\n</g>'
        case Raster():
            (x, y), (width, height) = mark.corner, mark.size
            return (
                f'<image x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" '
                'preserveAspectRatio="none" '
                f'xlink:href="data:image/png;base64,{b64encode(encode_png(mark.pixels)).decode()}"/>'
            )


def _shape(shape: Shape) -> str:
    style = f'fill="{shape.fill or "none"}"'
    if shape.stroke:
        style += f' stroke="{shape.stroke}" stroke-width="{shape.width:.3f}"'
    if shape.dashes:
        style += f' stroke-dasharray="{" ".join(map(str, shape.dashes))}"'
    if shape.opacity < 1:
        style += f' {"stroke" if shape.stroke else "fill"}-opacity="{shape.opacity}"'
    return f'<path {style} d="{path_text(shape.lines, "M%s %s", " %s %s", "Z" * shape.closed)}"/>'


def _text(text: Text) -> str:
    size, turn = text.size * _TEXT_SCALE, f" rotate({-text.angle})" if text.angle else ""
    style = f'font-size="{size:.0f}" fill="{text.color}"{_FACES[text.face]}'
    if text.spacing and text.text.isascii():  # spacing would part the letters of a joined script
        style += f' letter-spacing="{text.spacing * size:.1f}"'
    if text.halo:
        style += f' stroke="{text.halo}" stroke-width="{0.18 * size:.0f}" stroke-opacity="0.85"'
        style += ' paint-order="stroke"'
    place = f"translate({text.x:.2f} {text.y:.2f}){turn} scale({1 / _TEXT_SCALE})"
    return f'<text transform="{place}" {style}>{escape(_NOT_XML.sub("", text.text))}</text>'
