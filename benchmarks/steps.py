"""Where the time of an edit or a rebuild goes, against the floor of the chunks that it fills."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from time import perf_counter
from typing import Any
from unittest.mock import patch

import bpy

from hex_terrain_addon.meshing import cell_attribute
from hex_terrain_addon.scene import chunk_filling
from hex_terrain_addon.scene.chunks import meshes

from .measure import Report, ms


def report_steps(report: Report, work: Callable, floor: Callable, rounds: int) -> None:
    """Means, not medians, so that the steps add up."""
    spent: dict[str, float] = defaultdict(float)
    whole = base = 0.0
    for _ in range(rounds):
        with _timing(spent):
            whole += _on_the_wall(work)
        base += _on_the_wall(floor)
    steps = {
        "meshing": spent["mesh_for_scene"],
        "edges and corner UVs, or waiting for them": spent["corners_of"] + spent["result"],
        "joining the parts, and Blender taking them": spent["fill_mesh"] - spent["corners_of"],
        "Blender's depsgraph": spent["depsgraph"],
    }
    steps["the operator, the cells, their storage and stamps"] = whole - sum(steps.values())
    for name, cost in steps.items():
        report.ratio(f"  {name} / floor", cost, base, unit=lambda total: ms(total / rounds))


def _on_the_wall(work: Callable) -> float:
    """Not processor time, as one step is waiting for a thread."""
    start = perf_counter()
    work()
    return perf_counter() - start


@contextmanager
def _timing(spent: dict[str, float]) -> Iterator[None]:
    def timed(function: Callable) -> Callable:
        def call(*arguments: Any) -> Any:
            spent[function.__name__] -= perf_counter()
            result = function(*arguments)
            spent[function.__name__] += perf_counter()
            return result

        return call

    def before(*_: Any) -> None:
        spent["depsgraph"] -= perf_counter()

    def after(*_: Any) -> None:
        spent["depsgraph"] += perf_counter()

    with ExitStack() as undo:
        for module, name in (
            (cell_attribute, "mesh_for_scene"),
            (chunk_filling, "fill_mesh"),
            (meshes, "corners_of"),
            (Future, "result"),
        ):
            undo.enter_context(patch.object(module, name, timed(getattr(module, name))))
        for handlers, handler in (
            (bpy.app.handlers.depsgraph_update_pre, before),
            (bpy.app.handlers.depsgraph_update_post, after),
        ):
            handlers.insert(0, handler)
            undo.callback(handlers.remove, handler)
        yield
