"""Tile kits: their tags, and which tile each cell shows."""
