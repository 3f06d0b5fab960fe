"""A map's values as Blender properties, for panels and scripts. They hold nothing."""
