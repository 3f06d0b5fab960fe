"""The choices of a build. Command-line flags and operator properties are made from these."""

from dataclasses import dataclass

from ..model.fields import Checked, setting
from ..model.settings import Settings

SIDES = {"south": 0, "east": 90, "north": 180, "west": 270}  # degrees, counter-clockwise
_, _LARGEST_CHUNK = Settings.specs()["chunk_size"].limits or (0, 0)


@dataclass(frozen=True, kw_only=True)
class BuildOptions(Checked):
    """Each option's ``group`` says which file types use it: see ``build.TARGETS``."""

    chunk_size: int = setting(
        0,
        "Cells along a side of each chunk. 0 keeps the map's own",
        (0, _LARGEST_CHUNK),
        group="chunks",
    )
    navmesh: bool = setting(
        False, "Add the walkable ground as a light mesh, for an engine's paths", group="chunks"
    )
    width: int = setting(
        1280,
        "Width of the picture in pixels. Its height follows from the map's shape",
        (16, 8192),
        (320, 3840),
        group="camera",
    )
    tilt: float = setting(
        50.0, "Degrees by which the camera leans from straight down", (0, 80), group="camera"
    )
    side: str = setting(
        "auto",
        "Where the camera stands. Auto is the south, unless the map slopes away from there",
        choices=("auto", *SIDES),
        group="camera",
    )
    turn: float = setting(
        20.0,
        "Degrees by which the camera circles the map, counter-clockwise from its side",
        (-360, 360),
        (-180, 180),
        group="camera",
    )
    samples: int = setting(
        6,
        "Light samples for each pixel. More are cleaner and slower",
        (1, 4096),
        (4, 128),
        group="camera",
    )
