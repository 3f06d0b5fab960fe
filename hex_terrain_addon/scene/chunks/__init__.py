"""Chunk objects, and how arrays get into their meshes."""
