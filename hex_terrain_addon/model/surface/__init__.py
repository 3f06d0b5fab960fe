"""How high the ground is at any point."""
