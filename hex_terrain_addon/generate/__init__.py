"""Worlds from a seed. numpy only."""
