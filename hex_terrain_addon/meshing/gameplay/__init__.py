"""Colliders and the navmesh."""
