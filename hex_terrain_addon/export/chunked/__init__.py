"""Builds with a file for each chunk, which are redone only where the map has changed."""
