"""The targets that are known to be missed, always or by a run's noise: see docs/performance.md.

Each is still reported as missed. Past its figure here, it is reported as a loss too.
"""

WORST_KNOWN = {
    "bare ground: rebuild / the release's": 1.08,
    "every layer: rebuild / the release's": 1.08,
    "bare ground: dab of radius 3 / the release's": 1.08,
    "every layer: dab of radius 3 / the release's": 1.08,
    "bare ground: dab of radius 24 in a stroke / the release's": 0.55,
    "every layer: dab of radius 24 in a stroke / the release's": 0.75,
    "radius 3 with 500 entities / with none": 1.65,
    "radius 3 with 5,000 entities / with none": 8,
    "bare ground, two LODs, .glb: build / exporter": 2.2,
    "bare hills: raising dab / terraced": 2.2,
    "every layer: raising dab / terraced": 2.2,
    "bare hills: with its refinement / terraced": 6.3,
    "every layer: with its refinement / terraced": 7.6,
    "terraced: lean build / full": 1.6,
    "Landscape rebuild: time": 14,
    "bare ground: painting / raising, along strokes": 0.58,
    "32x32, every layer, godot, .glb: build / exporter": 1.7,
    "undo / on a map of only its live chunks": 1.9,
}
