"""Operators that bring the artist's own curves, meshes and images to a map."""
