"""What is kept to make the next dab quicker. It can be freed without loading the mesher."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from .plan import Site

recent_anchors: dict[tuple, NDArray[np.float32]] = {}  # by chunk, with the last used last

# By its windows' shapes. Most dabs of paint fall on the same chunks as the dab before.
last_painted: dict[tuple[str, ...], "Site"] = {}


def forget_last_dabs() -> None:
    """What is kept holds on to a map."""
    last_painted.clear()
    recent_anchors.clear()
