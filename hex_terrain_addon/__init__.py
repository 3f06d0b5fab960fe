"""Hex Terrain: sculpt hex maps in Blender and ship them to game engines."""


def register() -> None:
    """Add the operators, panels and tool to Blender."""
    from . import registration

    registration.register()


def unregister() -> None:
    """Take them away again. Maps stay in the file."""
    from . import registration

    registration.unregister()
