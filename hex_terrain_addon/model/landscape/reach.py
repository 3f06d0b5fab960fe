"""What the Landscape's shape depends on. Stamps ask this without loading the rest."""

from ..cells.pages import PRESENT

REACH = 3  # how many steps away a cell can be and still change the ground, rivers' flow apart
LAYERS = (
    *(PRESENT, "elevation", "water", "river", "road", "wall"),
    *("landform", "fine_height", "edge_river", "landmark"),
)
