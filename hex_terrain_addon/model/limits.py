"""Every limit on what a map may hold."""

from .errors import HexTerrainError

MAX_CELLS = 16_000_000
MAX_PAGES = 16_384  # bounds the memory of a few cells that lie far apart
MAX_COORDINATE = 1_000_000  # chunk origins stay exact in float32 well beyond this
MAX_ELEVATION = 10_000
MAX_BRUSH_RADIUS = 256
MAX_TERRAINS = 4_096
MAX_LAYERS = 128
MAX_CHOICES = 1_024  # of one layer
MAX_NAME_LENGTH = 200
MAX_FILE_BYTES = 2 * 1024**3


def check_cell_count(count: int) -> None:
    """Refuse a size before any memory is spent on it."""
    if count > MAX_CELLS:
        raise HexTerrainError(f"{count:,} cells is more than the limit of {MAX_CELLS:,}")
