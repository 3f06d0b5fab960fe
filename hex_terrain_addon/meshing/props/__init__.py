"""The built-in props, and where props stand."""
