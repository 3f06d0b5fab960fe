"""The proportions of a map. Lengths are in cell sizes, so ``cell_size`` scales the whole look."""

from dataclasses import dataclass
from functools import partial

from .errors import HexTerrainError
from .fields import Checked, setting
from .grid.layout import ORIENTATIONS, Layout
from .limits import MAX_ELEVATION

SEED_LIMITS = (0, 2**31 - 1)
MIN_WRAP_COLUMNS, MAX_WRAP_COLUMNS = 4, 100_000
SURFACES = ("stepped", "landscape")

_landscape_setting = partial(setting, group="landscape", since=2)


@dataclass(frozen=True, kw_only=True)
class Settings(Checked):
    """How a map's cells turn into geometry. With no gap, the ground is one sheet at any values."""

    orientation: str = setting(
        "pointy", "Whether a corner or an edge points north", choices=ORIENTATIONS, group="grid"
    )
    cell_size: float = setting(
        1.0,
        "Distance from a cell's centre to its corners",
        (0.001, 10_000),
        (0.1, 20),
        subtype="distance",
        group="grid",
    )
    step: float = setting(
        0.3, "Height of one elevation step, in cell sizes", (0.01, 10), (0.05, 1), group="grid"
    )
    chunk_size: int = setting(
        12, "Cells along a side of each chunk object", (1, 128), (4, 64), group="grid"
    )
    wrap_columns: int = setting(
        0, "Columns after which the east edge joins the west. 0: it does not", (0, MAX_WRAP_COLUMNS)
    )

    surface: str = setting(
        "stepped",
        "Whether cells have flat tops joined by slopes and cliffs, or form a continuous landscape",
        choices=SURFACES,
        group="shape",
        since=2,
    )
    solid: float = setting(
        0.8, "Share of a cell that its flat top takes", (0.3, 0.95), subtype="factor", group="shape"
    )
    terraces: int = setting(2, "Flat steps on a slope", (0, 6), group="shape")
    segments: int = setting(4, "Pieces that each cell edge is made of", (1, 8), group="shape")
    cliff_steps: int = setting(
        2, "Height difference at which a slope becomes a cliff", (1, 1000), (1, 8), group="shape"
    )
    smooth: bool = setting(False, "Shade the ground smooth, not in facets", group="shape")
    gap: float = setting(
        0.0,
        "Space between cells, in cell sizes. Above 0, each cell is a tile of its own",
        (0, 0.5),
        group="shape",
    )
    bevel: float = setting(
        0.05, "With a gap, how far a tile's edge drops, in cell sizes", (0, 0.2), group="shape"
    )
    cliff_color: str = setting("#8a7c6c", "Colour of bare rock", subtype="color", group="shape")
    cliff_tint: float = setting(
        0.85,
        "How much of the rock colour cliffs take, over their terrain's",
        (0, 1),
        subtype="factor",
        group="shape",
    )
    skirt_depth: float = setting(
        1.0,
        "Depth of the map's sides below zero, in cell sizes",
        (0.05, 100),
        (0.2, 5),
        group="shape",
    )
    skirt_color: str = setting(
        "#6f543c", "Colour of the earth at the map's sides", subtype="color", group="shape"
    )

    relief: float = _landscape_setting(
        1.0, "How tall hills, mountains and other landforms are, in every style", (0.2, 2.5)
    )
    ruggedness: float = _landscape_setting(
        0.5, "How rough the land is, from worn smooth to craggy", (0, 1), subtype="factor"
    )
    snow_line: float = _landscape_setting(
        1.6, "How high the snow lies on mountains. Lower it for more snow", (-100, 1000), (0, 5)
    )
    meander: float = _landscape_setting(
        0.6, "How much rivers and roads wind", (0, 1), subtype="factor"
    )
    detail: int = _landscape_setting(2, "How finely the landscape is meshed", (1, 4))
    sand_color: str = _landscape_setting("#e3d3a0", "Colour of beaches", subtype="color")
    snow_color: str = _landscape_setting("#f4f7fb", "Colour of snow on heights", subtype="color")

    noise: float = setting(
        0.1, "Typical sideways wobble of the cells, in cell sizes", (0, 0.2), group="noise"
    )
    height_noise: float = setting(
        0.04,
        "Typical unevenness of cell heights, in cell sizes. Never reaches half a step",
        (0, 0.2),
        group="noise",
    )
    noise_scale: float = setting(
        8.0, "Length of the longest waves of noise, in cell sizes", (6, 100), (6, 32), group="noise"
    )
    seed: int = setting(0, "Chooses the pattern of the noise", SEED_LIMITS, group="noise")

    water_drop: float = setting(
        0.5, "How far a water surface lies below its level, in steps", (0.2, 0.8), group="water"
    )
    river_depth: float = setting(
        1.75, "How far a river's bed lies below its banks, in steps", (1, 4), group="water"
    )
    living_water: str = setting(
        "auto",
        "Waves, currents and foam that move with the frame, and data for an engine's water shader. "
        "Auto is on in the Landscape only",
        choices=("auto", "on", "off"),
        group="water",
        since=2,
    )
    shallow_color: str = setting(
        "#4fc1c9", "Colour of rivers and shallow water", subtype="color", group="water"
    )
    deep_color: str = setting("#1b5c96", "Colour of deep water", subtype="color", group="water")
    foam_color: str = setting(
        "#eefaf8", "Colour of shores and waterfalls", subtype="color", group="water"
    )

    road_color: str = setting("#c2a273", "Colour of roads", subtype="color", group="structures")
    wall_color: str = setting("#bdb6a8", "Colour of walls", subtype="color", group="structures")
    wall_height: float = setting(
        0.4, "Height of walls, in cell sizes", (0.05, 2), group="structures"
    )
    wall_thickness: float = setting(
        0.075, "Thickness of walls, in cell sizes", (0.02, 0.25), group="structures"
    )

    prop_set: str = setting(
        "auto",
        "The built-in props: each terrain's own, or the classic set for all. "
        "Auto is by biome in the Landscape only",
        choices=("auto", "biomes", "classic"),
        label="Built-in Set",
        since=2,
    )
    tree_line: int = setting(
        12,
        "Elevation above which the biomes' trees give way to shrubs. Conifers take over below it",
        (-2 * MAX_ELEVATION, 2 * MAX_ELEVATION),
        (0, 30),
        since=2,
    )

    grid_opacity: float = setting(
        0.0,
        "How strongly the borders of cells show in renders",
        (0, 1),
        subtype="factor",
        group="shading",
    )
    grid_width: float = setting(
        0.04, "Width of grid lines, in cell sizes", (0.005, 0.3), group="shading"
    )
    grid_color: str = setting("#1c1f1a", "Colour of grid lines", subtype="color", group="shading")
    blend_weights: bool = setting(
        False,
        "Give the ground blend weights for your own nodes. Textures and grid lines turn them on",
        group="shading",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < self.wrap_columns < MIN_WRAP_COLUMNS:
            raise HexTerrainError(f"a map needs at least {MIN_WRAP_COLUMNS} columns to wrap")
        if self.orientation == "flat" and self.wrap_columns % 2:
            raise HexTerrainError(
                "a flat-top map wraps only with an even number of columns, as every other one is "
                f"shifted; not {self.wrap_columns:,}"
            )

    @property
    def layout(self) -> Layout:
        return Layout(self.orientation, self.cell_size, self.wrap_columns)

    @property
    def is_landscape(self) -> bool:
        return self.surface == "landscape"

    @property
    def has_living_water(self) -> bool:
        return self.is_landscape if self.living_water == "auto" else self.living_water == "on"

    @property
    def uses_biomes(self) -> bool:
        return self.is_landscape if self.prop_set == "auto" else self.prop_set == "biomes"

    @property
    def step_height(self) -> float:
        """One elevation step, in map space."""
        return self.step * self.cell_size
