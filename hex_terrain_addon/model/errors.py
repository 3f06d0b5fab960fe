"""The one error that users are meant to see."""


class HexTerrainError(ValueError):
    """Bad input or a refused request. The message is complete: show it with no traceback."""
