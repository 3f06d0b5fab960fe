"""Edits of entities and of their catalog."""
