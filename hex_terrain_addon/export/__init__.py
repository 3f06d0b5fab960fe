"""Builds for engines, through Blender's own exporters."""
