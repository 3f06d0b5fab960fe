"""Keeps the tree line at its height above the sea.

It is stored as an elevation, because finding the sea takes the whole map and a dab cannot wait.
"""

from ..settings import Settings

_ABOVE_SEA = 9  # steps


def with_tree_line_moved(settings: Settings, old_sea: int | None, new_sea: int) -> Settings:
    """A tree line that the artist chose stays, as does that of a map with the classic props."""
    is_usual = settings.tree_line == Settings().tree_line or (
        settings.tree_line - _ABOVE_SEA == old_sea
    )
    if settings.uses_biomes and is_usual:
        return settings.replace(tree_line=new_sea + _ABOVE_SEA)
    return settings
