"""The project's own tasks. They need only the standard library, of Python 3.8 or later."""
