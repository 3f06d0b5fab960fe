"""Chunks shown as a kit's tiles."""
