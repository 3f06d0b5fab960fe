"""The settings of the brush. Operator properties and the tool's panels are made from these."""

from dataclasses import dataclass

from ...model.errors import HexTerrainError
from ...model.fields import Checked, setting
from ...model.hexmap import HexMap
from ...model.limits import MAX_BRUSH_RADIUS, MAX_COORDINATE
from ..symmetry import MIRROR_AXES, Motion, middle_of, symmetries
from .effect import LEVEL_LIMITS, Effect
from .footprints import FALLOFFS, FILL_MATCHES
from .modes import EXTRAS, MODES
from .own_layers import brush_value, own_layer

_COORDINATES = (-MAX_COORDINATE, MAX_COORDINATE)
_FOLDS = {"none": 1, "two": 2, "three": 3, "six": 6}


@dataclass(frozen=True, kw_only=True)
class Symmetry(Checked):
    """How an edit is repeated about a centre."""

    mirror_x: bool = setting(False, "Repeat each edit, mirrored left to right")
    mirror_y: bool = setting(False, "Repeat each edit, mirrored top to bottom")
    folds: str = setting(
        "none", "Repeat each edit this many times round the centre", choices=tuple(_FOLDS)
    )
    use_center: bool = setting(
        False, "Repeat about a chosen cell, not the middle of the map", label="Custom Center"
    )
    center_q: int = setting(0, "The q of the centre of symmetry", _COORDINATES, label="Q")
    center_r: int = setting(0, "The r of the centre of symmetry", _COORDINATES, label="R")

    @property
    def symmetry(self) -> tuple:
        """These settings alone, without those of a subclass."""
        return tuple(getattr(self, name) for name in Symmetry.specs())

    def motions(self, hex_map: HexMap) -> list[Motion]:
        """The motions that give each copy of an edit on this map, the identity first."""
        axes = MIRROR_AXES[hex_map.settings.orientation]
        mirrors = [axes["x"]] * self.mirror_x + [axes["y"]] * self.mirror_y
        if self.folds == "none" and not mirrors:
            return [Motion()]
        centre = (self.center_q, self.center_r) if self.use_center else middle_of(hex_map)
        return symmetries(centre, _FOLDS[self.folds], mirrors)


@dataclass(frozen=True, kw_only=True)
class Footprint(Checked):
    """Which cells a stroke covers."""

    shape: str = setting(
        "free", "Which cells a drag covers", choices=("free", "line", "rectangle", "fill")
    )
    radius: int = setting(
        0, "Steps from the middle of the brush to its rim", (0, MAX_BRUSH_RADIUS), (0, 64)
    )
    match: str = setting(
        "terrain", "What the cells that a fill spreads over share", choices=tuple(FILL_MATCHES)
    )


@dataclass(frozen=True, kw_only=True)
class Brush(Effect, Symmetry, Footprint):
    """What a stroke does, and where."""

    mode: str = setting("raise", "What the brush does", choices=tuple(MODES))
    invert: bool = setting(False, "Do the opposite of the mode, as holding Ctrl does")
    falloff: str = setting(
        "constant", "How the effect fades towards the rim of the brush", choices=tuple(FALLOFFS)
    )
    scatter: int = setting(
        100, "Share of the cells under the brush that it changes", (0, 100), subtype="percentage"
    )

    also_elevation: bool = setting(False, "Set the elevation too, in the same stroke")
    also_terrain: bool = setting(False, "Paint the terrain too, in the same stroke")
    also_color: bool = setting(False, "Paint the colour too, in the same stroke")

    mask_terrain: str = setting("", "Change only cells of this terrain. Empty is any")
    mask_elevation: bool = setting(False, "Change only cells within a range of elevations")
    mask_min: int = setting(
        0, "Lowest elevation that the brush changes", *LEVEL_LIMITS, label="Min"
    )
    mask_max: int = setting(
        3, "Highest elevation that the brush changes", *LEVEL_LIMITS, label="Max"
    )

    def ignored(self) -> dict[str, str]:
        """The settings that are given and have no effect, each with the switch that it lacks."""
        mode = MODES[self.mode]
        unused = {name: "" for other in MODES.values() for name in other.options}
        unused |= {switch.removeprefix("also_"): switch for switch in EXTRAS}
        unused |= {"mask_min": "mask_elevation", "mask_max": "mask_elevation"}
        unused |= {} if mode.covers == "area" else {"radius": "", "scatter": ""}
        used = {*mode.options, "layer"} if "value" in mode.options else {*mode.options}
        used |= set(MODES["add"].options) if mode.adds_cells and self.invert else set()
        return {
            name: switch
            for name, switch in unused.items()
            if name not in used
            and getattr(self, name) != self.specs()[name].default
            and not (switch and getattr(self, switch))
        }

    def check_against(self, hex_map: HexMap) -> None:
        """Refuse names that this map does not have, before anything is changed."""
        for name in filter(None, (self.terrain, self.mask_terrain)):
            hex_map.palette.find(name)
        if needed := MODES[self.mode].optional_layer:
            hex_map.require_built_in(needed)
        if "layer" in MODES[self.mode].options and self.layer not in density_layers(hex_map):
            known = ", ".join(density_layers(hex_map))
            raise HexTerrainError(f"there is no layer of props {self.layer!r}; there are {known}")
        if "value" in MODES[self.mode].options:
            layer = own_layer(hex_map, self.layer)
            if MODES[self.mode].covers == "links" and not layer.on_edges:
                raise HexTerrainError(f"{layer.name} is a layer on cells; use Paint Layer for it")
            if not self.invert:
                brush_value(layer, self.value)


def density_layers(hex_map: HexMap) -> list[str]:
    return [name for name, layer in hex_map.layers.items() if layer.kind == "density"]
