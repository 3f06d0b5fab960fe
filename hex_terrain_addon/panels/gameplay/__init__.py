"""Panels for a level's data: entities, layers, walking and findings."""
