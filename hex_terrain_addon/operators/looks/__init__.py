"""Operators for styles, the palette and props."""
