"""What a streamed map meshes: the chunks in range, and the overview beyond."""
