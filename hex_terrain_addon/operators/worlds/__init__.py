"""Operators for generated, wrapping and endless worlds."""
