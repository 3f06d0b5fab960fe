"""What the water of every style shares: its distance from the shore, and its tints."""
