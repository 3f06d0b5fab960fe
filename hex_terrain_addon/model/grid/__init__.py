"""Hex maths: coordinates, where cells lie on the ground, and the outlines of maps."""
