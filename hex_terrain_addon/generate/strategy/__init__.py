"""What a strategy game adds to a world: symmetry, realms, names and start positions."""
