"""The proportions that walls have on every surface."""

STONE, FOOTING, ROOF = 0, 1, 2  # shades
ROOF_COLOR = "#b4563c"
TOWER_SHARE = 0.3  # of the corners
GATE_JAMB = 0.22  # of an edge, at either end
# Radius, height and shade of each ring above the foot, in wall thicknesses and wall heights.
PIER = [(1.05, 1.25, STONE), (0, 1.36, STONE)]
TOWER = [(1.7, 1.3, STONE), (2.15, 1.42, STONE), (2.15, 1.62, STONE)]
TOWER += [(2.5, 1.62, ROOF), (0, 2.3, ROOF)]
