"""Writes a map for Tiled, and reads back what only such a file holds."""
