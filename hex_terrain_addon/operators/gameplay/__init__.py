"""Operators for paths, the navmesh and checks."""
