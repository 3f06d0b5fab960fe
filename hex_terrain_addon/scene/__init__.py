"""How a map lives in Blender: its storage, chunk objects and materials."""
