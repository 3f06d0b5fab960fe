"""The brush is five toolbar tools, one for each job. Each remembers its mode, radius and shape."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import bpy

from ...editing.brush.modes import MODES

BRUSH_TOOL = "hex_terrain.brush_tool"
BUILD_TOOL = "hex_terrain.build_tool"
GAME_TOOL = "hex_terrain.game_tool"


@dataclass(frozen=True)
class Job:
    name: str  # also that of its icon
    label: str
    tool: str
    description: str
    radius: int  # at first

    @cached_property
    def modes(self) -> list[str]:
        return [name for name, mode in MODES.items() if mode.group == self.label]


# fmt: off
JOBS = (
    Job("shape", "Shape", BRUSH_TOOL,
        "Raise, lower and smooth the ground, and paint landforms", 2),
    Job("paint", "Paint", "hex_terrain.paint_tool",
        "Paint terrains, colours, woods, farms and towns", 2),
    Job("water", "Water", "hex_terrain.water_tool",
        "Draw rivers, and fill lakes and seas", 1),
    Job("build", "Build", BUILD_TOOL,
        "Lay roads and walls, place landmarks, and add or erase cells", 1),
    Job("game", "Game", GAME_TOOL,
        "Paint where units walk, and layers of your own", 0),
)
# fmt: on
BRUSH_TOOLS = {job.tool: job for job in JOBS}


def saved_number(mode: str) -> int:
    """A mode's stable number in a .blend, whatever its row. Buttons hold it as a float32."""
    return zlib.crc32(mode.encode()) % 2**24


_JOB_OF_MODE = {saved_number(mode): job for job in JOBS for mode in job.modes}


def tool_of(workspace: Any, mode: str = "OBJECT") -> str:
    tool = workspace and workspace.tools.from_space_view3d_mode(mode)
    return tool.idname if tool else ""


def job_in_hand(brush: Any) -> Job:
    """That of the active tool. While another tool is active, that of the mode chosen last."""
    return BRUSH_TOOLS.get(tool_of(brush.id_data)) or _JOB_OF_MODE.get(brush.get("mode"), JOBS[0])


def get_mode(brush: Any) -> int:
    job = job_in_hand(brush)
    for key in ("mode", f"{job.name}_mode"):
        if _JOB_OF_MODE.get(brush.get(key)) is job:
            return int(brush[key])
    return saved_number(job.modes[0])


def set_mode(brush: Any, number: int) -> None:
    """A mode of another job swaps the brush in hand for that job's."""
    job = _JOB_OF_MODE[number]
    brush["mode"] = brush[f"{job.name}_mode"] = number
    if job_in_hand(brush) is not job:
        take_up(brush, job.tool)


def take_up(brush: Any, tool: str) -> None:
    context = bpy.context
    if context.mode == "OBJECT" and context.workspace == brush.id_data:
        bpy.ops.wm.tool_set_by_id(name=tool, space_type="VIEW_3D")


def for_each_job(name: str, first: Callable[[Job], int]) -> dict[str, Callable]:
    """The ``get`` and ``set`` of a setting that each job remembers for itself."""

    def get(brush: Any) -> int:
        job = job_in_hand(brush)  # an older file has one value for them all
        return int(brush.get(f"{job.name}_{name}", brush.get(name, first(job))))

    def put(brush: Any, value: int) -> None:
        brush[f"{job_in_hand(brush).name}_{name}"] = value

    return {"get": get, "set": put}
