"""Operators for tile kits."""
