"""What happens at Blender's events. No handler makes or frees a data-block."""
