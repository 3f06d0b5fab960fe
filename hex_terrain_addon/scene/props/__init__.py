"""The models that props and tiles show, and how they are instanced."""
