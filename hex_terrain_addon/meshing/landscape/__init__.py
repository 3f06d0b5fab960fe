"""Meshes the Landscape, whose shapes are in ``model/landscape``."""
