"""glTF, as one .glb or as a .gltf with a .bin and its images."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import bpy

from .options import BuildOptions
from .stage import Stage, require_addon, run_operator, without_marks

_EXPORTER_MODULES = ("exporter", "gltf2_blender_gltf2_exporter")  # the second is Blender 4.2's
_INDEXER = "_GlTF2Exporter__append_unique_and_get_index"


@contextmanager
def _quick_indexing() -> Iterator[None]:
    """Blender's exporter searches all earlier nodes for each, which takes minutes for a forest.

    For one export it is lent a dictionary. An exporter that is made otherwise is left alone.
    """
    exporter = _exporter_class()
    if (original := vars(exporter).get(_INDEXER) if exporter else None) is None:
        yield
        return
    search, places = getattr(exporter, _INDEXER), {}

    def index(target: list, item: Any) -> int:
        if type(item).__name__ != "Node":
            return search(target, item)
        if id(item) not in places:
            places[id(item)] = len(target)
            target.append(item)
        return places[id(item)]

    setattr(exporter, _INDEXER, staticmethod(index))
    try:
        yield
    finally:
        setattr(exporter, _INDEXER, original)


def _exporter_class() -> Any:
    for name in _EXPORTER_MODULES:
        with suppress(ImportError, AttributeError):
            return import_module(f"io_scene_gltf2.blender.exp.{name}").GlTF2Exporter
    return None


@without_marks()
@_quick_indexing()
def export(stage: Stage, path: Path, options: BuildOptions) -> None:
    require_addon("io_scene_gltf2", "glTF 2.0")
    run_operator(
        bpy.ops.export_scene.gltf,
        filepath=str(path),
        export_format="GLB" if path.suffix == ".glb" else "GLTF_SEPARATE",
        use_active_scene=True,
        export_yup=False,  # the stage has Y up already
        export_vertex_color="ACTIVE",
        export_all_vertex_colors=False,
        export_extras=True,
        export_gpu_instances=options.props == "instanced",
        export_animations=False,
        export_current_frame=True,
    )
