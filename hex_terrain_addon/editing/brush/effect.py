"""The settings of the brush that its modes read: what to paint, and how much."""

from dataclasses import dataclass

from ...model.cells.landforms import LANDFORM_NAMES
from ...model.cells.landmarks import LANDMARK_NAMES
from ...model.fields import Checked, setting
from ...model.limits import MAX_ELEVATION
from ...model.settings import SEED_LIMITS

LEVEL_LIMITS = (-MAX_ELEVATION, MAX_ELEVATION), (-10, 30)  # hard and soft


@dataclass(frozen=True, kw_only=True)
class Effect(Checked):
    """The part of ``Brush`` that does not depend on where a stroke goes."""

    strength: int = setting(
        1, "Steps that one stroke moves the ground", (1, MAX_ELEVATION), (1, 10)
    )
    seed: int = setting(0, "Chooses the pattern of Scatter and Roughen", SEED_LIMITS)
    elevation: int = setting(0, "Height to give the ground, in steps", *LEVEL_LIMITS)
    fine_height: float = setting(
        0.3, "Height above the cell's step, as a fraction of a step", (-0.5, 0.5), label="Height"
    )
    landform: str = setting("mountain", "The landform to paint", choices=LANDFORM_NAMES[1:])
    landmark: str = setting("castle", "The landmark to place", choices=LANDMARK_NAMES[1:])
    terrain: str = setting("", "Name of the terrain to paint. Empty is the palette's first")
    color: str = setting("#c8553d", "Colour to paint", subtype="color")
    water: int = setting(
        1, "Water level, in steps. It covers lower ground", *LEVEL_LIMITS, label="Level"
    )
    layer: str = setting("plants", "Name of the layer to paint: one of props, or one of your own")
    value: str = setting("", "What to paint in a layer of your own: a number, true, or a choice")
    force: str = setting("blocked", "What to make the cells", choices=("blocked", "open"))
    density: int = setting(60, "How thickly the props stand", (0, 100), subtype="percentage")
    carve: bool = setting(False, "Lower the ground wherever the river would run uphill")

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", str(self.value))  # scripts may give a number or a bool
        super().__post_init__()
