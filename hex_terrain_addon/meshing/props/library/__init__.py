"""The built-in models, in cell sizes. Each stands on its origin and faces -Y."""
