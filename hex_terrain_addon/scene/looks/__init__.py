"""A map's materials, textures, grid lines and modifiers."""
