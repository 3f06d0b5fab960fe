"""Hexagonal maps of the Tiled editor, in its XML and JSON forms."""
