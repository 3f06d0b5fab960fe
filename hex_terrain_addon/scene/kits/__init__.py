"""Turning the artist's models into a tile kit."""
