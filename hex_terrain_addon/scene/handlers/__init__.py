"""What happens at Blender's events."""
