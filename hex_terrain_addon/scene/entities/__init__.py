"""Entities as objects under a map's root."""
