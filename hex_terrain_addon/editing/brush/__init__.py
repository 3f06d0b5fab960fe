"""The brush: its settings, modes and strokes."""
