"""What the operators that ask for a file or a folder share."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ..model.errors import HexTerrainError

IMAGE_FILE = {
    "filepath": StringProperty(name="File", description="The image", subtype="FILE_PATH"),
    **{
        name: BoolProperty(name="Filter", description="List", default=True, options={"HIDDEN"})
        for name in ("filter_image", "filter_folder")
    },
}


class OpensFileBrowser:
    """Has an operator's button ask for its ``filepath`` or ``directory``."""

    def invoke(self: Any, context: Any, _event: Any) -> set:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}


def open_image(filepath: str) -> Any:
    if not Path(bpy.path.abspath(filepath)).is_file():
        raise HexTerrainError(f"{filepath}: there is no such file")
    image: Any = bpy.data.images.load(filepath, check_existing=True)
    if not image.size[0]:
        if image.users == 0:
            bpy.data.images.remove(image)
        raise HexTerrainError(f"{filepath}: it is not an image that Blender can read")
    return image
