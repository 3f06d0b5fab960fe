"""The rules for what stands on cells."""
