"""Builds a map into files for engines, a .blend or a picture. It starts in ``build.py``."""
