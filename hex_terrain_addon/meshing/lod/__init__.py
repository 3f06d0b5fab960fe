"""Simplifying meshes for levels of detail."""
