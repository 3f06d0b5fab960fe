"""Rendered pictures of a map."""
