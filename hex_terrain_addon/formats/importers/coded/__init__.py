"""Maps of other tools that give each hex a code, which a legend turns into a 3D cell."""
