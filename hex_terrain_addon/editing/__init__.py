"""Edits of a map: brushes, regions and picking. Needs numpy only."""
