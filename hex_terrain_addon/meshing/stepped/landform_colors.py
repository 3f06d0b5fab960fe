"""Rock, snow and lava on landforms, over the colours of their terrain."""

import numpy as np
from numpy.typing import NDArray

from ..core.parts import linear
from .landform_anchors import by_anchor
from .plan import Site
from .stencils import Stamped

_LAVA = "#ff5a14"
_WHOLE = 4096  # ``place`` rounds, so shares go through it as whole numbers


def with_rock_and_snow(
    site: Site, stamped: Stamped, colors: NDArray[np.float32]
) -> NDArray[np.float32]:
    """(V, 4) from the (V, 4) ``colors`` that the ground would have."""
    settings, cover = site.settings, cover_of(site, stamped)
    rock, snow, light = (cover[:, k, None] for k in range(3))
    colors = colors + (linear(settings.cliff_color) - colors) * rock
    colors[:, :3] *= 1 + light
    colors += (linear(settings.snow_color) - colors) * snow.clip(0, 1)
    colors += (linear(_LAVA) - colors) * (-snow).clip(0, 1)
    return colors.clip(0, 1)


def cover_of(site: Site, stamped: Stamped) -> NDArray[np.float32]:
    """(V, 3): the ``rock``, ``snow`` and ``light`` of the landforms at each vertex."""
    return stamped.blend_up(site.once(_cover_by_anchor))[:, :3] / np.float32(_WHOLE)


def _cover_by_anchor(site: Site) -> NDArray[np.float32]:
    landforms, cover = site.landforms, np.zeros(site.sculpted.shape, np.float32)
    assert landforms
    for k, values in enumerate((landforms.rock, landforms.snow, landforms.light)):
        shares = by_anchor(site.frame, values)
        cover[:, landforms.which, k] = np.rint(shares * _WHOLE)
    return cover
