"""The ``hex-terrain`` command."""
