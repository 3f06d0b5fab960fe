"""Laying a kit on a map: which tile each cell shows."""
