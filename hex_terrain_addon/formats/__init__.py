"""Map files, in and out. Images arrive as arrays, so nothing here needs Blender."""
