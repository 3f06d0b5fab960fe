"""How a file is read. The flags and the import operator's properties are made from this."""

import math
import re
from dataclasses import dataclass

from ..model.errors import HexTerrainError
from ..model.fields import Checked, setting
from ..model.grid.layout import ORIENTATIONS
from ..model.limits import MAX_ELEVATION
from .offsets import OFFSET_LAYOUTS

AUTO = "auto"


@dataclass(frozen=True, kw_only=True)
class ImportOptions(Checked):
    """An option's ``group`` says which formats take it. One with none applies to all."""

    orientation: str = setting(
        AUTO,
        "Whether a corner or an edge points north. Auto: as the file says, or else pointy",
        choices=(AUTO, *ORIENTATIONS),
    )
    wrap: bool = setting(False, "Join the east edge to the west, as on a globe")

    layer: str = setting(
        "",
        "Fill this layer, as in terrain (by nearest colour) or plants (by grey). Empty: heightmap",
        group="heightmap",
    )
    size: str = setting(
        "",
        "Cells across and down, as in 80x60. One number is the width, and keeps the image's shape",
        group="heightmap",
    )
    levels: int = setting(
        0,
        "Number of elevations, from the lowest ground to the highest. 0 suits them to the size",
        (0, MAX_ELEVATION + 1),
        (0, 80),
        label="Levels (0: Auto)",
        group="heightmap",
    )
    fine_heights: bool = setting(
        False,
        "Keep the heights between the levels too. The Landscape style turns this on",
        group="heightmap",
    )
    sea_level: str = setting(
        "",
        "Flood the ground below this value of the image, or this share of its range, as in 30%",
        group="heightmap",
    )
    value_range: str = setting(
        "",
        "The image's values at the lowest and highest level, as in 0:65535, so that tiles match",
        group="heightmap",
    )
    no_data: str = setting("", "A value of the image that marks a hole", group="heightmap")
    flip_x: bool = setting(False, "Swap left and right", label="Flip X", group="heightmap")
    flip_y: bool = setting(False, "Swap top and bottom", label="Flip Y", group="heightmap")

    channel: str = setting(
        AUTO,
        "The channel that holds the heights, or a layer's values",
        choices=(AUTO, "luminance", "red", "green", "blue", "alpha"),
        group="image",
    )

    height_encoding: str = setting(
        AUTO,
        "How the colours of a web map's elevation tile stand for metres. Auto: they do not",
        choices=(AUTO, "terrain-rgb", "terrarium"),
        group="image",
    )

    raw_size: str = setting("", "Pixels across and down, as in 1024x512", group="raw")
    raw_type: str = setting(
        AUTO,
        "How a pixel is stored",
        choices=(AUTO, "uint8", "uint16", "int16", "float32"),
        group="raw",
    )
    byte_order: str = setting(
        AUTO,
        "Order of a pixel's bytes: little (Windows) or big (Mac)",
        choices=(AUTO, "little", "big"),
        group="raw",
    )

    offsets: str = setting(
        AUTO,
        "Which rows (r) or columns (q) are shifted, in a table. Auto: q and r are axial",
        choices=(AUTO, *OFFSET_LAYOUTS, "axial"),
        group="table",
    )
    columns: str = setting(
        "", "Names for the columns of a table with no header, as in x,y,terrain", group="table"
    )
    repeats: str = setting(
        AUTO,
        "Which entry counts where several rows name one cell. Auto: they must agree",
        choices=(AUTO, "first", "last"),
        group="table",
    )
    encoding: str = setting(
        "", "Encoding of a file that is not Unicode, as in cp1251 or shift_jis", group="text"
    )

    legend: str = setting(
        "",
        "A CSV file that says what the map's terrain codes mean, over the built-in table",
        group="coded",
    )

    map: str = setting("", "Name of the map, in a file that holds several", group="blend")

    def __post_init__(self) -> None:
        super().__post_init__()
        # Refuse mistyped text now, before any file is read.
        if self.size:
            parse_size(self.size, "size")
        if self.raw_size:
            parse_size(self.raw_size, "raw_size")
        if self.sea_level:
            self.sea_between(0, 1)
        self.fixed_range()
        self.no_data_value()

    def orientation_or(self, usual: str) -> str:
        return usual if self.orientation == AUTO else self.orientation

    def fixed_range(self) -> tuple[float, float] | None:
        if not self.value_range:
            return None
        wanted = f"value_range must be LOW:HIGH, as in 0:255, not {self.value_range!r}"
        low, _, high = self.value_range.partition(":")
        ends = _number(low, wanted), _number(high, wanted)
        if ends[0] >= ends[1]:
            raise HexTerrainError(wanted)
        return ends

    def sea_between(self, low: float, high: float) -> float:
        """The sea level as a value of an image with this range."""
        text = self.sea_level.strip()
        wanted = f"sea_level must be a number, or a share as in 30%, not {text!r}"
        number = _number(text.removesuffix("%"), wanted)
        return low + (high - low) * number / 100 if text.endswith("%") else number

    def no_data_value(self) -> float | None:
        wanted = f"no_data must be a number, not {self.no_data!r}"
        return _number(self.no_data, wanted) if self.no_data else None


def parse_size(text: str, name: str) -> tuple[int, int | None]:
    """The width and height of "80x60". A lone "80" has no height."""
    found = re.fullmatch(r"\s*([1-9]\d{0,17})\s*(?:[xX*\u00d7]\s*([1-9]\d{0,17})\s*)?", text)
    if not found:
        raise HexTerrainError(f"{name} must be like 80x60, and at least 1x1, not {text!r}")
    return int(found[1]), int(found[2]) if found[2] else None


def _number(text: str, complaint: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise HexTerrainError(complaint)
    return number
