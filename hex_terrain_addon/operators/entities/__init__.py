"""Operators for entities and their catalog."""
