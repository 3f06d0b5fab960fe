"""Tile kits: their tiles and tags, and which tiles fit each case."""
