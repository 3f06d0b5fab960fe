import os
import sys
from pathlib import Path

from ..environment import ROOT
from . import drawings, figures, renders


def _file(name: str) -> Path:
    path = ROOT / "hex_terrain_addon" / "icons" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


for name, drawing in drawings.TOOLS.items():
    _file(f"tools/{name}.dat").write_bytes(figures.toolbar_file(drawing))
    _file(f"tool_buttons/{name}.dat").write_bytes(
        figures.toolbar_file(drawing, figures.BUTTON_SHIFT)
    )
for name, drawing in drawings.MODES.items():
    figures.button_picture(drawing).save(_file(f"modes/{name}.png"), optimize=True)
if "--renders" in sys.argv:
    for name, hex_map, share in renders.subjects():
        renders.thumbnail(hex_map, share).save(_file(f"{name}.png"), optimize=True)
os._exit(0)  # Blender 4.2 can crash as Python shuts down
