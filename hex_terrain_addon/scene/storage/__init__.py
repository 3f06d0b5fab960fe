"""How a map is stored in the .blend."""
