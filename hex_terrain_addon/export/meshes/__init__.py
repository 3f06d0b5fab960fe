"""Meshes as arrays, between the mesher and Blender: by material, cut to size, and simplified."""
