"""Flat maps for paper, as SVG and PDF. Only ``glyphs.py`` needs Blender."""
