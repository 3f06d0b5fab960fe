"""Heightmaps and other images, as maps and layers."""
