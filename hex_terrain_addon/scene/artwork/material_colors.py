"""The colours that the artist's materials give, as far as they can be read without rendering."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.colors import from_srgb, srgb_of_linear


def base_color(material: Any) -> tuple[Any, Any]:
    """The image that is plugged into a material's Base Color, if any, and its plain colour."""
    nodes = material.node_tree.nodes if material.node_tree else ()
    for socket in (n.inputs["Base Color"] for n in nodes if n.type == "BSDF_PRINCIPLED"):
        images = (getattr(link.from_node, "image", None) for link in socket.links)
        return next(images, None), socket.default_value
    return None, material.diffuse_color


def texels(image: Any, uvs: NDArray) -> NDArray[np.int32]:
    width, height = image.size
    pixels = np.empty((height, width, image.channels), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    x, y = np.floor(uvs * (width, height)).astype(np.int64).T
    rgb = np.broadcast_to(pixels[y % height, x % width, :3], (len(uvs), 3))
    return from_srgb(srgb_of_linear(rgb) if image.is_float else rgb)
