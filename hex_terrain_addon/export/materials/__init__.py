"""Materials, textures and UVs that an engine can show."""
