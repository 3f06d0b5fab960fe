"""Operators that paint and select cells."""
