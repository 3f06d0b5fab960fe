"""What each surface's mesher reads: how far around a chunk, which layers and which settings.

Windows read this much, stamps hash it, and an edit reaches the chunks within the halo.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ...model.cells.pages import PRESENT
from ...model.landscape.reach import LAYERS as LANDSCAPE_LAYERS
from ...model.landscape.reach import REACH
from ...model.settings import Settings

FLOW_COLUMNS = ("flow_through", "flow_along", "flow_levels")  # the fields of ``Flows``


@dataclass(frozen=True, eq=False)
class Inputs:
    halo: int  # how many steps away a cell can be and still change a chunk
    shape_layers: tuple[str, ...]  # the density layers count too
    color_layers: tuple[str, ...]  # those that ``Mesher.paint`` follows
    color_settings: tuple[str, ...]  # likewise. Other settings count as shape, except these two:
    unused_settings: tuple[str, ...]
    part_settings: Mapping[str, tuple[str, ...]]  # each counts only near one of these layers
    # Shape layers that most maps lack. Where a chunk has none within their halo, they cost nothing.
    optional_layers: tuple[str, ...] = ()
    optional_halo: int = 0
    # Where one of these has a value, windows have the columns ``FLOW_COLUMNS`` too.
    flow_layers: tuple[str, ...] = ()
    colors_are_shape: bool = False  # the palette's colours too
    is_costly: bool = False  # so that every stroke shows coarse meshes, and not only a wide one

    @cached_property
    def part_layers(self) -> tuple[str, ...]:
        """All that ``part_settings`` name."""
        return tuple(dict.fromkeys(n for layers in self.part_settings.values() for n in layers))


WATER_LAYERS = ("water", "river", "edge_river")
_LANDFORM_SETTINGS = ("relief", "ruggedness", "snow_line", "snow_color")
_STEPPED = Inputs(
    halo=1,
    shape_layers=(PRESENT, "elevation", "water", "river", "road", "wall"),
    color_layers=("terrain", "color"),
    color_settings=("cliff_color", "cliff_tint", "skirt_color"),
    unused_settings=tuple(
        n
        for n, spec in Settings.specs().items()
        if spec.group == "landscape" and n not in (*_LANDFORM_SETTINGS, "meander")
    ),
    part_settings={
        **dict.fromkeys(
            ("shallow_color", "deep_color", "foam_color", "living_water"), WATER_LAYERS
        ),
        **dict.fromkeys(("wall_height", "wall_thickness"), ("wall",)),
        "road_color": ("road",),
        "wall_color": ("wall", "road"),  # bridges are of the same stone
        **dict.fromkeys(_LANDFORM_SETTINGS, ("landform",)),
        "meander": ("edge_river",),
    },
    optional_layers=("landform", "fine_height", "edge_river", "landmark"),
    optional_halo=2,  # water beside a cell limits its fine height
    flow_layers=("edge_river",),
)
_LANDSCAPE = Inputs(
    halo=REACH,
    # The borders between colours are cut into the mesh, so painting remeshes.
    shape_layers=(*LANDSCAPE_LAYERS, "terrain", "color"),
    color_layers=(),
    color_settings=(),
    unused_settings=(
        *("terraces", "segments", "smooth", "gap", "bevel"),
        *("noise", "height_noise", "noise_scale", "river_depth"),
    ),
    part_settings={
        name: layers
        for name, layers in _STEPPED.part_settings.items()
        if name not in ("ruggedness", "meander")
    },
    flow_layers=("river", "edge_river"),
    colors_are_shape=True,
    is_costly=True,
)


@lru_cache(maxsize=8)
def inputs_of(settings: Settings, is_tiled: bool = False) -> Inputs:
    """``settings`` are the map's ``shown_settings``."""
    if is_tiled:  # colliders join onto the tiles next door, which depend on their own neighbours
        return replace(_STEPPED, halo=2, flow_layers=())
    if settings.is_landscape:
        return _LANDSCAPE
    if settings.smooth:  # normals count the faces of the cells next door
        return replace(_STEPPED, halo=2, optional_halo=3)
    return replace(_STEPPED, halo=2) if settings.has_living_water else _STEPPED  # waves see further
