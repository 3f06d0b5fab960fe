"""Reads the artist's own curves and meshes, and shows their reference images."""
