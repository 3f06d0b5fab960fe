"""Keeps props in step with the artist's collections. It only refills meshes, as a handler must."""

from typing import Any

from bpy.app.handlers import persistent

from ..display import Display
from ..live import local_maps


@persistent
def _after_update(_scene: Any, depsgraph: Any) -> None:
    if not depsgraph.id_type_updated("COLLECTION"):
        return
    for live in local_maps():
        if not live.is_readable:
            continue
        hex_map, display = live.read_terrain(), Display.of(live.root, live.store)
        names_models = hex_map.kit.enabled or any(rule.collection for rule in hex_map.props)
        if names_models and not display.is_in_stroke and display.shows_other_models(hex_map):
            live.resync()


handlers = {"depsgraph_update_post": _after_update}
