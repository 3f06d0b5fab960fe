"""Where landmarks can stand, and which way they face."""
