"""Operators that import, export and link files."""
