"""What goes into a build: chunks, levels of detail, models and game data."""
