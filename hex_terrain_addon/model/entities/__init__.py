"""Entities as data, and the catalog of their types."""
